// A replay's times and title, as text. Ticks count from the replay's start.

import { quoted } from "../lobby/model.js";
import { titled } from "../lobby/wording.js";

export const TICKS_PER_SECOND = 60;

/** @param {number} ticks */
export function clock(ticks) {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A length, such as "6.5 s". @param {number} ticks */
export const seconds = (ticks) => `${Number((ticks / TICKS_PER_SECOND).toFixed(1))} s`;

/** @type {Record<Bridge.HighlightKind, string>} */
export const HIGHLIGHT_NAMES = {
  kill: "Kill",
  counter: "Counter",
  long_shot: "Long shot",
  killing_counter: "Killing counter",
  comeback: "Comeback",
  double_kill: "Double kill",
  triple_kill: "Killing spree",
  final_blow: "Final blow",
};

/** @param {Bridge.MatchSummary} summary */
export function title({ players, setup }) {
  if (setup?.teams.length) return versus(setup);
  return players.length === 2 ? players.join(" v ") : players.join(", ") || "An empty tower";
}

/** @param {Bridge.MatchSetup} setup */
const versus = ({ teams }) => teams.map((names) => names.map(quoted).join(" & ")).join(" v ");

/**
 * The arena, the mode, and the variant unless it is the usual one.
 * @param {Bridge.MatchSetup} setup
 */
export function describeSetup({ site, shuffle, mode, variant }) {
  const parts = [shuffle ? "all arenas" : site, mode, variant !== "classic" && variant];
  return parts.flatMap((part) => (part ? titled(part) : [])).join(" · ");
}

/**
 * The same for one moment of a replay, with the teams.
 * @param {Bridge.MatchSetup} setup
 */
export function caption(setup) {
  return [describeSetup({ ...setup, shuffle: false }), versus(setup)].filter(Boolean).join(" · ");
}

/** @param {Bridge.MatchSummary} summary */
export function result({ winner, finished, setup }) {
  if (!winner) return finished ? "No winner" : "Unfinished";
  const hasAllies = setup?.teams.some((names) => names.length > 1 && names.includes(winner));
  return `${quoted(winner)}${hasAllies ? "'s team" : ""} won`;
}
