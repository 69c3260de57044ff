// What game/view/src/viewer/ answers with. Ticks count from the replay's start.

/**
 * @typedef {object} Summary
 * @property {number} ticks
 * @property {string[]} players
 * @property {string | null} winner
 * @property {boolean} finished
 */

/**
 * @typedef {object} Recording
 * @property {string} id The same for every version of one match's recording.
 * @property {string} file Base64url.
 * @property {Summary} summary
 */

/**
 * @typedef {object} Status
 * @property {number} tick
 * @property {number} ticks
 * @property {boolean} playing
 * @property {number} speed
 * @property {{ seat: number, name: string, css: string }[]} fighters Those on the tower now.
 * @property {number | null} taken_over The seat that the player controls.
 * @property {number} surveyed_ticks How far the marks and statistics reach so far.
 */

/**
 * @typedef {object} Report
 * @property {{ tick: number, kind: "round" | "hit" | "clash" | "death" | "gap", text: string }[]} marks
 * @property {({ name: string, css: string } & Record<string, any>)[]} fighters
 */

export const TICKS_PER_SECOND = 60;

/** @param {number} ticks */
export function clock(ticks) {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Summary} summary */
export function title({ players }) {
  return players.length === 2 ? players.join(" v ") : players.join(", ") || "An empty tower";
}
