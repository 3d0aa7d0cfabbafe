/** Stands between a page and the real server's socket, to slow, silence or falsify it. */
export async function interceptSocket(page) {
  const held = [];
  let current;
  const link = {
    /** Everything that the page has sent. */
    sent: [],
    connections: 0,
    holding: false,
    rewrite: (message) => message,
    release() {
      link.holding = false;
      for (const deliver of held.splice(0)) deliver();
    },
    /** Loses the server's end without telling the page, as a sleeping phone does. */
    async dieSilently() {
      current.dead = true;
      await current.server.close();
    },
  };
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const connection = { server: socket.connectToServer(), dead: false };
    current = connection;
    link.connections++;
    socket.onMessage((text) => {
      link.sent.push(JSON.parse(text));
      if (connection.dead) return;
      if (link.holding) held.push(() => connection.server.send(text));
      else connection.server.send(text);
    });
    connection.server.onMessage(
      (text) => connection.dead || socket.send(JSON.stringify(link.rewrite(JSON.parse(text)))),
    );
    connection.server.onClose((code, reason) => connection.dead || socket.close({ code, reason }));
  });
  return link;
}
