// The companions who play on this device, and what each of them holds. They last as long as the tab.

import { createLobby, quoted } from "../lobby/model.js";
import { cleanName, randomName } from "../names.js";
import { signal } from "../signal.js";
import { isRecord, tabStore, versioned } from "../storage.js";

const FORMAT = { key: "moonspire.couch", version: 1, field: "companions", fits: Array.isArray };
/** The first player is 0. */
const NUMBERS = [1, 2, 3];
export const MOST_COMPANIONS = NUMBERS.length;

/** @typedef {{ index: number, id: string }} Pad */
/** @typedef {{ player: number, pad: Pad | null }} Companion Without a pad, they have half of the keyboard. */
/** @typedef {ReturnType<typeof createCouch>} Couch */

/**
 * Each number, each pad and the keyboard go to one companion at most.
 * @returns {Companion[]}
 */
export function storedCompanions(store = tabStore) {
  const isPad = (/** @type {unknown} */ pad) => isRecord(pad) && Number.isInteger(pad.index) && typeof pad.id === "string";
  /** @type {Companion[]} */
  const stored = (versioned(store, FORMAT).read() ?? []).filter(
    (it) => isRecord(it) && NUMBERS.includes(it.player) && (it.pad === null || isPad(it.pad)),
  );
  return stored.filter((it) => it === stored.find(({ player, pad }) => player === it.player || pad?.index === it.pad?.index));
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("../services.js").Services} services
 */
export function createCouch(game, { saved: { companionNames }, toast }) {
  const companions = signal(storedCompanions());
  const { view, commandFor } = createLobby(game, toast);

  /** @param {number} player */
  const seated = (player) => view.get().players.find(({ local }) => local === player);
  /** @type {(player: number, command: Bridge.Command) => void} */
  function send(player, command) {
    const seat = seated(player)?.seat;
    if (seat !== undefined) commandFor(seat, command);
  }

  /** @type {(player: number, name: string) => void} */
  const keepName = (player, name) =>
    companionNames.set(NUMBERS.map((number) => (number === player ? name : (companionNames.get()[number - 1] ?? ""))));
  /** @param {number} player */
  const nameOf = (player) => cleanName(companionNames.get()[player - 1] || (seated(player)?.name ?? ""));

  companions.watch((all) => {
    versioned(tabStore, FORMAT).write(all);
    for (const player of NUMBERS) {
      const companion = all.find((it) => it.player === player);
      const name = companion && (nameOf(player) || randomName());
      if (name) keepName(player, name);
      game.call("couch.set", { player, name: name ?? null, pad: companion?.pad?.id ?? null });
    }
  });
  /** @type {(player: number, companion?: Companion) => void} */
  const replace = (player, companion) =>
    companions.set(NUMBERS.flatMap((it) => (it === player ? companion : companions.get().find((one) => one.player === it)) ?? []));

  /** Someone whom the room has removed gives their gamepad back to the first player. */
  function dismissRemoved() {
    for (const { player } of companions.get()) {
      if (seated(player) || !game.call("couch.removed")?.includes(player)) continue;
      toast(`${quoted(nameOf(player))} was removed from the room, and can play again once let back in.`, { kind: "warning" });
      replace(player);
    }
  }
  view.watch(dismissRemoved);

  return {
    companions,
    view,
    seated,
    nameOf,
    /** @param {Pad | null} pad Does nothing if the couch is full, or someone has it. */
    join(pad) {
      const isFree = (/** @type {number} */ number) => companions.get().every(({ player }) => player !== number);
      const player = NUMBERS.find(isFree);
      if (player && companions.get().every((it) => it.pad?.index !== pad?.index)) replace(player, { player, pad });
      dismissRemoved();
    },
    /** @param {number} player */
    leave: (player) => replace(player),
    /** @type {(player: number, pad: Pad) => void} */
    handPad: (player, pad) => replace(player, { player, pad }),
    /** @param {number} index */
    holderOf: (index) => companions.get().find(({ pad }) => pad?.index === index)?.player ?? 0,
    /** @param {number} player */
    toggleReady: (player) => send(player, { ready: !seated(player)?.ready }),
    /** @type {(player: number, typed: string) => void} */
    rename(player, typed) {
      const name = cleanName(typed);
      if (!name || name === nameOf(player)) return;
      keepName(player, name);
      companions.set([...companions.get()]);
      send(player, { rename: name });
    },
  };
}
