// Reading a table's history, ledger and statistics.
import { codeOf, request } from "../core/api.js";
import { errorText } from "../i18n/i18n.js";
import { html, useState } from "../lib/preact.js";
import { Button } from "../ui/controls.js";

/**
 * The last round whose results are on show: records of a later one would give them away.
 * @param {import("../core/types.js").State} shown
 */
export const lastShownRound = (shown) => (shown.phase === "settled" ? shown.round : shown.round - 1);

/** Long enough for the browser to have begun saving the file. */
const KEEP_FILE_MS = 60_000;

/**
 * A plain link could not carry the token that a protected table asks for.
 * @param {{path: string, token?: string, file: string, label: string}} props
 */
export function Download({ path, token, file, label }) {
  const [error, setError] = useState("");
  async function download() {
    try {
      const href = URL.createObjectURL(await (await request(path, { key: token })).blob());
      Object.assign(document.createElement("a"), { href, download: file }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
      setError("");
    } catch (error) {
      setError(codeOf(error));
    }
  }
  return html`<${Button} onClick=${download}>${label}<//>${
    error &&
    html`<p class="problem"
    role="alert">${errorText(error)}</p>`
  }`;
}
