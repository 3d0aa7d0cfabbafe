import { Sprite } from "./art/sprite.js";
import { prefs } from "./core/prefs.js";
import { TablePage } from "./entry/table-page.js";
import { Home } from "./home/home.js";
import { language, loadLanguage } from "./i18n/i18n.js";
import { html, render } from "./lib/preact.js";
import { currentTableId } from "./paths.js";
import { useStore } from "./ui/hooks.js";

function App() {
  useStore(language);
  const { fourColours } = useStore(prefs);
  const id = currentTableId();
  return html`<div class=${fourColours ? "app four-colours" : "app"}>
    <${Sprite} />
    ${id ? html`<${TablePage} id=${id} />` : html`<${Home} />`}
  </div>`;
}

language.subscribe(({ code }) => {
  document.documentElement.lang = code;
});
await loadLanguage(prefs.get().language, navigator.languages);
render(html`<${App} />`, document.body);
