import { html } from "../lib/preact.js";
import { COURTS, INK } from "./courts.js";

/** Each is drawn around the origin, 20 units high. */
const SUIT_SHAPES = {
  c: "M0-10a4.7 4.7 0 0 1 3.6 7.7A4.7 4.7 0 1 1 1 3.8Q1.2 8 4 10h-8Q-1.2 8-1 3.8A4.7 4.7 0 1 1-3.6-2.3 4.7 4.7 0 0 1 0-10z",
  d: "M0-10.5Q3.5-4.5 8.2 0 3.5 4.5 0 10.5-3.5 4.5-8.2 0-3.5-4.5 0-10.5z",
  h: "M0 10C-2 5.5-9.5 1-9.5-4.5c0-6 8-7 9.5-.8 1.5-6.2 9.5-5.2 9.5.8C9.5 1 2 5.5 0 10z",
  s: "M0-10.5C2-6 9-2.5 9 2.5c0 4.5-6 5.5-8.2 1.7Q1 8 3.8 10h-7.6Q-1 8-.8 4.2C-3 8-9 7-9 2.5-9-2.5-2-6 0-10.5z",
};

/** The shapes that cards share, defined once for the page. */
export function Sprite() {
  return html`<svg class="sprite" aria-hidden="true"><defs>
    ${Object.entries(SUIT_SHAPES).map(([suit, d]) => html`<path id="suit-${suit}" d=${d} />`)}
    ${Object.entries(COURTS).map(
      ([rank, draw]) =>
        html`<g id="court-${rank}" stroke=${INK} stroke-width=".6" stroke-linejoin="round"
          stroke-linecap="round">${draw()}</g>`,
    )}
  </defs></svg>`;
}
