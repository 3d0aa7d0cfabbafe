import { html } from "../lib/preact.js";

const GOLD = "#e8b339";
const BLUE = "#2c56a8";
const RED = "#c8252f";
const SKIN = "#fde8cc";
const WHITE = "#fffdf6";
export const INK = "#221c33";

/** @param {string} fill @param {string} d */
const shape = (fill, d) => html`<path fill=${fill} d=${d} />`;
/** @param {string} stroke @param {number} width @param {string} d */
const beads = (stroke, width, d) =>
  html`<path fill="none" stroke=${stroke} stroke-width=${width} stroke-dasharray="0 3.6" d=${d} />`;

/** @param {string} cloth @param {string} front */
const robe = (cloth, front) => [
  shape(cloth, "M25 70V58q6-8 16-10h18q10 2 16 10v12z"),
  shape(front, "M40 49h20l-3 21H43z"),
  shape(GOLD, "M35 50l5-1.5 4 21.5h-5.5zM65 50l-5-1.5-4 21.5h5.5z"),
  beads(INK, 1.3, "M38.2 53l3 16M61.8 53l-3 16"),
  beads(WHITE, 1.7, "M28.5 59v10M33 56l1.5 13M67 56l-1.5 13"),
  shape(GOLD, "M50 60l3.5 5-3.5 5-3.5-5z"),
];

const face = () => [
  shape(SKIN, "M41.5 27h17v10q0 9-8.5 11-8.5-2-8.5-11z"),
  shape("none", "M43.5 31.5q2.2-1.4 4.5 0M52 31.5q2.3-1.4 4.5 0M50.3 33l-1.5 6h2.2"),
  shape(INK, "M44.5 34.2q1.4-1.4 2.8 0-1.4 1-2.8 0zM52.7 34.2q1.4-1.4 2.8 0-1.4 1-2.8 0z"),
];

const lips = () => html`<path fill=${RED} stroke="none" d="M47 42.3q3-1.6 6 0-3 2.8-6 0z" />`;

/** The upper half of each figure; a card shows it twice, head to foot. */
export const COURTS = {
  K: () => [
    robe("currentColor", BLUE),
    shape(WHITE, "M39 27h22q1 10 4 15 1 6-6 6H41q-7 0-6-6 3-5 4-15z"),
    shape("none", "M39.5 35q0 6-2 9M60.5 35q0 6 2 9"),
    face(),
    shape(WHITE, "M41.5 38q3 5 8.5 2.5 5.5 2.5 8.5-2.5 1.5 13-8.5 19-10-6-8.5-19z"),
    shape("none", "M44 43q4 1 6-2 2 3 6 2M47 47l1 5M53 47l-1 5M48.5 44.5h3"),
    shape(RED, "M40 24q0-9 10-9t10 9z"),
    shape(GOLD, "M39 28l-3-13 8 7 6-9 6 9 8-7-3 13z"),
    beads(RED, 1.9, "M42.8 25.5h15"),
    shape("#dfe6f0", "M68.5 54V22l2-6 2 6v32z"),
    shape(GOLD, "M66 53h9v3h-3v10h-3V56h-3z"),
    shape(SKIN, "M67.5 58h6v5h-6z"),
  ],
  Q: () => [
    shape(GOLD, "M40 25h20q4 8 4 16t3 12H33q3-4 3-12t4-16z"),
    shape("none", "M39.5 34q0 9-2 14M60.5 34q0 9 2 14"),
    robe("currentColor", WHITE),
    shape(SKIN, "M46 45h8v4l5 1q-2 8-9 8t-9-8l5-1z"),
    beads(BLUE, 2, "M44.5 51q5.5 6 11.5-.5"),
    face(),
    lips(),
    shape(GOLD, "M41 35q0-9 9-9t9 9q-2-6-9-8-7 2-9 8z"),
    shape(BLUE, "M40.5 26l-2.5-9 6.5 4 5.5-7.5 5.5 7.5 6.5-4-2.5 9q-9.5-3-19 0z"),
    shape(GOLD, "M50 18l2 3-2 2.5-2-2.5zM40.5 26q9.5-3 19 0v2q-9.5-3-19 0z"),
    shape("#2f8a4c", "M70 62V42M70 52q-4-2-4-6 4 1 4 6z"),
    shape(RED, "M70 33q3-1 3 2.5 3 2 0 4 0 3.5-3 2.5-3 1-3-2.5-3-2 0-4 0-3.5 3-2.5z"),
    beads(GOLD, 2.6, "M70 37.5v1"),
    shape(SKIN, "M67 58h6v5h-6z"),
  ],
  J: () => [
    robe(BLUE, "currentColor"),
    shape("#b9742a", "M39 26h22v12q4 2 3 6-3 3-8 1H44q-5 2-8-1-1-4 3-6z"),
    shape(WHITE, "M42 46h16l3 5-6 3-5-3-5 3-6-3z"),
    face(),
    lips(),
    shape(WHITE, "M50 19q-5-9-18-5 5 1 6 4 5 3 12 1z"),
    shape("currentColor", "M40 26q-6-4-1-6 12-5 23-2 6 3-2 8z"),
    shape(GOLD, "M39.5 25h21v3.5h-21z"),
    shape(GOLD, "M69.5 70V28h2v42z"),
    shape("#dfe6f0", "M70.5 14q5 8 0 16-5-8 0-16z"),
    shape(SKIN, "M67.5 58h6v5h-6z"),
  ],
};
