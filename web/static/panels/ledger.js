import { sum } from "../core/amounts.js";
import { api } from "../core/api.js";
import { number, shortSigned, signed, t } from "../i18n/i18n.js";
import { html, useRef } from "../lib/preact.js";
import { useRoom } from "../table/context.js";
import { toneOf } from "../table/hand.js";
import { Button, Name, Pending } from "../ui/controls.js";
import { useLoad } from "../ui/hooks.js";
import { Chart } from "./chart.js";
import { Download, lastShownRound } from "./records.js";
import { Statistics } from "./statistics.js";

/** @import { LedgerRow, PastRound } from "../core/types.js" */

/** More than a long evening. */
const CHART_ROUNDS = 400;

/**
 * Each player's chips above or below what they bought. A match's chips are no part of that.
 * @param {{rounds: PastRound[], players: LedgerRow[]}} props
 */
function NetChart({ rounds, players }) {
  const from = rounds[0].round;
  const to = rounds[rounds.length - 1].round;
  const lines = players
    .map(({ id, colour }, index) => {
      const points = rounds.flatMap(({ round, players, match }) =>
        players[id] && !match ? [[round, sum([players[id].chips ?? 0, -(players[id].bought ?? 0)])]] : [],
      );
      if (from === 1 && points.length) points.unshift([points[0][0] - 1, 0]);
      return { colour, place: index + 1, points };
    })
    .filter((line) => line.points.length);
  if (!lines.length) return null;
  return html`<${Chart} lines=${lines} rounds=${[from - 1, to]} level=${0} format=${shortSigned}
    ends=${[from, to].map((round) => t("history.round", { round }))} label=${t("ledger.chart", { from, to })} />`;
}

/**
 * Who is up and who is down.
 * @param {{id: string, token?: string, round?: number, bought?: string}} props
 *   `round` is the last to chart, and absent at a closed table. A change of `bought` loads the ledger again.
 */
export function Ledger({ id, token, round, bought }) {
  const known = useRef(/** @type {PastRound[]} */ ([]));
  const ledger = useLoad(() => api(`tables/${id}/ledger`, { key: token }), [round, bought]);
  const { value: rounds } = useLoad(async () => {
    const have = known.current;
    const limit = round && have.length ? Math.min(CHART_ROUNDS, round - have[have.length - 1].round) : CHART_ROUNDS;
    if (round === 0 || limit < 1) return have;
    const { rounds = [] } = await api(`tables/${id}/history?limit=${limit}${round ? `&before=${round + 1}` : ""}`, {
      key: token,
    });
    known.current = [...have, ...rounds].slice(-CHART_ROUNDS);
    return known.current;
  }, [round]);
  if (!ledger.value) return html`<${Pending} error=${ledger.error} retry=${ledger.retry} />`;

  /** @type {LedgerRow[]} */
  const players = ledger.value.players ?? [];
  if (!players.length) return html`<p class="muted">${t("history.empty")}</p>`;
  return html`${rounds?.length ? html`<${NetChart} rounds=${rounds} players=${players} />` : null}
    <table class="figures">
      <thead><tr>${["player", "bought", "chips", "net"].map(
        (column) => html`<th
        scope="col">${t(`ledger.${column}`)}</th>`,
      )}</tr></thead>
      <tbody>
        ${players.map(
          (player, index) => html`<tr key=${player.id}>
            <th scope="row"><div><span class="place colour-${player.colour ?? 0}">${index + 1}</span>
              <${Name} player=${player} />${player.bot && html`<small>${t("presence.bot")}</small>`}</div></th>
            <td>${number(player.bought)}</td>
            <td>${number(player.chips)}</td>
            <td class="outcome ${toneOf(player.net ?? 0)}"><b>${signed(player.net)}</b></td>
          </tr>`,
        )}
      </tbody>
    </table>
    <${Download} path="tables/${id}/ledger.csv" token=${token} file="ledger.csv" label=${t("ledger.download")} />
    <${Statistics} id=${id} token=${token} round=${round} players=${players} />`;
}

export default function LedgerPanel() {
  const { session, view, shown, live, result, open } = useRoom();
  // The ledger is always of the present, so it is not asked for while cards are still being shown.
  const inStep = useRef(/** @type {{round: number, bought: string} | undefined} */ (undefined));
  if (shown === live) {
    inStep.current = {
      round: lastShownRound(shown),
      bought: Object.values(shown.players ?? {})
        .map((player) => player.bought)
        .join(),
    };
  }
  if (!inStep.current) return html`<${Pending} />`;
  return html`${result && shown.phase === "betting" && html`<${Button} onClick=${() => open("podium")}>${t("match.last")}<//>`}
    <${Ledger} id=${session.id} token=${view.token} ...${inStep.current} />`;
}
