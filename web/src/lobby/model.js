// The room as the menus see it, and what they can ask of it. See game/view/src/lobby.rs.

import { signal } from "../signal.js";

export const SEATS = 8;
const REFRESH_MS = 100;

/** @typedef {"easy" | "medium" | "hard" | "dummy" | { drill: string }} BotKind */
/** @typedef {{ mode: "rounds" | "brawl", rounds_to_win: number, pit: boolean }} MatchSettings */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {BotKind | null} bot
 * @property {boolean} you
 * @property {boolean} host
 * @property {boolean} in_charge The host, or where a server hosts, the player connected longest.
 * @property {boolean} connected
 * @property {boolean} silent Connected, but nothing has come from them for a moment.
 * @property {boolean} relayed
 * @property {number | null} ping_ms
 * @property {boolean} ready
 * @property {number} wins This match's rounds or kills.
 * @property {number} matches_won The evening's score.
 */

/**
 * @typedef {object} LobbyView
 * @property {"sparring" | "match" | "waiting" | "results"} phase
 * @property {number} match_number
 * @property {number | null} winner The winner's seat, in "results".
 * @property {number | null} start_in_s Runs while enough players, but not all, are ready.
 * @property {MatchSettings} settings
 * @property {boolean} tuned Whether the debug menu has changed the rules.
 * @property {{ loss: boolean, missing_ticks: boolean, too_slow: boolean }} warnings
 * @property {boolean} in_charge Whether this player is in charge, and so may change the settings.
 * @property {boolean} dedicated Whether a server hosts, rather than a player.
 * @property {Player[]} players
 */

/** @typedef {{ colour_name: string, crest_name: string, css: string, icon: string }} Look */
/** @typedef {ReturnType<typeof createLobby>} Lobby */

/**
 * @param {import("../game.js").Game} game
 * @param {(reason: string) => void} onRefusal
 */
export function createLobby(game, onRefusal) {
  const view = signal(/** @type {LobbyView} */ (game.call("lobby.view")));
  setInterval(() => {
    const next = game.call("lobby.view");
    if (next && JSON.stringify(next) !== JSON.stringify(view.get())) view.set(next);
  }, REFRESH_MS);

  /** @type {(topic: string, value: unknown) => void} */
  function order(topic, value) {
    const refusal = game.call(topic, value);
    if (refusal) onRefusal(refusal);
  }
  return {
    view,
    /** @type {Look[]} */
    looks: game.call("looks"),
    /** @param {unknown} command A `Command` of the rules. */
    command: (command) => order("lobby.command", command),
    /** @param {BotKind} kind */
    addBot: (kind) => order("lobby.add_bot", kind),
    /** @param {number} seat */
    removeBot: (seat) => order("lobby.remove_bot", seat),
    /** @type {(seat: number, kind: BotKind) => void} */
    changeBot(seat, kind) {
      if (view.get().in_charge) return order("lobby.command", { set_bot: { seat, kind } });
      order("lobby.remove_bot", seat);
      order("lobby.add_bot", kind);
    },
    /** @type {(text: string) => { size: number, path: string } | null} */
    qrCode: (text) => game.call("lobby.qr_code", text),
  };
}

/** @param {LobbyView} view */
export const me = (view) => view.players.find((player) => player.you);

/** @param {LobbyView} view */
export const present = (view) => view.players.filter((player) => player.connected);

/** @param {LobbyView} view */
export const people = (view) => present(view).filter((player) => !player.bot);

/** @param {LobbyView} view */
export const inMatch = (view) => view.phase === "match" || view.phase === "waiting";

/**
 * Anyone may bring or send away a bot between matches, since whoever is in charge may be idle.
 * @param {LobbyView} view
 */
export const mayEditBots = (view) => view.in_charge || (!!me(view) && !inMatch(view));

/** @param {Player} player */
export const isDummy = ({ bot }) => bot === "dummy" || (typeof bot === "object" && bot !== null);

/**
 * Whether there is nobody to fight. A training dummy is nobody.
 * @param {LobbyView} view
 */
export const isAlone = (view) => present(view).every((player) => player.you || isDummy(player));
