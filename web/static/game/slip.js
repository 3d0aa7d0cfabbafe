// Works out what a seat would bet, from what its player has chosen so far.
import { clamp, parseAmount, sum } from "../core/amounts.js";
import { chipsOf, sideBetsOf } from "./select.js";

/** @import { Seat, State } from "../core/types.js" */

/** The spot of the bet itself. The others go by the names of their side bets. */
export const MAIN = "main";

/** Chips by spot. @typedef {Record<string, number>} Amounts */
/** What has been typed or tapped on each spot. A side bet's empty text means none. @typedef {Record<string, string>} Texts */

/** @param {Seat | undefined} seat @returns {Amounts | undefined} */
export function amountsOn(seat) {
  if (!seat?.bet) return undefined;
  const side = Object.entries(seat.side ?? {}).map(([name, stake]) => [name, stake.bet]);
  return { [MAIN]: seat.bet, ...Object.fromEntries(side) };
}

/**
 * A spot with no text keeps what is placed on it, or else what it had last time. Side bets are cut
 * down to the bet and to the chips that it leaves, so only the bet itself can be out of range.
 * @param {State} state
 * @param {string} player
 * @param {number} seat
 * @param {Texts} texts
 * @param {Amounts | undefined} last
 */
export function slipFor(state, player, seat, texts, last) {
  const placed = amountsOn(state.seats?.[seat]);
  const usual = placed ?? last ?? {};
  const funds = Math.floor(sum([chipsOf(state, player), ...Object.values(placed ?? {})]));
  const least = state.settings.min_bet;
  const most = Math.min(state.settings.max_bet, funds);
  const bet = texts[MAIN] ? (parseAmount(texts[MAIN]) ?? 0) : clamp(usual[MAIN] ?? least, least, Math.max(least, most));

  /** @type {Amounts} */
  const side = {};
  /** @type {Amounts} */
  const limits = { [MAIN]: most };
  let spare = Math.max(0, funds - bet);
  for (const name of sideBetsOf(state.rules)) {
    const wanted = name in texts ? parseAmount(texts[name]) : usual[name];
    limits[name] = Math.floor(Math.min(bet, spare));
    side[name] = Math.min(Math.floor(wanted ?? 0), limits[name]);
    spare -= side[name];
  }
  /** @type {Amounts} */
  const amounts = { [MAIN]: bet, ...side };
  const valid = Number.isInteger(bet) && bet >= least && bet <= most;
  const changed = Object.entries(amounts).some(([spot, amount]) => amount !== (placed?.[spot] ?? 0));
  return { amounts, limits, placed, sideTotal: sum(Object.values(side)), valid, ready: valid && changed };
}
