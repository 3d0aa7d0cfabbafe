import { Chip } from "../art/chip.js";
import { sum } from "../core/amounts.js";
import { bettingSeats } from "../game/betting.js";
import { askedSeat, chipsOf, decisionOf, playerAt, playingSeats, seatsOf, stakesOf } from "../game/select.js";
import { MAIN } from "../game/slip.js";
import { number, t } from "../i18n/i18n.js";
import { playerName } from "../i18n/phrases.js";
import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { Clock } from "../table/clock.js";
import { useRoom } from "../table/context.js";
import { Actions } from "./actions.js";
import { BetControls } from "./bet-controls.js";
import { Insurance } from "./insurance.js";
import { Broke, NextRound, Paused, SittingOut, Watching } from "./prompts.js";

/** @import { State } from "../core/types.js" */

/** @param {State} state @param {string} me */
function controlsFor(state, me) {
  const seats = seatsOf(state, me).map((seat) => state.seats?.[seat]);
  if (state.paused) return Paused;
  if (askedSeat(state, me)) return Insurance;
  if (state.phase !== "betting" && seats.some((seat) => seat?.hands?.length && !seat.leaving)) return Actions;
  if (!bettingSeats(state, me).length) return Watching;
  if (state.players?.[me]?.sitting_out) return SittingOut;
  if (chipsOf(state, me) < state.settings.min_bet && !seats.some((seat) => seat?.bet)) return Broke;
  return state.phase === "betting" ? BetControls : NextRound;
}

/**
 * What the table is waiting for, in a few words.
 * @param {State} state
 * @param {string} me
 */
function statusOf(state, me) {
  const seats = playingSeats(state, me).map((seat) => state.seats?.[seat]);
  const stakes = seats.flatMap(stakesOf);
  if (state.paused) return t("status.paused");
  if (state.phase === "insurance") return t(askedSeat(state, me) ? "status.insurance" : "status.insuring");
  if (decisionOf(state, me)) return t("status.yourTurn");
  if (state.turn) return t("status.turn", { name: playerName(playerAt(state, state.turn.seat)) });
  if (state.phase === "playing") return t("status.dealing");
  if (state.phase === "betting") return t(seats.some((seat) => !seat?.bet) ? "status.bet" : "status.betting");
  if (!stakes.length) return t("status.over");
  const net = sum(stakes.map((stake) => stake.net ?? 0));
  return net ? t(net > 0 ? "status.won" : "status.lost", { amount: Math.abs(net) }) : t("status.even");
}

/** Says where chips will go, when that is not on the bet itself. @param {import("../game/betting.js").Betting} betting */
function aimOf(betting) {
  const { aim } = betting.draft.get();
  const { amounts } = betting.slip();
  return aim !== MAIN && t(amounts[aim] < amounts[MAIN] ? "side.aimed" : "side.full", { bet: t(`side.${aim}`) });
}

/** The player's controls. Its size never changes, so nothing around it moves. */
export function Dock() {
  const { live, shown, me, betting } = useRoom();
  const Controls = controlsFor(live, me);
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const hadFocus = ref.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) ref.current?.focus();
  });

  return html`<section ref=${ref} class="dock" tabindex="-1" aria-label=${t("dock.label")}>
    <div class="status">
      <${Clock} />
      <p>${(Controls === BetControls && aimOf(betting)) || statusOf(shown, me)}</p>
      <span class="balance"><${Chip} value=${25} /><span class="unseen">${t("dock.chips")} </span>
        <b>${number(chipsOf(shown, me))}</b></span>
    </div>
    <${Controls} />
  </section>`;
}
