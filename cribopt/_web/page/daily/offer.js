export const offerDaily = () => null;
