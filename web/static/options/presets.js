import { Icon } from "../art/icon.js";
import { t } from "../i18n/i18n.js";
import { html } from "../lib/preact.js";

/** @import { Catalogue, Config } from "../core/types.js" */

/** @param {{catalogue: Catalogue, config: Config, onChange: (config: Config) => void}} props */
export function Presets({ catalogue, config, onChange }) {
  return html`<fieldset class="presets">
    <legend><h2>${t("home.game")}</h2></legend>
    ${catalogue.presets.map(
      ({ name, rules }) => html`<label class="preset">
        <input type="radio" name="preset" checked=${name === config.preset}
          onChange=${() => onChange({ ...config, preset: name, rules })} />
        <strong>${t(`preset.${name}`)}<${Icon} name="check" /></strong>
        <span>${t(`preset.${name}.about`)}</span>
      </label>`,
    )}
  </fieldset>`;
}
