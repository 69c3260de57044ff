// The debug menu. It is not modal, so that the game can be played while it is open.

import { createSettings } from "../settings.js";
import { tabStore } from "../storage.js";
import { dismiss, fill, h, present } from "../ui/dom.js";
import { button } from "../ui/fields.js";
import { region } from "../ui/regions.js";
import { clockSection } from "./clock.js";
import { drawingSection } from "./drawing.js";
import { networkSection, shaperSection } from "./network.js";
import { timingSection } from "./timing.js";
import { environmentSection, rulesSection } from "./tuning.js";
import { isWatching, reloadOnRebuild } from "./watch.js";

const REFRESH_MS = 250;

/**
 * @typedef {object} Context
 * @property {import("../game.js").Game} game
 * @property {import("../services.js").Services} services
 * @property {import("../settings.js").Settings} settings The menu's own.
 */

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {(until: AbortSignal) => import("../ui/dom.js").Child[]} build Called as it unfolds.
 * @property {() => void} [refresh] Called a few times a second while it is unfolded.
 */

/**
 * @param {import("../game.js").Game} game
 * @param {import("../services.js").Services} services
 */
export function install(game, services) {
  // Kept for this tab only: a shaper forgotten here must not spoil next week's game.
  const settings = createSettings(tabStore);
  const context = { game, services, settings };
  const makers = [
    networkSection,
    shaperSection,
    clockSection,
    drawingSection,
    rulesSection,
    ...(services.draws ? [environmentSection] : []),
    timingSection,
  ];
  const sections = makers.map((make) => make(context));

  const state = settings.define("menu", /** @type {string} */ ("off"));
  if (services.query.has("debug") && state.get() === "off") state.set("open");
  const chip = button("Debug", () => state.set("open"), { icon: "bug" });
  chip.id = "debug-chip";
  services.menus.define("debug", () => state.set(state.get() === "open" ? "folded" : "open"));

  let life = new AbortController();
  state.watch((value) => {
    life.abort();
    life = new AbortController();
    if (value === "off") return;
    const element =
      value === "open" ? menu(context, sections, () => state.set("folded"), settings.reset, life.signal) : chip;
    present(element, region("tools"));
    life.signal.addEventListener("abort", () => void dismiss(element));
  });

  if (isWatching(services.query)) reloadOnRebuild(game);
}

/**
 * @param {Context} context
 * @param {Section[]} sections
 * @param {() => void} fold
 * @param {() => void} turnOff
 * @param {AbortSignal} until
 */
function menu({ settings }, sections, fold, turnOff, until) {
  return h(
    "section",
    { id: "debug", class: "card", "aria-label": "Debug" },
    h(
      "div",
      { class: "corner-head" },
      h("h2", {}, "Debug"),
      button("Reset and close", turnOff, { kind: "quiet" }),
      button("Fold the debug menu away", fold, { kind: "quiet", icon: "up", iconOnly: true }),
    ),
    h(
      "div",
      { class: "scrolls" },
      sections.map((section, index) =>
        foldable(section, settings.define(`unfolded.${section.title}`, index === 0), until),
      ),
    ),
  );
}

/**
 * @param {Section} section
 * @param {import("../signal.js").Signal<boolean>} unfolded
 * @param {AbortSignal} until
 */
function foldable({ title, build, refresh }, unfolded, until) {
  const body = h("div", { class: "debug-body" });
  const details = h("details", {}, h("summary", {}, title), body);
  details.addEventListener("toggle", () => until.aborted || unfolded.set(details.open));
  let life = new AbortController();
  until.addEventListener("abort", () => life.abort());
  unfolded.watch((open) => {
    life.abort();
    life = new AbortController();
    details.open = open;
    fill(body, open && build(life.signal));
    if (!open || !refresh) return;
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    life.signal.addEventListener("abort", () => clearInterval(timer));
  }, until);
  return details;
}
