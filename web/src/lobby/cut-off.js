// Everyone else has fallen silent. From here that looks the same whether their tabs died or this
// player's network did, so the service is asked whether they are still there.

import { lookUp } from "../connect/lookup.js";
import { sleep } from "../sleep.js";

const ASK_EVERY_MS = 3000;
const CONNECTION_LOST =
  "The connection to the other players was lost. Check your network, or ask them to check theirs: " +
  "the game reconnects by itself, and seats and scores are kept.";

/**
 * Warns of the lost connection, unless and until the service says that the others have gone.
 * @param {import("../services.js").Services} services
 * @param {() => void} onGone
 * @param {AbortSignal} until Aborts when someone is back.
 */
export async function warnWhileCutOff({ room, toast }, onGone, until) {
  /** @type {(() => void) | undefined} */
  let close;
  until.addEventListener("abort", () => close?.());
  while (!until.aborted) {
    const found = await lookUp(room.get()?.code ?? "");
    if (until.aborted) return;
    if (found?.members === 1 && room.get()?.service === "online") {
      close?.();
      return onGone();
    }
    close ??= toast(CONNECTION_LOST, { id: "lost", kind: "warning", sticky: true });
    await sleep(ASK_EVERY_MS);
  }
}
