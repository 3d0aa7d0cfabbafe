// Browsers may refuse storage (private windows, a full quota). The page then remembers until it is reloaded.
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function load(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`tableserver.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value Undefined removes the key. */
export function save(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(`tableserver.${key}`);
    else localStorage.setItem(`tableserver.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    if (value === undefined) unsaved.delete(key);
    else unsaved.set(key, value);
  }
}
