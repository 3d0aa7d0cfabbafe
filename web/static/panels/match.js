import { clamp } from "../core/amounts.js";
import { enoughForMatch, startMatch } from "../game/match.js";
import { t } from "../i18n/i18n.js";
import { everyRounds } from "../i18n/match.js";
import { html, useState } from "../lib/preact.js";
import { NumberField } from "../options/number-field.js";
import { useRoom } from "../table/context.js";
import { Select, submitting } from "../ui/controls.js";

const USUAL_ROUNDS = 10;
const MOST_ROUNDS = 200;
const MOST_CHIPS = 1_000_000_000;
/** In rounds; 0 is never. */
const INTERVALS = [0, 1, 2, 3, 4, 5, 10, 20];

/** Every so many rounds, short of the last. @param {number} interval @param {number} rounds */
const multiplesOf = (interval, rounds) =>
  Array.from({ length: interval && Math.floor((rounds - 1) / interval) }, (_, index) => (index + 1) * interval);

/** The host's form for a new match, which starts from the last one's terms. */
export default function MatchPanel() {
  const { session, live, result, open } = useRoom();
  const { min_bet: least, starting_chips } = (live.pending ?? live).settings;
  const [form, setForm] = useState({
    rounds: result?.terms.rounds ?? USUAL_ROUNDS,
    chips: result?.terms.chips ?? starting_chips,
    drops: result?.terms.drop_after?.[0] ?? 0,
    raises: result?.terms.raise_every ?? 0,
  });
  const { rounds, chips } = form;
  const intervals = INTERVALS.filter((count) => count < rounds);
  /** @param {"drops" | "raises"} key */
  const interval = (key) => (intervals.includes(form[key]) ? form[key] : 0);
  const enough = enoughForMatch(live);

  const start = submitting(async () => {
    const terms = {
      rounds,
      chips,
      drop_after: multiplesOf(interval("drops"), rounds),
      raise_every: interval("raises"),
    };
    if (enough && (await session.send(startMatch(live, terms)))) open("");
  });
  /** @param {"rounds" | "chips"} key @param {number} from @param {number} to */
  const amountField = (key, from, to) => html`<${NumberField} label=${t(`match.${key}`)} value=${form[key]}
    onChange=${(/** @type {number} */ value) => setForm({ ...form, [key]: clamp(Math.round(value), from, to) })} />`;
  /** @param {"drops" | "raises"} key */
  const intervalField = (key) => html`<${Select} label=${t(`match.${key}`)} value=${String(interval(key))}
    options=${intervals.map((count) => ({ value: String(count), text: everyRounds(count) }))}
    onChange=${(/** @type {string} */ count) => setForm({ ...form, [key]: Number(count) })} />`;

  return html`<form class="configure" onSubmit=${start}>
    ${!enough && html`<p class="callout">${t("match.tooFew")}</p>`}
    <div class="buttons">${amountField("rounds", 1, MOST_ROUNDS)}${amountField("chips", least, MOST_CHIPS)}</div>
    ${intervalField("drops")}
    ${intervalField("raises")}
    <p class="muted">${t("match.about")}</p>
    <div class="apply">
      <button type="submit" class="button primary" aria-disabled=${!enough}>${t("match.start")}</button>
    </div>
  </form>`;
}
