import { sum } from "../core/amounts.js";
import { shortSigned, t } from "../i18n/i18n.js";
import { html } from "../lib/preact.js";

/** @import { LedgerRow, PastRound } from "../core/types.js" */

const PLOT = { left: 44, right: 298, top: 12, bottom: 148 };

/**
 * Each player's chips above or below what they bought, round by round. A line ends in its
 * player's place in the ledger, so that it can be told without its colour.
 * @param {{rounds: PastRound[], players: LedgerRow[]}} props
 */
export function Chart({ rounds, players }) {
  const first = rounds[0].round - 1;
  const last = first + rounds.length;
  const lines = players
    .map(({ id, colour = 0 }, index) => {
      const points = rounds.flatMap(({ round, players }) =>
        players[id] ? [[round, sum([players[id].chips ?? 0, -(players[id].bought ?? 0)])]] : [],
      );
      if (!first && points.length) points.unshift([points[0][0] - 1, 0]);
      return { colour, place: index + 1, points };
    })
    .filter((line) => line.points.length);
  const nets = lines.flatMap((line) => line.points.map(([, net]) => net));
  const high = nets.reduce((a, b) => Math.max(a, b), 0);
  const low = nets.reduce((a, b) => Math.min(a, b), 0);
  /** @param {number} round */
  const x = (round) => PLOT.left + ((round - first) / (last - first)) * (PLOT.right - PLOT.left);
  /** @param {number} net */
  const y = (net) => PLOT.bottom - (high === low ? 0.5 : (net - low) / (high - low)) * (PLOT.bottom - PLOT.top);
  const marks = [0, ...[high, low].filter((net) => Math.abs(y(net) - y(0)) > 12)];

  return html`<svg class="chart" viewBox="0 0 310 172" role="img"
    aria-label=${t("ledger.chart", { from: first + 1, to: last })}>
    ${marks.map(
      (net) => html`<path class="grid" d="M${PLOT.left} ${y(net)}H${PLOT.right}" /><text x=${PLOT.left - 5}
      y=${y(net) + 3.5} text-anchor="end">${shortSigned(net)}</text>`,
    )}
    <text x=${PLOT.left} y="168">${t("history.round", { round: first + 1 })}</text>
    <text x=${PLOT.right} y="168" text-anchor="end">${t("history.round", { round: last })}</text>
    ${lines.toReversed().map(({ colour, place, points }) => {
      const [round, net] = points[points.length - 1];
      return html`<g class="series colour-${colour}">
        <polyline points=${points.map(([round, net]) => `${x(round).toFixed(1)},${y(net).toFixed(1)}`).join(" ")} />
        <circle cx=${x(round)} cy=${y(net)} r="7" /><text x=${x(round)} y=${y(net) + 3.5}>${place}</text>
      </g>`;
    })}
  </svg>`;
}
