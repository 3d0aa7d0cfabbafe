import { parseAmount } from "../core/amounts.js";
import { number } from "../i18n/i18n.js";
import { html, useState } from "../lib/preact.js";
import { TextField } from "../ui/controls.js";

/** @import { FieldEvent } from "../ui/controls.js" */

/**
 * Takes effect when it is left, so that a half-typed number does not move the limits tied to it.
 * @param {{label: string, hint?: string, value: number, onChange: (value: number) => void}} props
 */
export function NumberField({ label, hint, value, onChange }) {
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  /** @param {FieldEvent} event */
  const commit = (event) => {
    onChange(parseAmount(event.currentTarget.value) ?? value);
    setTyped(undefined);
  };
  return html`<${TextField} label=${label} hint=${hint} inputmode="numeric" dir="ltr" value=${typed ?? number(value)}
    onInput=${(/** @type {FieldEvent} */ event) => setTyped(event.currentTarget.value)} onChange=${commit} />`;
}
