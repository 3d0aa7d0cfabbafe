import { load, save } from "./storage.js";

/**
 * A table that this browser has opened or joined, with the secrets that get it back in.
 * @typedef {{id: string, at: number, name?: string, token?: string, hostKey?: string}} Visit
 */

/** @returns {Visit[]} The latest first. */
export const visits = () => load("visits", []);

/** @param {string} id */
export const visitTo = (id) => visits().find((visit) => visit.id === id);

/** @param {string} id */
const others = (id) => visits().filter((visit) => visit.id !== id);

/** @param {string} id @param {Partial<Visit>} change */
export function rememberVisit(id, change) {
  save("visits", [{ ...visitTo(id), ...change, id, at: Date.now() }, ...others(id)]);
}

/** @param {string} id */
export function forgetVisit(id) {
  save("visits", others(id));
  save(`shoes.${id}`, undefined);
}
