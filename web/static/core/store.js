/**
 * @template T
 * @typedef {object} Store
 * @property {() => T} get
 * @property {(change: Partial<T>) => void} set Merges the change into a new value.
 * @property {(listener: (value: T, before: T) => void) => () => void} subscribe Returns its own undoing.
 */

/**
 * @template {object} T
 * @param {T} value
 * @returns {Store<T>}
 */
export function createStore(value) {
  /** @type {Set<(value: T, before: T) => void>} */
  const listeners = new Set();
  return {
    get: () => value,
    set(change) {
      const before = value;
      const after = { ...value, ...change };
      value = after;
      for (const listener of listeners) listener(after, before);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
