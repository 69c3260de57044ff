// What the player has agreed to in this room. It lasts through a reload, and ends with the tab or the room.

import { isPublicCode } from "../connect/address.js";
import { createSettings } from "../settings.js";
import { signal } from "../signal.js";
import { tabStore } from "../storage.js";

/** @typedef {ReturnType<typeof createConsent>} Consent */

/** @param {import("../services.js").Services} services */
export function createConsent({ room }) {
  const { define } = createSettings(tabStore);

  /** A switch that is stored as the code of the room in which it is on. */
  function inThisRoom(/** @type {string} */ key) {
    const code = define(key, /** @type {string} */ (""));
    const isOn = signal(code.get() === room.get()?.code);
    const keep = () => code.set((isOn.get() && room.get()?.code) || "");
    isOn.watch(keep);
    room.watch(keep);
    return isOn;
  }

  const [microphone, hearsStrangers] = ["talk.microphone_in", "talk.hears_strangers_in"].map(inThisRoom);
  const [isPublic, mayHear] = [signal(false), signal(false)];
  const update = () => {
    isPublic.set(Boolean(room.get()?.isPublic || isPublicCode(room.get()?.code ?? "")));
    mayHear.set(!isPublic.get() || hearsStrangers.get());
  };
  room.watch(update);
  hearsStrangers.watch(update);
  return { microphone, hearsStrangers, isPublic, mayHear };
}
