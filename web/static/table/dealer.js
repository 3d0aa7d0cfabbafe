import { HIDDEN } from "../game/cards.js";
import { t } from "../i18n/i18n.js";
import { totalText } from "../i18n/phrases.js";
import { html } from "../lib/preact.js";
import { useRoom } from "./context.js";
import { Fan, labelHeight } from "./hand.js";
import { fitHands } from "./hand-fit.js";

/** @param {{w: number, h: number, em: number}} props */
export function DealerHand({ w, h, em }) {
  const { dealer = {}, phase } = useRoom().shown;
  const { cards = [], total = 0 } = dealer;
  if (!cards.length) return null;
  const fit = fitHands([cards.length], { w, h }, { h: labelHeight(em) }, 96);

  const settled = phase === "settled";
  const result = settled && (total > 21 ? "bust" : total === 21 && cards.length === 2 && "blackjack");
  return html`<div class="hand dealer" role="group" aria-label=${t("dealer.name")} style=${{ fontSize: `${em}px` }}>
    <${Fan} cards=${cards} fit=${fit} spread=${1.06} seat=${0} hand=${0} />
    <div class="hand-label">
      <span class="total">${totalText(dealer, settled || cards.includes(HIDDEN) || cards.length === 1)}</span>
      ${result && html`<span class="net even">${t(`result.${result}`)}</span>`}
    </div>
  </div>`;
}
