// All the rules that the two peers have.

export const SEATS = 5;
export const HAND_SIZE = 3;
export const TURN_MILLIS = 30_000;

/**
 * @param {number} move
 * @returns {string} a card, such as "Th"
 */
export const cardFor = (move) => "A23456789TJQK"[move % 13] + "cdhs"[move % 4];
