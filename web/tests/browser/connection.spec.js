import { DESKTOP, PHONE } from "../support/browser.js";
import {
  balance,
  button,
  enterAs,
  expect,
  expectAccessible,
  lowHand,
  move,
  NETWORK_NOISE,
  notice,
  seat,
  status,
  test,
} from "../support/fixtures.js";
import { interceptSocket } from "../support/link.js";

const cardsOn = (page) => page.locator(".card").evaluateAll((cards) => cards.map((card) => card.ariaLabel));
const ownCards = (page) => page.locator(".spotlight .card");

test("a reload and a killed server in mid-hand lose nothing", async ({ hosted, ownServer, newPage }) => {
  const server = await ownServer();
  const { table, ana } = await hosted({ on: server });
  await ana.playUntil(lowHand);
  const page = await enterAs(await newPage({ ...PHONE, allow: NETWORK_NOISE }), table, ana);
  await expect(ownCards(page)).toHaveCount(2);
  const cards = await cardsOn(page);
  await page.reload();
  await expect.poll(() => cardsOn(page)).toEqual(cards);

  await server.kill();
  await expect(notice(page)).toContainText("Reconnecting");
  await expectAccessible(page);
  await move(page, "Hit").tap();
  await server.start();
  await expect(ownCards(page)).toHaveCount(3);
  await expect(notice(page)).not.toContainText("Reconnecting");
  expect((await cardsOn(page)).slice(0, 4)).toEqual(cards);
  await expect(button(page, "Host")).toBeVisible();
});

test("a server that is down is told from a wrong link, and the page goes on when it is back", async ({
  server,
  newPage,
}) => {
  const table = await server.openTable();
  const page = await newPage({ ...PHONE, allow: NETWORK_NOISE });
  await page.route("**/api/**", (route) => route.abort());
  await page.goto(table.link);
  await expect(page.getByRole("alert")).toContainText("The server is not answering");
  await expect(button(page, "Try again")).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByLabel("Your name")).toBeVisible();
});

test("hit tapped twice on a slow link draws one card", async ({ hosted, newPage }) => {
  const { table, ana } = await hosted();
  await ana.playUntil(lowHand);
  const page = await newPage(PHONE);
  const link = await interceptSocket(page);
  const refusals = [];
  link.rewrite = (message) => {
    if (message.type === "error") refusals.push(message.code);
    return message;
  };
  await enterAs(page, table, ana);
  link.holding = true;
  await move(page, "Hit").tap();
  await move(page, "Hit").tap();
  await expect.poll(() => link.sent.filter(({ type }) => type === "hit").length).toBe(2);
  link.release();
  await expect.poll(() => refusals).toEqual(["stale"]);
  await expect(ownCards(page)).toHaveCount(3);
  await expect(notice(page)).toBeEmpty();
});

for (const [trigger, wake] of Object.entries({
  "waking from sleep": async (page) => {
    await page.clock.setSystemTime(Date.now() + 120_000);
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await page.clock.runFor(4000);
  },
  "the network coming back": async (page) => {
    await page.evaluate(() => window.dispatchEvent(new Event("online")));
    await page.clock.runFor(4000);
  },
  "the heartbeat": (page) => page.clock.runFor(24_000),
})) {
  test(`${trigger} finds a socket that died silently, and there is nothing to type`, async ({ hosted, newPage }) => {
    const { table, ana } = await hosted();
    const page = await newPage(PHONE);
    await page.clock.install();
    const link = await interceptSocket(page);
    await enterAs(page, table, ana);
    await link.dieSilently();
    await ana.send("give", { player: ana.id, amount: 1, bought: 100_000 });
    await wake(page);
    await expect.poll(() => link.connections).toBeGreaterThan(1);
    await expect(balance(page)).toHaveText("100,001");
    await expect(seat(page, 1)).toContainText("Ana");
  });
}

test("a tab whose timers fire once a minute stays connected and online", async ({ hosted, newPage, newWire }) => {
  const { table, ana } = await hosted();
  const ben = await newWire(table, { name: "Ben" });
  const page = await newPage();
  await page.clock.install();
  const link = await interceptSocket(page);
  await enterAs(page, table, ben);
  ben.close();
  const pings = () => link.sent.filter(({ type }) => type === "ping").length;
  for (let minute = 1; minute <= 3; minute++) {
    const before = pings();
    await page.clock.fastForward(60_000);
    await expect.poll(pings).toBeGreaterThan(before);
    await ana.send("profile", { name: `Ana ${minute}` });
    await expect(seat(page, 1)).toContainText(`Ana ${minute}`);
  }
  expect(link.connections).toBe(1);
  expect((await ana.latest()).players[ben.id].online).toBe(true);
});

test("the countdown is right on a phone whose clock is five minutes out", async ({ hosted, newPage }) => {
  const { table, ana } = await hosted({ settings: { turn_seconds: 600 } });
  const { deadline } = await ana.playUntil(lowHand);
  const page = await newPage(PHONE);
  await page.clock.install({ time: Date.now() + 300_000 });
  await enterAs(page, table, ana);
  const shown = async () =>
    Number.parseInt(await page.locator(".dock").getByRole("timer").getAttribute("aria-label"), 10);
  await expect.poll(async () => Math.abs((await shown()) - (deadline - Date.now()) / 1000)).toBeLessThan(10);
});

test("the game goes on without the host, who comes back as the host", async ({ server, newPage, newWire }) => {
  const page = await newPage(DESKTOP);
  await page.goto(server.url);
  await button(page, "Open a table").click();
  await page.getByLabel("Your name").fill("Ana");
  await button(page, "Join the table").click();
  await expect(status(page)).toHaveText("Place your bet");
  const link = page.url();
  await button(page, "Menu").click();
  await button(page, "Sit out").click();
  await expect(seat(page, 4)).toContainText("Sitting out");
  await page.close();

  const ben = await newWire(
    { socket: `${link.replace("http", "ws").replace("/t/", "/api/tables/")}/ws` },
    { name: "Ben" },
  );
  await ben.bet(5);
  expect(ben.state.seats[1].hands).toHaveLength(1);
  const back = await page.context().newPage();
  await back.goto(link);
  await expect(button(back, "Host")).toBeVisible();
  await expect(seat(back, 1)).toContainText("Ben");
});

test("a newer build is loaded between rounds, and only once", async ({ hosted, newPage }) => {
  const { table, ana } = await hosted();
  await ana.playUntil(lowHand);
  const page = await newPage();
  const link = await interceptSocket(page);
  link.rewrite = (message) => (message.type === "welcome" ? { ...message, build: "newer" } : message);
  await enterAs(page, table, ana);
  await move(page, "Stand").click();
  await expect(status(page)).toHaveText(/^You (win|lose|break even)/);
  expect(link.connections).toBe(1);
  await ana.send("skip");
  await expect.poll(() => link.connections).toBe(2);
  await button(page, "Add 25").click();
  await expect(button(page, "Bet 25")).toBeVisible();
  expect(link.connections).toBe(2);
});
