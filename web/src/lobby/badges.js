// The small pictures that tell fighters and teams apart, by shape as well as by colour.

import { h } from "../ui/dom.js";
import { drawing, icon } from "../ui/icons.js";

/** @typedef {import("./model.js").Lobby} Lobby */

/** @type {(kind: string, label: string, colour: string, shape: Node) => HTMLElement} */
function badge(kind, label, colour, shape) {
  const element = h("span", { class: kind, role: "img", "aria-label": label, title: label }, shape);
  element.style.setProperty("--colour", colour);
  return element;
}

/** @type {(lobby: Lobby, look: Bridge.Look) => HTMLElement} */
function crest({ choices: { looks } }, { helmet, colour }) {
  const label = `${looks[colour].colour_name} ${looks[helmet].crest_name}`;
  return badge("crest", label, looks[colour].css, drawing(looks[helmet].icon, "0 0 48 48", "crest-shape"));
}

/** @type {(lobby: Lobby, team: Bridge.Team) => HTMLElement} */
export function emblem({ choices: { teams } }, team) {
  const { name, css, icon: path } = teams.find((it) => it.team === team) ?? teams[0];
  return badge("emblem", `${name} team`, css, drawing(path, "0 0 24 24", "crest-shape"));
}

/**
 * The crest, with the team's emblem at its foot and the leader's crown on top.
 * @type {(lobby: Lobby, player: Pick<Bridge.PlayerView, "look" | "team" | "crowned">) => HTMLElement}
 */
export function portrait(lobby, { look, team, crowned }) {
  const crown = crowned && h("span", { class: "crown", role: "img", "aria-label": "Leader", title: "Leader" }, icon("crown"));
  return h("span", { class: "portrait" }, crest(lobby, look), team && emblem(lobby, team), crown);
}
