import { Icon } from "../art/icon.js";
import { runningMatch } from "../game/match.js";
import { signed, t } from "../i18n/i18n.js";
import { html } from "../lib/preact.js";
import { useRoom } from "../table/context.js";
import { Button } from "../ui/controls.js";
import { useKeys } from "../ui/keys.js";

/** @param {import("../core/types.js").State} state */
export const coachOffered = (state) => state.settings.coach && !runningMatch(state);

/** @param {{about: object | undefined}} props The fields that name the decision; absent when there is none. */
export function CoachButton({ about }) {
  const { session } = useRoom();
  const ask = () => about && session.send({ type: "hint", ...about });
  useKeys({ c: ask });
  return html`<${Button} class="button small coach" off=${!about} onClick=${ask} aria-keyshortcuts="C">
    <${Icon} name="hint" />${t("coach.ask")}<//>`;
}

/** What the coach expects a choice to gain. @param {{hint?: import("../core/types.js").Hint, choice: string}} props */
export function Advice({ hint, choice }) {
  if (hint?.values[choice] === undefined) return null;
  const best = hint.best === choice;
  return html`<span
    class="advice ${best ? "best" : ""}">${best && `${t("coach.best")} `}${signed(hint.values[choice])}</span>`;
}
