export const offerLessons = () => null;
