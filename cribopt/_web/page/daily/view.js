export const title = "Daily";
export function open() {}
export const view = () => null;
