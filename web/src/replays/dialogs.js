// The viewer's dialogs: statistics, moments, sharing and taking over.

import { signal } from "../signal.js";
import { h } from "../ui/dom.js";
import { button, choice, note, row, toggle } from "../ui/fields.js";
import { copyEmbed, copyLink, save } from "./files.js";
import { sharingNote } from "./sharing.js";
import { clock, HIGHLIGHT_NAMES } from "./wording.js";

/** @typedef {import("../services.js").Services} Services */

/** @type {[label: string, field: keyof Bridge.FighterTally][]} */
const STATISTICS = [
  ["Rounds won", "rounds_won"],
  ["Kills", "kills"],
  ["Deaths", "deaths"],
  ["Hits landed", "hits_landed"],
  ["Hits taken", "hits_taken"],
  ["Sweeps", "sweeps"],
  ["Leaps", "leaps"],
  ["Rolls", "rolls"],
  ["Throws", "throws"],
  ["Clashes", "clashes"],
  ["Blocks", "blocks"],
  ["Techs", "techs"],
];

/**
 * @param {Services} services
 * @param {string} heading
 * @param {(close: () => void) => import("../ui/dom.js").Child[]} build
 * @param {AbortSignal} [until]
 */
export function dialog(services, heading, build, until) {
  const close = () => menu.close();
  const head = h("header", {}, h("h3", {}, heading), button("Close", close, { kind: "quiet", icon: "close", iconOnly: true }));
  const element = h("div", { class: "card replay-dialog", role: "dialog", "aria-label": heading }, head, build(close));
  const menu = services.menus.open(element);
  until?.addEventListener("abort", close, { signal: menu.closed });
  return { element, closed: menu.closed };
}

/**
 * @param {Services} services
 * @param {Bridge.FighterTally[]} fighters
 * @param {boolean} isWhole
 */
export function showStatistics(services, fighters, isWhole) {
  const names = fighters.map(({ name, css }) => {
    const cell = h("th", { scope: "col" }, name);
    cell.style.borderColor = css;
    return cell;
  });
  const rows = STATISTICS.map(([label, field]) =>
    h("tr", {}, h("th", { scope: "row" }, label), fighters.map((fighter) => h("td", {}, fighter[field]))),
  );
  dialog(services, "Statistics", () => [
    h("div", { class: "replay-table", tabindex: 0 }, h("table", {}, h("tr", {}, h("td"), names), rows)),
    !isWhole && note("Still counting: these cover only the first part of the replay."),
  ]);
}

/**
 * @param {Services} services
 * @param {Bridge.Highlight[]} highlights
 * @param {boolean} isWhole
 * @param {{ play: (highlight: Bridge.Highlight) => void, mark: () => void }} actions
 */
export function showMoments(services, highlights, isWhole, { play, mark }) {
  dialog(services, "Moments", (close) => {
    /** @param {Bridge.Highlight} highlight */
    const entry = (highlight) =>
      h(
        "button",
        { type: "button", class: "button replay-entry", onclick: () => (close(), play(highlight)) },
        h("span", {}, HIGHLIGHT_NAMES[highlight.kind]),
        h("small", {}, `${clock(highlight.from)} · `, h("bdi", {}, highlight.text)),
      );
    return [
      h("ul", { class: "replay-list" }, highlights.map((highlight) => h("li", {}, entry(highlight)))),
      !isWhole && note("Still looking: these are from the first part of the replay."),
      isWhole && highlights.length === 0 && note("Nobody lands a counter or a kill in this replay."),
      row(button("Mark my own, around here", () => (close(), mark()))),
    ];
  });
}

/**
 * @param {import("../game.js").Game} game
 * @param {Services} services
 * @param {object} options
 * @param {Date} options.played
 * @param {import("./span.js").Span} options.span
 * @param {boolean} options.isChosen The span is the player's choice, so it is what they mean to share.
 * @param {Bridge.CameraChoice} options.camera
 * @param {() => void} options.makeClip
 */
export function showSharing(game, services, { played, span: { from, to }, isChosen, camera, makeClip }) {
  const file = game.call("replay.file") ?? "";
  const [isMoment, bare] = [signal(isChosen), signal(false)];
  const moment = () => ({ ...(isMoment.get() && { from, to }), camera, bare: bare.get() });
  dialog(services, "Share", (close) => {
    const then = (/** @type {() => unknown} */ act) => () => {
      close();
      act();
    };
    return [
      choice("Link to", isMoment, [[false, "All of it"], [true, `${clock(from)} to ${clock(to)}`]]),
      toggle("Open it without the controls", bare),
      row(
        button("Copy link", then(() => copyLink(game, services, file, moment())), { kind: "primary", icon: "copy" }),
        button("Make a clip", then(makeClip), { icon: "film" }),
      ),
      row(
        button("Save file", then(() => save(services, file, played)), { icon: "download" }),
        button("Copy embed code", then(() => copyEmbed(game, services, file, moment())), { icon: "globe" }),
      ),
      note(sharingNote()),
    ];
  });
}

/**
 * @param {Services} services
 * @param {Bridge.NamedFighter[]} fighters
 * @param {(seat: number, rivals: Bridge.Opposition) => void} takeOver
 */
export function showTakeOver(services, fighters, takeOver) {
  const rivals = signal(/** @type {Bridge.Opposition} */ ("ghosts"));
  dialog(services, "Take over", (close) => [
    choice("Against", rivals, [["ghosts", "Ghosts"], ["easy", "Easy"], ["medium", "Medium"], ["hard", "Hard"]]),
    note("Ghosts press what they pressed in the match. Bots fight back."),
    row(
      ...fighters.map(({ seat, name, css }) => {
        const pick = button(`Play as ${name}`, () => {
          close();
          takeOver(seat, rivals.get());
        });
        pick.style.borderColor = css;
        return pick;
      }),
    ),
    fighters.length === 0 && note("Nobody is standing at this moment. Go to another."),
  ]);
}
