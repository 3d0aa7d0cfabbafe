// This file is served as ROOT/assets/BUILD/paths.js, and ROOT may be any sub-path.
export const root = new URL("../../", import.meta.url);
export const build = new URL(import.meta.url).pathname.split("/").at(-2);

/** @param {string} id @param {URL | string} [base] */
export const tableUrl = (id, base = root) => new URL(`t/${id}`, base).href;

/** The id of the table that the address names; undefined on the front page. */
export const currentTableId = () => /^t\/([^/]+)/.exec(location.pathname.slice(root.pathname.length))?.[1];
