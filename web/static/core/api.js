import { root } from "../paths.js";

const TIMEOUT_MS = 20_000;

/** A refusal by the server, or `unreachable` when it gave no proper answer. */
class ApiError extends Error {
  /** @param {string} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof ApiError ? error.code : "unreachable");

/**
 * @param {string} path Under `api/`.
 * @param {{body?: object, key?: string, signal?: AbortSignal}} [options] A body makes it a POST.
 */
export async function request(path, { body, key, signal } = {}) {
  const response = await fetch(new URL(`api/${path}`, root), {
    method: body ? "POST" : "GET",
    headers: { ...(body && { "Content-Type": "application/json" }), ...(key && { Authorization: `Bearer ${key}` }) },
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal,
  });
  if (response.ok) return response;
  if (response.status === 401) throw new ApiError("unauthorised");
  const refusal = await response.json().catch(() => ({}));
  throw new ApiError(refusal.code ?? "unreachable");
}

/** @param {string} path @param {{body?: object, key?: string}} [options] @returns {Promise<any>} */
export const api = async (path, options) =>
  (await request(path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) })).json();

/** @param {string} id @returns {Promise<import("./types.js").TableInfo>} */
export async function tableInfo(id) {
  // A probe is answered 200 even for a wrong link, which keeps the browser's console clean.
  const info = await api(`tables/${id}?probe=1`);
  if (info.missing) throw new ApiError("not_found");
  return info;
}

/** @param {string} id */
export const socketUrl = (id) => new URL(`api/tables/${id}/ws`, root).href.replace(/^http/, "ws");
