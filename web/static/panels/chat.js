import { Icon } from "../art/icon.js";
import { prefs } from "../core/prefs.js";
import { t, time } from "../i18n/i18n.js";
import { html, useEffect, useLayoutEffect, useRef } from "../lib/preact.js";
import { useRoom } from "../table/context.js";
import { Button, Name, submitting } from "../ui/controls.js";
import { useStore } from "../ui/hooks.js";

const REACTIONS = ["cheer", "clap", "laugh", "wow", "ouch", "luck"];
const LONGEST_LINE = 500;
/** A reader this near the end, in pixels, is following the chat. */
const FOLLOWING_PX = 40;

export default function ChatPanel() {
  const { session, view, live, me, open } = useRoom();
  const { muted } = useStore(prefs);
  const lines = view.chat.filter((line) => !muted.includes(line.player));
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));

  const box = list.current;
  const following =
    !box || box.scrollHeight - box.scrollTop - box.clientHeight < FOLLOWING_PX || lines.at(-1)?.player === me;
  useLayoutEffect(() => {
    if (following) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [lines.at(-1)]);
  useEffect(() => {
    if (matchMedia("(pointer: fine)").matches) field.current?.focus();
  }, []);

  const send = submitting(async ({ text }, form) => {
    if (!text.trim()) return;
    form.reset();
    const sent = await session.send({ type: "chat", text });
    if (!sent && field.current) field.current.value ||= text;
  });
  /** @param {string} reaction */
  function react(reaction) {
    session.send({ type: "react", reaction });
    // Where the panel covers the table, it would hide the reaction too.
    if (!list.current?.closest(".wide")) open("");
  }

  return html`<div ref=${list} class="chat-lines" tabindex="0" role="group" aria-label=${t("chat.lines")}>
      ${lines.length === 0 && html`<p class="muted">${t("chat.empty")}</p>`}
      ${lines.map(
        (line) => html`<div class="chat-line ${line.player === me ? "own" : ""}">
          <${Name} player=${live.players?.[line.player] ?? { name: line.name }} /><time>${time(line.at)}</time>
          <p dir="auto">${line.text}</p>
        </div>`,
      )}
    </div>
    <div class="reactions" role="group" aria-label=${t("chat.reactions")}>
      ${REACTIONS.map(
        (name) => html`<${Button} class="button small" onClick=${() => react(name)}>
        <${Icon} name=${name} />${t(`reaction.${name}`)}<//>`,
      )}
    </div>
    <form class="inline" onSubmit=${send}>
      <input ref=${field} name="text" dir="auto" autocomplete="off" enterkeyhint="send" maxlength=${LONGEST_LINE}
        aria-label=${t("chat.message")} placeholder=${t("chat.message")} />
      <button type="submit" class="button">${t("chat.send")}</button>
    </form>`;
}
