// The viewer's choice of camera, and the free one that dragging turns.

import { byId, fill, h } from "../ui/dom.js";

const RADIANS_PER_PIXEL = 0.006;
const PITCH_RADIANS = { least: 0.05, most: 1.45 };
const DISTANCE_M = { least: 3, most: 45 };
const ZOOM_PER_NOTCH = 1.12;
/** A press that moves less than this is a tap. */
export const DRAG_PIXELS = 6;

/** @type {(value: number, range: { least: number, most: number }) => number} */
const clamp = (value, { least, most }) => Math.min(most, Math.max(least, value));

/**
 * @param {(camera: Bridge.CameraChoice) => void} choose
 * @param {() => boolean} isWatching False while the pointer is a fighter's.
 * @param {AbortSignal} until
 */
export function createCameras(choose, isWatching, until) {
  const orbit = { yaw_radians: 0, pitch_radians: 0.45, distance_m: 14 };
  const select = h("select", { "aria-label": "Camera", title: "Camera (C)" });
  let listed = "";

  /** A link may ask for a fighter who has not joined yet. */
  let wanted = "overview";

  /** @returns {Bridge.CameraChoice} */
  function current() {
    const [kind, seat] = select.value.split(":");
    if (kind === "orbit") return { orbit: { ...orbit } };
    if (kind === "follow") return { follow: Number(seat) };
    return kind === "shoulder" ? { shoulder: Number(seat) } : "overview";
  }
  const apply = () => choose(current());
  /** @param {string} value */
  function pick(value) {
    select.value = wanted = value;
    if (select.value !== value) select.selectedIndex = 0;
    apply();
  }
  function turnTo(/** @type {Partial<typeof orbit>} */ change) {
    Object.assign(orbit, change);
    orbit.pitch_radians = clamp(orbit.pitch_radians, PITCH_RADIANS);
    orbit.distance_m = clamp(orbit.distance_m, DISTANCE_M);
    pick("orbit");
  }
  select.addEventListener("change", () => pick(select.value));

  /** @type {PointerEvent | null} */
  let last = null;
  const canvas = byId("game");
  canvas.addEventListener("pointerdown", (event) => (last = event.isPrimary ? event : last), { signal: until });
  canvas.addEventListener(
    "pointermove",
    (event) => {
      if (!last || !event.isPrimary || event.buttons === 0 || !isWatching()) return;
      const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (select.value !== "orbit" && Math.hypot(x, y) < DRAG_PIXELS) return;
      last = event;
      turnTo({
        yaw_radians: orbit.yaw_radians - x * RADIANS_PER_PIXEL,
        pitch_radians: orbit.pitch_radians + y * RADIANS_PER_PIXEL,
      });
    },
    { signal: until },
  );
  canvas.addEventListener(
    "wheel",
    ({ deltaY }) => {
      if (!isWatching() || select.value !== "orbit") return;
      turnTo({ distance_m: orbit.distance_m * ZOOM_PER_NOTCH ** Math.sign(deltaY) });
    },
    { signal: until, passive: true },
  );

  return {
    element: select,
    apply,
    current,

    /** @param {Bridge.CameraChoice} camera */
    set(camera) {
      if (typeof camera === "string") pick("overview");
      else if ("orbit" in camera) turnTo(camera.orbit);
      else pick(Object.entries(camera)[0].join(":"));
    },

    /** @param {Bridge.ReplayStatus["fighters"]} fighters */
    list(fighters) {
      const choices = [
        ["overview", "Whole fight"],
        ...fighters.map(({ seat, name }) => [`shoulder:${seat}`, `As ${name} saw it`]),
        ...fighters.map(({ seat, name }) => [`follow:${seat}`, `Follow ${name}`]),
        ["orbit", "Free: drag to turn"],
      ];
      if (listed === (listed = JSON.stringify(choices))) return;
      const shown = select.value;
      fill(select, choices.map(([value, label]) => h("option", { value, selected: value === wanted }, label)));
      if (select.value !== shown) apply();
    },

    next: () => pick(select.options[(select.selectedIndex + 1) % select.length].value),
  };
}
