// Finds the largest cards with which a seat's hands fit its box.

export const CARD_RATIO = 1.4;
/** How much of a covered card stays in view, as a share of its width: enough for its index. */
const LEAST_STEP = 0.4;
const MOST_STEP = 0.56;
export const ROW_STEP = 0.78;
const GAP = 6;

/**
 * @typedef {object} Fit
 * @property {number} card Its width.
 * @property {number} columns Hands side by side.
 * @property {number} perRow Cards side by side in a hand.
 * @property {number} step From one card to the next.
 * @property {number} cell The width that each hand has.
 */

/**
 * @param {number[]} counts The number of cards in each hand.
 * @param {{w: number, h: number}} box
 * @param {number} label The height of the line under each hand.
 * @param {number} widest
 * @returns {Fit}
 */
export function fitHands(counts, box, label, widest) {
  const longest = Math.max(2, ...counts);
  let best = { card: 0, columns: 1, perRow: longest, step: 0, cell: box.w };
  for (let columns = Math.max(1, counts.length); columns > 0; columns--) {
    const cell = box.w / columns;
    const width = cell - (columns > 1 ? GAP : 0);
    const height = box.h / Math.ceil(Math.max(1, counts.length) / columns) - label;
    for (let rows = 1; rows <= Math.ceil(longest / 4); rows++) {
      const perRow = Math.ceil(longest / rows);
      const across = width / (1 + (perRow - 1) * LEAST_STEP);
      const card = Math.floor(Math.min(widest, across, height / (CARD_RATIO + (rows - 1) * ROW_STEP)));
      const step = Math.min(card * MOST_STEP, (width - card) / (perRow - 1));
      if (card > best.card) best = { card, columns, perRow, step, cell };
    }
  }
  return best;
}
