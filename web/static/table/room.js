import { load, save } from "../core/storage.js";
import { Dock } from "../dock/dock.js";
import { createFeedback } from "../feedback/feedback.js";
import { createBetting } from "../game/betting.js";
import { runningMatch } from "../game/match.js";
import { decisionOf, seatsOf, spotlitSeat } from "../game/select.js";
import { t } from "../i18n/i18n.js";
import { html, useEffect, useRef, useState } from "../lib/preact.js";
import { Panel } from "../panels/panel.js";
import { build } from "../paths.js";
import { classes } from "../ui/controls.js";
import { useMedia, useStore } from "../ui/hooks.js";
import { useKeys } from "../ui/keys.js";
import { Context } from "./context.js";
import { Notices } from "./notices.js";
import { Spotlight } from "./spotlight.js";
import { Standings } from "./standings.js";
import { Table } from "./table.js";
import { Toolbar } from "./toolbar.js";

/** @import { Match, State } from "../core/types.js" */
/** @import { Frame } from "../game/frames.js" */

/**
 * Loads the server's newer page between rounds.
 * @param {string | undefined} served
 * @param {boolean} quiet
 */
function useUpgrade(served, quiet) {
  useEffect(() => {
    // A cache may keep giving the old page, so each upgrade is tried once.
    const upgrade = `${build} ${served}`;
    if (!served || served === build || !quiet || load("upgrade", "") === upgrade) return;
    save("upgrade", upgrade);
    location.reload();
  }, [served, quiet]);
}

/**
 * The last match's result, which the state forgets at the next deal, while some are still reading it.
 * @param {State} shown
 */
function useResult(shown) {
  const result = useRef(/** @type {Match | undefined} */ (undefined));
  if (shown.match) result.current = shown.match.ended ? shown.match : undefined;
  return result.current;
}

/**
 * A joined table: the felt, the controls and the panels.
 * @param {{session: import("../game/session.js").Session, live: State, frame: Frame}} props
 */
export function Room({ session, live, frame }) {
  const view = session.view.get();
  const { me } = view;
  const shown = frame.state;
  const [betting] = useState(() => createBetting(session));
  const [feedback] = useState(() => createFeedback(session));
  const [panel, setPanel] = useState({ name: "", player: "" });
  useStore(betting.draft);

  const wide = useMedia("(min-width: 960px) and (min-height: 600px) and (min-aspect-ratio: 11/10)");
  const sideways = useMedia("(min-width: 560px) and (min-aspect-ratio: 13/10)");
  const layout = wide ? "wide" : sideways ? "sideways" : "upright";
  const deciding = Boolean(decisionOf(live, me));
  const dealtIn = deciding || seatsOf(shown, me).some((seat) => shown.seats?.[seat].hands?.length);
  const covering = Boolean(panel.name) && (!wide || panel.name === "podium");
  const match = runningMatch(shown);
  const result = useResult(shown);

  const spotlit = useRef(/** @type {number | undefined} */ (undefined));
  spotlit.current = spotlitSeat(shown, me, shown.phase === "betting" ? betting.seat() : spotlit.current);

  /** @param {string} name */
  const open = (name, player = "") => setPanel({ name, player });
  useKeys({ "?": () => open(panel.name === "keys" ? "" : "keys"), t: () => open("chat") });
  useEffect(() => {
    if (result) open("podium");
  }, [result?.number]);
  useEffect(() => {
    if (panel.name === "podium" && (dealtIn || !result)) open("");
  }, [dealtIn, !result]);
  useUpgrade(view.build, shown.phase === "betting" && live.phase === "betting");
  useEffect(() => {
    const title = live.settings.name || t("app.name");
    document.title = deciding ? `● ${t("status.yourTurn")} · ${title}` : title;
  });

  const flags = { "with-panel": panel.name, deciding, "dealt-in": dealtIn, sweeping: frame.sweeping };
  return html`<${Context.Provider} value=${{ session, betting, view, me, live, shown, frame, result, open }}>
    <div class="room ${layout} ${classes(flags)}">
      <${Toolbar} panel=${panel.name} />
      <main>
        ${match && html`<${Standings} match=${match} />`}
        <${Panel} name=${panel.name} player=${panel.player} />
        <${Table} wide=${wide} spotlit=${wide ? undefined : spotlit.current} covered=${covering} />
        ${
          !wide &&
          html`<${Spotlight} seat=${spotlit.current} withDealer=${covering}
          covered=${covering && !sideways && !dealtIn} />`
        }
        <${Dock} />
        <${Notices} feedback=${feedback} />
      </main>
    </div>
  <//>`;
}
