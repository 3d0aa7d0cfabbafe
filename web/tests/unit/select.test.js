import assert from "node:assert/strict";
import { test } from "node:test";
import { awaitedPlayers, netOf, spotlitSeat } from "../../static/game/select.js";

test("the deal waits only for people who are there, can bet and have not", () => {
  const kinds = {
    slow: {},
    done: {},
    bot: { bot: "basic" },
    away: { away: true },
    resting: { sitting_out: true },
    offline: { online: false },
    broke: { chips: 4 },
  };
  const names = Object.keys(kinds);
  const state = {
    settings: { min_bet: 5 },
    players: Object.fromEntries(
      [...names, "watching"].map((name) => [name, { name, online: true, chips: 5, ...kinds[name] }]),
    ),
    seats: Object.fromEntries(names.map((player, at) => [at + 1, { player, bet: player === "done" ? 5 : 0 }])),
  };
  assert.deepEqual(awaitedPlayers(state), [state.players.slow]);
});

const seats = {
  1: { player: "ana", hands: [{ net: 10 }], insurance: { net: -2.5 }, side: { "21+3": { net: -5 } } },
  2: { player: "ben" },
};

test("a round's net takes in insurance and side bets, and is absent for one who was not dealt in", () => {
  assert.equal(netOf({ seats }, "ana"), 2.5);
  assert.equal(netOf({ seats }, "ben"), undefined);
});

test("a seated player without cards follows the hand in play, and has their own seat back to bet", () => {
  assert.equal(spotlitSeat({ seats, phase: "playing", turn: { seat: 1 } }, "ben", 2), 1);
  assert.equal(spotlitSeat({ seats, phase: "settled" }, "ben", 1), 1);
  assert.equal(spotlitSeat({ seats, phase: "betting" }, "ben", 1), 2);
});
