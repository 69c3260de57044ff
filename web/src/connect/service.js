// The signalling service's HTTP routes.

import { readCode } from "./address.js";

const ANSWER_WAIT_MS = 8000;

export const UNREACHABLE = "The room service cannot be reached.";

/** Beside the page, unless a static host's copy of it names another place. Ends in a slash. */
export function serviceUrl() {
  const named = document.querySelector('meta[name="moonspire-service"]')?.getAttribute("content");
  return new URL(named ? named.replace(/\/?$/, "/") : ".", location.href).href;
}

/**
 * Asks for a room's code. Rejects with a sentence for the player.
 * @param {"rooms" | "quick-play"} route
 * @returns {Promise<string>}
 */
export async function askForRoom(route) {
  let answer;
  try {
    const signal = AbortSignal.timeout(ANSWER_WAIT_MS);
    answer = await (await fetch(`${serviceUrl()}api/${route}`, { method: "POST", signal })).json();
  } catch (cause) {
    throw new Error(UNREACHABLE, { cause });
  }
  const code = typeof answer?.code === "string" && readCode(answer.code);
  if (code) return code;
  throw new Error(typeof answer?.error === "string" ? answer.error : UNREACHABLE);
}
