import { parseAmount } from "../core/amounts.js";
import { createStore } from "../core/store.js";
import { chipsOf, seatsOf } from "./select.js";

/** @import { State } from "../core/types.js" */
/** @import { Session } from "./session.js" */
/** @typedef {ReturnType<typeof createBetting>} Betting */

/** Time for others to sit down or bet before an automatic bet can start the deal. */
const AUTO_REPEAT_MS = 2000;

/**
 * The most that a seat can bet now.
 * @param {State} state
 * @param {string} player
 * @param {number} seat
 */
export const mostFor = (state, player, seat) =>
  Math.min(state.settings.max_bet, Math.floor(chipsOf(state, player) + (state.seats?.[seat]?.bet ?? 0)));

/** @param {State} state @param {string} player */
export const bettingSeats = (state, player) => seatsOf(state, player).filter((seat) => !state.seats?.[seat].leaving);

/**
 * The bet that a player is putting together, and the ones they made before.
 * @param {Session} session
 */
export function createBetting(session) {
  const draft = createStore({
    text: "",
    /** Earlier texts, for undo. */
    steps: /** @type {string[]} */ ([]),
    chosenSeat: 0,
    /** Each seat's bet in the last round that it played. */
    last: /** @type {Record<number, number>} */ ({}),
    auto: false,
  });
  let autoTimer = 0;

  /** The seat that the draft is for: the one chosen, or the first without a bet. */
  function seat() {
    const { live, me } = session.view.get();
    const own = live ? bettingSeats(live, me) : [];
    const chosen = own.find((seat) => seat === draft.get().chosenSeat);
    return chosen ?? own.find((seat) => !live?.seats?.[seat].bet) ?? own[0];
  }

  /** @param {number} seat @param {number} amount */
  async function place(seat, amount) {
    const round = session.view.get().live?.round;
    const { text } = draft.get();
    const done = await session.play({ type: "bet", seat, amount, round, entropy: session.auditor.drawEntropy() });
    if (done && draft.get().text === text) draft.set({ text: "", steps: [], chosenSeat: 0 });
    return done;
  }

  /** @param {number} amount Cut down to what the seat can bet. */
  function setAmount(amount) {
    const { live, me } = session.view.get();
    const { text, steps } = draft.get();
    const next = String((live && Math.min(amount, mostFor(live, me, seat()))) || "");
    if (next !== text) draft.set({ text: next, steps: [...steps, text] });
  }

  async function repeatAll() {
    const { live, me } = session.view.get();
    if (live?.phase !== "betting" || live.paused || live.players?.[me]?.sitting_out) return;
    for (const seat of bettingSeats(live, me)) {
      const { last, auto, text } = draft.get();
      if (!auto || text || !last[seat] || live.seats?.[seat].bet) continue;
      const affordable = last[seat] <= chipsOf(session.view.get().live ?? live, me);
      const allowed = last[seat] >= live.settings.min_bet && last[seat] <= live.settings.max_bet;
      if (affordable && allowed) await place(seat, last[seat]);
      else draft.set({ auto: false });
    }
  }

  function repeatSoon() {
    clearTimeout(autoTimer);
    // Half the clock at most, or a quick table would deal first.
    const halfClock = (session.view.get().live?.settings.bet_seconds ?? 0) * 500;
    autoTimer = setTimeout(repeatAll, Math.min(AUTO_REPEAT_MS, halfClock));
  }

  session.view.subscribe(({ live, me }, before) => {
    if (!live || live === before.live) return;
    if (live.round !== before.live?.round || live.paused !== before.live?.paused) repeatSoon();
    if (live.phase === "betting" && live.round === before.live?.round) return;
    // A round can be dealt, settled and cleared without ever waiting, so look at the state before it too.
    const played = live.phase === "betting" ? (before.live ?? live) : live;
    const bets = seatsOf(played, me).map((seat) => [seat, played.seats?.[seat].bet]);
    draft.set({ last: { ...draft.get().last, ...Object.fromEntries(bets.filter(([, bet]) => bet)) } });
  });

  return {
    draft,
    seat,
    place,
    setAmount,
    amount: () => parseAmount(draft.get().text),
    undo() {
      const { steps } = draft.get();
      draft.set({ text: steps.at(-1) ?? "", steps: steps.slice(0, -1) });
    },
    toggleAuto() {
      draft.set({ auto: !draft.get().auto });
      repeatSoon();
    },
  };
}
