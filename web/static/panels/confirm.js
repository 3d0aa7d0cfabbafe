import { t } from "../i18n/i18n.js";
import { html, useEffect, useRef, useState } from "../lib/preact.js";
import { Button } from "../ui/controls.js";

const DOUBLE_TAP_MS = 400;

/**
 * A button for something that cannot be undone: it says what will happen, and asks again.
 * @param {{label: string, warning: string, onConfirm: () => void}} props
 */
export function Confirm({ label, warning, onConfirm }) {
  const [asking, setAsking] = useState(false);
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // The question may open below the panel's edge. Scrolling at once would bring its answer under a second tap.
    const timer = asking ? setTimeout(() => ref.current?.scrollIntoView({ block: "nearest" }), DOUBLE_TAP_MS) : 0;
    return () => clearTimeout(timer);
  }, [asking]);
  // The first button becomes Cancel, so that a double tap confirms nothing.
  return html`<div ref=${ref} class="confirmation">
    <${Button} class=${asking ? "button" : "button danger"}
      onClick=${() => setAsking(!asking)}>${asking ? t("common.cancel") : label}<//>
    ${
      asking &&
      html`<p class="callout" role="alert">${warning}</p><${Button} class="button danger"
      onClick=${onConfirm}>${label}<//>`
    }
  </div>`;
}
