// What the page gives to each feature's `install(game, services)`.

import { installWakeLock } from "./device/screen.js";
import { defineName } from "./names.js";
import { defineSaved } from "./saved.js";
import { createSettings, followOtherTabs } from "./settings.js";
import { signal } from "./signal.js";
import { deviceStore } from "./storage.js";
import { createFailures } from "./ui/failure.js";
import { routeKeys } from "./ui/keys.js";
import { createMenus } from "./ui/menus.js";
import { createPanel } from "./ui/panel.js";
import { createRegions } from "./ui/regions.js";
import { createToasts } from "./ui/toasts.js";

/**
 * @template T
 * @typedef {import("./signal.js").Signal<T>} Signal
 */

/**
 * The room that this tab is in, and the ways into another. The promises reject with an `Error`
 * whose message is a sentence for the player.
 * @typedef {object} Room
 * @property {string | null} code `null` until there is one.
 * @property {string | null} link The invite link.
 * @property {"connecting" | "online" | "offline"} service Whether friends can reach the room now.
 * @property {boolean} [isPublic]
 * @property {boolean} [foundEmpty] A link led here, and nobody else has been here since.
 * @property {(typed: string, evenIfEmpty?: boolean) => Promise<void>} join Takes a code or link as a
 *   person gives it. An empty room's error has the `cause` "empty".
 * @property {() => Promise<void>} create Leaves for a fresh private room.
 * @property {() => Promise<void>} quickPlay
 */

/** @typedef {ReturnType<typeof createServices>} Services */

/** @param {URLSearchParams} query */
export function createServices(query) {
  const settings = createSettings(deviceStore);
  const saved = defineSaved(settings);
  createRegions();
  routeKeys();
  const { toast, announce, stack } = createToasts();
  const menus = createMenus(stack);
  followOtherTabs(settings);
  return {
    /** The page's query switches. */
    query,
    /** False with `render=off`, where the game runs without a picture. */
    draws: query.get("render") !== "off",
    settings,
    /** Each of the `settings`, by name. */
    saved,
    /** The player's name in this tab. */
    name: defineName(saved.name, query.get("name")),
    /** The `motion` setting, with "system" resolved. */
    reducedMotion: followMotion(saved.motion),
    /** Set by connect/, with a new object on every change. */
    room: signal(/** @type {Room | null} */ (null)),
    /** Set by controls/: what the player last touched, and what its shortcuts are called. */
    device: signal(/** @type {Bridge.DeviceInUse} */ ({ kind: guessDevice(), ready: null, menu: null })),
    /** Keeps the screen on for a few more minutes. */
    stayAwake: installWakeLock(),
    toast,
    announce,
    ...createFailures(menus),
    panel: createPanel(menus),
    menus,
  };
}

/** @returns {Bridge.Device} */
function guessDevice() {
  return matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
}

/** @param {Signal<"system" | "reduced" | "full">} motion */
function followMotion(motion) {
  const system = matchMedia("(prefers-reduced-motion: reduce)");
  const reduced = signal(false);
  const update = () =>
    reduced.set(motion.get() === "system" ? system.matches : motion.get() === "reduced");
  system.addEventListener("change", update);
  motion.watch(update);
  reduced.watch((value) => document.documentElement.classList.toggle("reduced-motion", value));
  return reduced;
}
