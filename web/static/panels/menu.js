import { api } from "../core/api.js";
import { prefs } from "../core/prefs.js";
import { t } from "../i18n/i18n.js";
import { html, useState } from "../lib/preact.js";
import { root } from "../paths.js";
import { useRoom } from "../table/context.js";
import { Button, LanguageMenu, Switch } from "../ui/controls.js";
import { useLoad, useStore } from "../ui/hooks.js";
import { SecretLink } from "./link.js";
import { Profile } from "./profile.js";

export default function MenuPanel() {
  const { session, view, open } = useRoom();
  const { sound, fourColours } = useStore(prefs);
  const [moving, setMoving] = useState(false);
  const keptDays = useLoad(() => api("server"), []).value?.keep_days;
  return html`<div>
      <${Switch} label=${t("menu.sound")} checked=${sound}
        onChange=${(/** @type {boolean} */ sound) => prefs.set({ sound })} />
      <${Switch} label=${t("menu.fourColours")} checked=${fourColours}
        onChange=${(/** @type {boolean} */ fourColours) => prefs.set({ fourColours })} />
    </div>
    <${LanguageMenu} />
    <h3>${t("say.you")}</h3>
    <${Profile} />
    <${Button} aria-expanded=${moving} onClick=${() => setMoving(!moving)}>${t("menu.move")}<//>
    ${
      moving &&
      html`<p class="callout">${t("menu.moveNote")}</p><${SecretLink} id=${session.id} fragment="token=${view.token}"
        label=${t("menu.personalLink")} />`
    }
    <div class="buttons">
      <${Button} onClick=${() => open("keys")}>${t("panel.keys")}<//>
      <a class="button" href=${root.href}>${t("entry.home")}</a>
    </div>
    ${keptDays > 0 && html`<p class="muted">${t("home.kept", { count: keptDays })}</p>`}`;
}
