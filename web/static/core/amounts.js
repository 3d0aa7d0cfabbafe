const GROUPED = /^\d{1,3}([ ,.'’])\d{3}(?:\1\d{3})*$/;
const FRACTION = /^(.*)[.,](\d{1,2})$/;

/**
 * Reads an amount as people type it: `25`, `1,000`, `1 000`, `1.000`, `12.5`, `12,5`.
 * Chips have two decimals at most, so three digits after a mark are a group in any language.
 * @param {string} text
 * @returns {number | undefined}
 */
export function parseAmount(text) {
  const typed = text.normalize("NFKC").trim().replace(/\s+/g, " ");
  const [, whole, fraction] = FRACTION.exec(typed) ?? [typed, typed, "0"];
  if (!typed || !(/^\d*$/.test(whole) || GROUPED.test(whole))) return undefined;
  return Number(`0${whole.replace(/\D/g, "")}.${fraction}`);
}

/** Adds amounts without the drift of binary fractions. @param {number[]} amounts */
export const sum = (amounts) => amounts.reduce((total, amount) => total + Math.round(amount * 100), 0) / 100;

/** @param {number} net */
export const toneOf = (net) => (net > 0 ? "won" : net < 0 ? "lost" : "even");

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
