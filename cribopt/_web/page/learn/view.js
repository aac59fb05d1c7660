export const title = "Learn";
export function open() {}
export const view = () => null;
