// Renders the fixed scenes: `node tests/shots/index.js DIR [NAME...]`, as `cargo xtask shots` does.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import { launchChromium, startServer } from "../browser/support/index.js";
import { Studio } from "../browser/support/studio.js";
import { SCREEN, film } from "./film.js";
import { SCENES } from "./scenes.js";
import { CELL, sheets } from "./sheets.js";

const DESKTOP = { width: 1280, height: 720 };
const PHONE = { width: 844, height: 390 };

const [folder, ...wanted] = process.argv.slice(2);
const endings = [];
const run = { after: (ending) => endings.push(ending) };

function save(name, png) {
  const file = path.join(folder, `${name}.png`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, png);
  console.log(file);
}

/** By name: the size of screen that each needs, and a function that saves its pictures. */
async function catalogue(studio) {
  const jobs = new Map();
  for (const [name, stage] of Object.entries(SCENES)) {
    const shoot = async () => {
      await stage(studio);
      save(name, await studio.picture());
    };
    jobs.set(name, [name === "phone" ? PHONE : DESKTOP, shoot]);
  }
  for (const [name, render] of await sheets(studio)) {
    jobs.set(name, [CELL, async () => save(`sheets/${name}`, await render())]);
  }
  const shootFilm = async () => {
    let frame = 0;
    for await (const png of film(studio)) save(`film/${String(frame++).padStart(3, "0")}`, png);
  };
  return jobs.set("film", [SCREEN, shootFilm]);
}

try {
  const { url } = await startServer(run);
  const query = { quality: process.env.MOONSPIRE_QUALITY ?? "high" };
  const studio = await Studio.open(await launchChromium(run), url, query, { viewport: CELL });
  const jobs = await catalogue(studio);
  const all = [...jobs.keys()];
  const unknown = wanted.find((name) => !jobs.has(name));
  if (unknown) throw new Error(`"${unknown}" is none of: ${all.join(", ")}`);
  for (const name of wanted.length > 0 ? wanted : all.filter((name) => name !== "film")) {
    const [screen, shoot] = jobs.get(name);
    await studio.resize(screen);
    await shoot();
  }
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
} finally {
  for (const ending of endings) await ending();
}
