// A table on bare ws: whoever has the turn draws a card, and everyone is told. Usage: node ws.js PORT
import { WebSocketServer } from "ws";
import { cardFor, HAND_SIZE, SEATS, TURN_MILLIS } from "./toy.js";

/** @type {Map<string, {moves: number, sockets: import("ws").WebSocket[]}>} */
const tables = new Map();

const server = new WebSocketServer({ host: "127.0.0.1", port: Number(process.argv[2]) });
server.on("connection", (socket, { url = "" }) => {
  const table = tables.get(url) ?? { moves: 0, sockets: [] };
  tables.set(url, table);
  const seat = table.sockets.push(socket) - 1;
  /** @type {string[]} */
  const hand = [];

  socket.on("error", () => socket.terminate());
  socket.on("message", (text) => {
    if (JSON.parse(text.toString()).type !== "hit" || table.moves % SEATS !== seat) return;
    if (hand.length === HAND_SIZE) hand.length = 0;
    hand.push(cardFor(++table.moves));
    const patch = { seats: { [seat]: { hand } }, turn: table.moves % SEATS, deadline: Date.now() + TURN_MILLIS };
    const delta = Buffer.from(JSON.stringify({ type: "delta", seq: table.moves, patch }));
    for (const each of table.sockets) each.send(delta, { binary: false });
  });
});
