// Quick play looks in the nearest region. A player who is left alone there looks in the others too.

import { sleep } from "../sleep.js";
import { isPublicCode, readCode } from "./address.js";
import { askEach, listRegions, nearestFirst } from "./regions.js";

const LOOK_PERIOD_MS = 5000;
/** A lone player who was the one to move, and has not after this many looks, is busy with a bot. */
const LOOKS_BEFORE_GOING_ANYWAY = 3;

/**
 * Where a lone player should go, if anywhere. Of two lone players only one moves, or they would swap.
 * @param {string} own
 * @param {{ code: string | null, players: number }[]} rooms Nearest first.
 * @param {number} looks How many looks in a row have found someone, this one included.
 */
export function roomToMoveTo(own, rooms, looks) {
  const isOurMove = (/** @type {string} */ code) => code > own || looks >= LOOKS_BEFORE_GOING_ANYWAY;
  const found = rooms.find(({ code, players }) => code && code !== own && (players > 1 || isOurMove(code)));
  return readCode(found?.code ?? "");
}

/**
 * Learns the regions. In a public room it then runs until it has moved the player.
 * @param {string} own The room's code.
 * @param {() => boolean} isWaitingAlone
 * @param {(code: string) => Promise<void>} moveTo
 */
export async function widenQuickPlay(own, isWaitingAlone, moveTo) {
  if ((await listRegions()).length === 1 || !isPublicCode(own)) return;
  /** @type {import("./regions.js").Region[] | undefined} */
  let regions;
  for (let looks = 0, wasAlone = true; ; wasAlone = isWaitingAlone()) {
    await sleep(LOOK_PERIOD_MS);
    const shouldLook = wasAlone && isWaitingAlone();
    const rooms = shouldLook ? await askEach((regions ??= await nearestFirst()), "api/quick-play") : [];
    looks = rooms.some(({ code }) => code && code !== own) ? looks + 1 : 0;
    const next = roomToMoveTo(own, rooms, looks);
    if (next && isWaitingAlone()) return moveTo(next);
  }
}
