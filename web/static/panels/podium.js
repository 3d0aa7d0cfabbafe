import { Icon } from "../art/icon.js";
import { enoughForMatch, startMatch } from "../game/match.js";
import { number, short, t } from "../i18n/i18n.js";
import { verdictOn } from "../i18n/match.js";
import { html } from "../lib/preact.js";
import { useRoom } from "../table/context.js";
import { Button, Name } from "../ui/controls.js";
import { Chart } from "./chart.js";

/** @import { Match, Standing } from "../core/types.js" */

const STEPS = 3;

/** @param {{entrant: Standing}} props */
const Step = ({ entrant }) => html`<li class="step step-${entrant.place}">
  ${entrant.place === 1 && html`<${Icon} name="cheer" />`}
  <${Name} player=${entrant} />
  <b>${number(entrant.chips)}</b>
  <span class="block">${entrant.place}</span>
</li>`;

/** @param {{entrant: Standing}} props */
const AlsoRan = ({ entrant }) => html`<li>
  <span class="place colour-${entrant.colour}">${entrant.place}</span>
  <${Name} player=${entrant} />
  <small>${entrant.out && t(`match.out.${entrant.out}`)}</small>
  <b>${number(entrant.chips)}</b>
</li>`;

/** @param {{match: Match}} props */
function MatchChart({ match: { standings, played, terms } }) {
  const lines = standings.map(({ colour, place, stacks = [] }) => ({ colour, place, points: [...stacks.entries()] }));
  return html`<${Chart} lines=${lines} rounds=${[0, played]} level=${terms.chips} format=${short}
    ends=${[t("match.outset"), t("history.round", { round: played })]} label=${t("match.chart")} />`;
}

export default function PodiumPanel() {
  const { result, live, me, session, open } = useRoom();
  if (!result) return null;
  const { standings } = result;
  const rematch = () => session.send(startMatch(live, result.terms));
  return html`<div class="podium">
      <h3>${verdictOn(result, me)}</h3>
      <ol>${standings.slice(0, STEPS).map((entrant) => html`<${Step} entrant=${entrant} />`)}</ol>
    </div>
    <div class="recap">
      ${result.played > 0 && html`<${MatchChart} match=${result} />`}
      ${
        standings.length > STEPS &&
        html`<ul class="also-ran">${standings.slice(STEPS).map((entrant) => html`<${AlsoRan} entrant=${entrant} />`)}</ul>`
      }
    </div>
    <div class="apply buttons">
      <${Button} onClick=${() => open("")}>${t("match.back")}<//>
      ${
        live.players?.[me]?.host &&
        html`<${Button} class="button primary" off=${!enoughForMatch(live) || Boolean(live.next_match)}
          onClick=${rematch}>${t("match.rematch")}<//>`
      }
    </div>`;
}
