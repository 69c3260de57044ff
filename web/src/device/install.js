// Saving the game for offline play, and installing it as an app.

import { signal } from "../signal.js";

/** @typedef {"unavailable" | "saving" | "saved" | "failed"} OfflineState */

export const offlineState = signal(/** @type {OfflineState} */ ("unavailable"));

/** The browser's own install dialog, while it is on offer. */
export const installPrompt = signal(/** @type {(() => void) | null} */ (null));

addEventListener("beforeinstallprompt", (event) => {
  // Left alone, the browser lays a banner over the fight.
  event.preventDefault();
  installPrompt.set(() => {
    installPrompt.set(null);
    /** @type {Event & { prompt: () => void }} */ (event).prompt();
  });
});

/** Call it once the game has loaded: the worker then copies from the browser's cache. */
export async function saveForOffline() {
  try {
    if (!navigator.serviceWorker) return;
    offlineState.set("saving");
    const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    const follow = () => {
      if (registration.active) offlineState.set("saved");
      else if (worker?.state === "redundant") offlineState.set("failed");
    };
    worker?.addEventListener("statechange", follow);
    follow();
  } catch {
    offlineState.set("failed");
  }
}
