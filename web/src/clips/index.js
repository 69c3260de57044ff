// Makes a video of a stretch of the open replay. Nothing here is fetched until a clip is asked for.
//
// The bundler gives this file its own copy of whatever it imports, so the page's state comes in as `Page`.

import { TICKS_PER_SECOND } from "../replays/wording.js";
import { AUDIO_BITS_PER_SECOND, chooseCodecs, encodeSound, loadMuxer, mux, startVideo } from "./encoders.js";
import { film } from "./film.js";
import { makeSounds, mixDown } from "./soundtrack.js";

/**
 * @typedef {object} Page
 * @property {import("../game.js").Game} game
 * @property {typeof import("../controls/viewport.js").fixViewport} fixViewport
 * @property {typeof import("../sound/index.js").takeSound} takeSound
 */

/** The most that every chat app takes, and the share of it that an encoder is asked to fill. */
const MOST_BYTES = 8_000_000;
const AIM_SHARE = 0.85;
/** More than this many bits for each pixel of each frame gains nothing that can be seen. */
const BITS_PER_PIXEL = 0.15;
/** A bit rate is only a wish, so a clip that comes out too large is made again with a lower one. */
const MOST_TRIES = 3;
const FILMING_SHARE = 0.95;

/** @type {Record<"sharp" | "quick", Bridge.FilmSettings>} */
const PICTURES = {
  sharp: { width: 1280, height: 720, frame_ticks: 1, quality: "medium" },
  quick: { width: 768, height: 432, frame_ticks: 2, quality: "lowest" },
};

/**
 * Rejects with a sentence for the player, or with the signal's reason.
 * @param {Page} page
 * @param {{ from: number, to: number, upright: boolean, quick: boolean, music: number }} order Times are ticks.
 * @param {{ onProgress: (share: number) => void, signal: AbortSignal }} options
 * @returns {Promise<Blob>}
 */
export async function makeClip(page, { from, to, upright, quick, music }, { onProgress, signal }) {
  const wide = quick ? PICTURES.quick : PICTURES.sharp;
  const picture = upright ? { ...wide, width: wide.height, height: wide.width } : wide;
  const { width, height, frame_ticks } = picture;
  const framerate = TICKS_PER_SECOND / frame_ticks;
  const frames = Math.ceil((to - from) / frame_ticks);
  const seconds = frames / framerate;
  let bitrate = Math.min(BITS_PER_PIXEL * width * height * framerate, (8 * AIM_SHARE * MOST_BYTES) / seconds - AUDIO_BITS_PER_SECOND);

  const codecs = await chooseCodecs({ width, height, framerate, bitrate: Math.round(bitrate) });
  const Muxer = await loadMuxer();
  const sounds = makeSounds(signal);
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const video = startVideo({ ...codecs.video, bitrate: Math.round(bitrate) }, framerate, signal);
    try {
      const scapes = await film(page, { picture, from, frames, signal }, (canvas, frame) => {
        onProgress((FILMING_SHARE * frame) / frames);
        return video.add(canvas);
      });
      const sound = await mixDown(await sounds, scapes, seconds, music);
      const clip = mux(Muxer, codecs, await video.finish(), await encodeSound(codecs.audio, sound));
      signal.throwIfAborted();
      if (clip.size < MOST_BYTES) return clip;
      bitrate *= (AIM_SHARE * MOST_BYTES) / clip.size;
    } finally {
      video.close();
    }
  }
  throw new Error("It came out too large for a chat. Try a shorter moment.");
}
