import { prefs } from "../core/prefs.js";
import { useEvent } from "./hooks.js";

/**
 * Single-key shortcuts, by lower-case `event.key`. They leave typing, the browser's own
 * shortcuts and Enter on a control alone.
 * @param {Record<string, (() => void) | undefined>} actions
 */
export function useKeys(actions) {
  useEvent(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    if (!prefs.get().shortcuts || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const owners = event.key === "Enter" ? "input, select, button, a, summary" : "input:not([type=checkbox]), select";
    if (event.target instanceof Element && event.target.closest(owners)) return;
    // The digit row of a French keyboard types other characters.
    const action = actions[event.key?.toLowerCase()] ?? actions[/^Digit(\d)$/.exec(event.code)?.[1] ?? ""];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
