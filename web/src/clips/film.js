// Plays the replay one frame at a time, however long each takes, so that a slow device loses none.

import { TICKS_PER_SECOND } from "../replays/wording.js";
import { byId } from "../ui/dom.js";

/** The HUD is laid out as on a screen whose shorter side is this many CSS pixels. */
const SHORT_SIDE_PX = 432;
const MARGIN_PX = 12;
/** The camera's frame and the HUD glide to their new places in a few long frames, before the first. */
const SETTLING = { frames: 4, frame_ticks: 15 };

/** Lets the page and the room run. Unlike a timer or an animation frame, it is not slowed in a hidden tab. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/**
 * A screen with nothing on it but the fight, and the score above that.
 * @param {Bridge.FilmSettings} picture
 * @returns {(claims: Bridge.Events["hud.claims"]) => Bridge.Viewport}
 */
function layOut(picture) {
  const pixel_ratio = Math.min(picture.width, picture.height) / SHORT_SIDE_PX;
  const [width, height] = [picture.width / pixel_ratio, picture.height / pixel_ratio];
  /** @type {(top: number, bottom: number) => Bridge.Area} */
  const band = (top, bottom) => ({ min: [MARGIN_PX, top], max: [width - MARGIN_PX, bottom] });
  return (claims) => {
    const scoreEnd = MARGIN_PX + (claims.score?.[1] ?? 0);
    const regions = { score: band(MARGIN_PX, scoreEnd), fight: band(scoreEnd + MARGIN_PX / 2, height - MARGIN_PX) };
    return { width, height, pixel_ratio, insets: { top: 0, right: 0, bottom: 0, left: 0 }, regions };
  };
}

/**
 * @param {import("./index.js").Page} page
 * @param {{ picture: Bridge.FilmSettings, from: number, frames: number, signal: AbortSignal }} take
 * @param {(canvas: HTMLCanvasElement, frame: number) => Promise<void>} onFrame It must read the canvas before it first waits.
 * @returns {Promise<import("./soundtrack.js").TimedScape[]>} What was to be heard.
 */
export async function film({ game, fixViewport, takeSound }, { picture, from, frames, signal }, onFrame) {
  signal.throwIfAborted();
  const canvas = /** @type {HTMLCanvasElement} */ (byId("game"));
  const control = (/** @type {Bridge.ReplayControl} */ request) => game.call("replay.control", request);
  const speed = game.call("replay.status")?.speed ?? 1;
  const shoot = new AbortController();
  const draw = game.takeFrames(shoot.signal);
  /** @type {import("./soundtrack.js").TimedScape[]} */
  const scapes = [];
  let seconds = -1;

  /** Draws a frame, and answers whether it is one that a clip can use. */
  function expose() {
    signal.throwIfAborted();
    draw();
    const [drawn, replay] = [game.call("render.status"), game.call("replay.status")];
    if (!drawn || !replay || drawn.state === "lost" || drawn.state === "failed") throw new Error("The picture was lost. Please try again.");
    return !replay.seeking && drawn.state === "ready" && drawn.progress >= 1 && drawn.quality === picture.quality;
  }

  try {
    document.body.classList.add("filming");
    fixViewport(layOut(picture), shoot.signal);
    takeSound(game, (scape) => seconds >= 0 && scapes.push({ seconds, scape }), shoot.signal);
    game.call("replay.film", { ...picture, frame_ticks: SETTLING.frame_ticks });
    [{ playing: false }, { speed: 1 }, { seek: from }].forEach(control);
    for (let settled = 0; settled < SETTLING.frames; settled += Number(expose())) await pause();

    game.call("replay.film", picture);
    control({ seek: from });
    for (let frame = 0; frame < frames; frame++) {
      if (frame === 1) control({ playing: true });
      seconds = (frame * picture.frame_ticks) / TICKS_PER_SECOND;
      expose();
      await onFrame(canvas, frame);
      await pause();
    }
    return scapes;
  } finally {
    shoot.abort();
    game.call("replay.film", null);
    [{ playing: false }, { speed }].forEach(control);
    document.body.classList.remove("filming");
  }
}
