// A speed is the generations a second, as a power of two.

/** The speed above all others, at which each step is twice the one before. */
export const DOUBLING = 25;

/** Beyond this speed the steps get longer, and no more frequent. */
export const EVERY_FRAME = 6;
