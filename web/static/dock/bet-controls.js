import { Chip } from "../art/chip.js";
import { Icon } from "../art/icon.js";
import { clamp } from "../core/amounts.js";
import { play } from "../feedback/sound.js";
import { bettingSeats, mostFor } from "../game/betting.js";
import { rackFor } from "../game/chips.js";
import { number, short, t } from "../i18n/i18n.js";
import { html, useRef } from "../lib/preact.js";
import { useRoom } from "../table/context.js";
import { Button } from "../ui/controls.js";
import { useStore } from "../ui/hooks.js";
import { useKeys } from "../ui/keys.js";

/** @import { FieldEvent } from "../ui/controls.js" */

export function BetControls() {
  const { live, me, betting } = useRoom();
  const { text, steps, last, auto } = useStore(betting.draft);
  const row = useRef(/** @type {HTMLElement | null} */ (null));
  const seat = betting.seat();
  const seats = bettingSeats(live, me);
  const least = live.settings.min_bet;
  const most = mostFor(live, me, seat);
  const placed = live.seats?.[seat]?.bet ?? 0;
  const drafted = betting.amount() ?? 0;
  // With nothing chosen, one tap bets the same as last time.
  const amount = text ? drafted : placed || clamp(last[seat] ?? least, least, Math.max(least, most));
  const valid = Number.isInteger(amount) && amount >= least && amount <= most;
  const ready = valid && amount !== placed;
  const rack = rackFor(least, live.settings.max_bet);

  /** @param {number} total */
  const draft = (total) => {
    play("chip");
    betting.setAmount(total);
  };
  /** @param {number} value */
  const add = (value) => draft(Math.floor(drafted) + value);
  const place = () => ready && betting.place(seat, amount);
  const clear = () => (text ? betting.setAmount(0) : placed && betting.place(seat, 0));
  const repeat = () => last[seat] && draft(last[seat]);
  const double = () => draft(Math.floor(amount) * 2);
  /** After a shortcut, Enter must bet, and not press whatever had the focus. @param {() => void} action */
  const thenBet = (action) => () => {
    action();
    row.current?.querySelector("button")?.focus();
  };
  useKeys({
    ...Object.fromEntries(rack.map((value, index) => [index + 1, thenBet(() => add(value))])),
    enter: place,
    backspace: betting.undo,
    0: clear,
    b: thenBet(repeat),
    x: thenBet(double),
    a: betting.toggleAuto,
  });

  /** @param {string} name @param {string} icon @param {() => void} onClick @param {object} state */
  const tool = (name, icon, onClick, state) =>
    html`<${Button} class="button small" onClick=${onClick} title=${t(`bet.${name}.long`)} ...${state}>
      <${Icon} name=${icon} />${t(`bet.${name}`)}<//>`;
  const label = !valid
    ? t("bet.range", { least: short(least), most: short(Math.max(least, most)) })
    : t(ready ? "bet.place" : "bet.placed", { amount: short(amount) });
  const nextSeat = () => betting.draft.set({ chosenSeat: seats[(seats.indexOf(seat) + 1) % seats.length] });

  return html`<div class="controls betting">
    <div class="row rack">
      ${rack.map(
        (value) =>
          html`<${Button} class="chip-button" off=${drafted >= most || value > most} onClick=${() => add(value)}
            aria-label=${t("bet.add", { amount: value })}><${Chip} value=${value} /><//>`,
      )}
      <input class="amount" inputmode="numeric" enterkeyhint="done" autocomplete="off" aria-label=${t("bet.amount")}
        aria-invalid=${Boolean(text) && !valid}
        placeholder=${number(amount)} value=${text}
          onInput=${(/** @type {FieldEvent} */ event) => betting.draft.set({ text: event.currentTarget.value })}
        onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && place()} />
      ${
        seats.length > 1 &&
        html`<${Button} class="button small" onClick=${nextSeat}
        title=${t("bet.nextSeat")}>${t("bet.seat")} <b>${seat}</b><//>`
      }
    </div>
    <div class="row">
      ${tool("undo", "undo", betting.undo, { off: !steps.length })}
      ${tool("clear", "close", clear, { off: !text && !placed })}
      ${tool("repeat", "repeat", repeat, { off: !last[seat] })}
      ${tool("double", "twice", double, { off: amount >= most || !amount })}
      ${tool("auto", "auto", betting.toggleAuto, { "aria-pressed": auto })}
      <div class="confirm" ref=${row}><${Button} class="button primary" off=${!ready}
        onClick=${place}>${label}<//></div>
    </div>
  </div>`;
}
