// How a link names a moment: `t=61.5,71.5&cam=follow3&controls=0`, anywhere in its fragment.

import { TICKS_PER_SECOND } from "./wording.js";

/**
 * @typedef {object} Moment
 * @property {number} [from] In ticks.
 * @property {number} [to]
 * @property {Bridge.CameraChoice} [camera]
 * @property {boolean} [bare] The viewer's controls are hidden.
 */

const NUMBER = String.raw`\d+(?:\.\d+)?`;
const TIMES = new RegExp(`[#&;]t=(${NUMBER})?(?:,(${NUMBER}))?`);
const CAMERA = new RegExp(`[#&;]cam=(?:(follow|eyes)([0-7])|orbit(-?${NUMBER}),(${NUMBER}),(${NUMBER}))`);

/** Hundredths are enough to name every tick. @param {number} value */
const rounded = (value) => Number(value.toFixed(2));

/**
 * Whatever is missing or malformed is left out, so that the replay still opens.
 * @param {string} link As a chat app may leave it: wrapped, escaped, or in a sentence.
 * @returns {Moment}
 */
export function readMoment(link) {
  const text = link
    .replace(/%(?:25)*([0-7][\da-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/[\r\n][\s>]*|[\\\p{Cf}]/gu, "")
    .replace(/^[^#]*/, "");
  const [from, to] = (text.match(TIMES) ?? []).slice(1).map((seconds) => (seconds ? Math.round(Number(seconds) * TICKS_PER_SECOND) : undefined));
  /** @type {Moment} */
  const moment = {};
  if (from !== undefined) moment.from = from;
  if (to !== undefined && to > (from ?? 0)) moment.to = to;
  const [named, kind, seat, ...orbit] = text.match(CAMERA) ?? [];
  const [yaw_radians, pitch_radians, distance_m] = orbit.map((number) => Math.max(-1e6, Math.min(1e6, Number(number))));
  if (kind) moment.camera = kind === "follow" ? { follow: Number(seat) } : { shoulder: Number(seat) };
  else if (named) moment.camera = { orbit: { yaw_radians, pitch_radians, distance_m } };
  if (/[#&;]controls=0/.test(text)) moment.bare = true;
  return moment;
}

/**
 * The fragment, without its `#`. It is empty for a whole replay as it usually opens.
 * @param {Moment} moment
 */
export function momentText({ from, to, camera, bare }) {
  const times = [from ?? (to && 0), to].flatMap((tick) => (tick === undefined ? [] : rounded(tick / TICKS_PER_SECOND)));
  const view = typeof camera === "object" && cameraText(camera);
  return [times.length > 0 && `t=${times}`, view && `cam=${view}`, bare && "controls=0"].filter(Boolean).join("&");
}

/** @param {Exclude<Bridge.CameraChoice, string>} camera */
function cameraText(camera) {
  if ("follow" in camera) return `follow${camera.follow}`;
  if ("shoulder" in camera) return `eyes${camera.shoulder}`;
  if (!("orbit" in camera)) return null;
  const { yaw_radians, pitch_radians, distance_m } = camera.orbit;
  return `orbit${[yaw_radians % (2 * Math.PI), pitch_radians, distance_m].map(rounded)}`;
}
