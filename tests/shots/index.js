// Renders the fixed scenes: `node tests/shots/index.js DIR [NAME...]`, as `cargo xtask shots` does.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import { launchChromium, startServer } from "../browser/support/index.js";
import { Studio } from "../browser/support/studio.js";
import { SCREEN, film } from "./film.js";
import { SCENES } from "./scenes.js";
import { CELL, sheets } from "./sheets.js";

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 1.5, hasTouch: true, isMobile: true };

const [folder, ...wanted] = process.argv.slice(2);
const isWanted = (name) => wanted.length === 0 || wanted.includes(name);
const endings = [];
const run = { after: (ending) => endings.push(ending) };

function save(name, png) {
  const file = path.join(folder, `${name}.png`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, png);
  console.log(file);
}

try {
  const { url } = await startServer(run);
  const browser = await launchChromium(run);
  const query = { quality: process.env.MOONSPIRE_QUALITY ?? "high" };
  for (const screen of [DESKTOP, PHONE]) {
    const names = Object.keys(SCENES).filter((name) => isWanted(name) && (name === "phone") === (screen === PHONE));
    if (names.length === 0) continue;
    const studio = await Studio.open(browser, url, query, screen);
    for (const name of names) {
      await SCENES[name](studio);
      save(name, await studio.picture());
    }
    await studio.player.page.close();
  }
  if (wanted.includes("film")) {
    let frame = 0;
    for await (const png of film(await Studio.open(browser, url, query, { viewport: SCREEN }))) {
      save(`film/${String(frame++).padStart(3, "0")}`, png);
    }
  }
  const others = wanted.filter((name) => !(name in SCENES) && name !== "film");
  if (wanted.length === 0 || others.length > 0) {
    const all = new Map(await sheets(await Studio.open(browser, url, query, { viewport: CELL })));
    for (const name of wanted.length === 0 ? all.keys() : others) {
      if (!all.has(name)) throw new Error(`"${name}" is none of: ${[...Object.keys(SCENES), ...all.keys()].join(", ")}`);
      save(`sheets/${name}`, await all.get(name)());
    }
  }
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
} finally {
  for (const ending of endings) await ending();
}
