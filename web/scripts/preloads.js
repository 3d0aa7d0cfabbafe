// Rewrites the list of preloaded modules in static/index.html, so that they load side by side
// rather than one import after another.
import { readFile, writeFile } from "node:fs/promises";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { TEXT_FILES } from "../static/i18n/i18n.js";

const folder = new URL("../static/", import.meta.url);
export const page = new URL("index.html", folder);

/** Every module that main.js imports, directly or not, and the English texts. */
export async function firstModules() {
  const modules = new Set(["main.js", ...TEXT_FILES.map((file) => `i18n/en/${file}.js`)]);
  for (const module of modules) {
    const source = await readFile(new URL(module, folder), "utf8");
    for (const [, path] of source.matchAll(/^import [^;]*? from "(.+)";/gm))
      modules.add(posix.join(posix.dirname(module), path));
  }
  modules.delete("main.js");
  return [...modules].sort();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const links = (await firstModules()).map((module) => `    <link rel="modulepreload" href="{{assets}}${module}">\n`);
  await writeFile(page, (await readFile(page, "utf8")).replace(/( *<link rel="modulepreload".*\n)+/, links.join("")));
}
