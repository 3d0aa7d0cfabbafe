// The same table on Colyseus, set up to be as cheap and quick as it can. Usage: node colyseus.js PORT
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { cardFor, HAND_SIZE, SEATS, TURN_MILLIS } from "./toy.js";

const AN_HOUR = 3_600_000;

const Seat = schema({ hand: t.array("string") }, "Seat");
const Felt = schema({ seats: t.array(Seat), moves: t.uint32(), turn: t.uint8(), deadline: t.float64() }, "Felt");

class TableRoom extends Room {
  onCreate() {
    this.state = new Felt({ moves: 0, turn: 0, deadline: 0 });
    for (let seat = 0; seat < SEATS; seat++) this.state.seats.push(new Seat());
    // Each move sends its own patch. With no rate at all, every room would run a fast clock instead.
    this.patchRate = AN_HOUR;
    this.onMessage("hit", (client) => this.hit(this.clients.indexOf(client)));
  }

  /** @param {number} seat */
  hit(seat) {
    const felt = this.state;
    if (seat !== felt.turn) return;
    const { hand } = felt.seats[seat];
    if (hand.length === HAND_SIZE) hand.clear();
    hand.push(cardFor(++felt.moves));
    felt.turn = felt.moves % SEATS;
    felt.deadline = Date.now() + TURN_MILLIS;
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 0 }), greet: false });
server.define("table", TableRoom);
await server.listen(Number(process.argv[2]), "127.0.0.1");
