// What describes a sound, and how a description becomes finished samples.

import { Track } from "./synth.js";

/**
 * @typedef {object} Recipe
 * @property {number} seconds
 * @property {number} decibels The level of its loudest tenth of a second, as RMS from full scale.
 * @property {(track: Track, channel: number) => void} make
 * @property {number} [overlap] Makes it a loop: what sounds in this many seconds past its end is
 *   laid over its start.
 * @property {number} [takes] How many versions to make, each from other noise.
 * @property {number} [vary] How far its speed may differ each time it plays, as a share.
 * @property {number} [rate] Samples a second.
 * @property {boolean} [stereo]
 * @property {boolean} [music] It follows the music's volume.
 */

/** @typedef {{rate: number, channels: Float32Array<ArrayBuffer>[]}} Clip */

const DEFAULT_RATE = 48_000;
/** Peaks are rounded off from the first of these, and never reach the second. */
const [KNEE, CEILING] = [0.5, 0.88];
const FADE_OUT_SECONDS = 0.02;
const RUMBLE_HERTZ = 25;

/**
 * @param {Recipe} recipe
 * @param {number} take
 * @returns {Clip}
 */
export function render(recipe, take) {
  const rate = recipe.rate ?? DEFAULT_RATE;
  const channels = (recipe.stereo ? [0, 1] : [0]).map((channel) => {
    const track = new Track(recipe.seconds + (recipe.overlap ?? 0), rate, take * 2 + channel);
    recipe.make(track, channel);
    removeRumble(track.samples, rate);
    fadeOut(track.samples, rate);
    const samples = fold(track.samples, Math.round(recipe.seconds * rate));
    amplify(samples, 10 ** (recipe.decibels / 20) / loudestTenth(samples, rate));
    return samples;
  });
  return { rate, channels };
}

/** @type {(samples: Float32Array, rate: number) => void} */
function removeRumble(samples, rate) {
  const share = (2 * Math.PI * RUMBLE_HERTZ) / rate;
  let rumble = 0;
  for (let index = 0; index < samples.length; index++) {
    rumble += (samples[index] - rumble) * share;
    samples[index] -= rumble;
  }
}

/** @type {(samples: Float32Array, rate: number) => void} */
function fadeOut(samples, rate) {
  const length = Math.round(FADE_OUT_SECONDS * rate);
  for (let back = 0; back < length; back++) samples[samples.length - 1 - back] *= back / length;
}

/** @type {(samples: Float32Array, length: number) => Float32Array<ArrayBuffer>} */
function fold(samples, length) {
  const folded = samples.slice(0, length);
  for (let index = length; index < samples.length; index++) folded[index % length] += samples[index];
  return folded;
}

/** @type {(samples: Float32Array, rate: number) => number} */
function loudestTenth(samples, rate) {
  const length = Math.round(rate / 10);
  let [energy, most] = [0, 0];
  for (let index = 0; index < samples.length; index++) {
    const gone = index < length ? 0 : samples[index - length];
    energy += samples[index] * samples[index] - gone * gone;
    if (energy > most) most = energy;
  }
  return Math.sqrt(most / length);
}

/** @type {(samples: Float32Array, gain: number) => void} */
function amplify(samples, gain) {
  const room = CEILING - KNEE;
  for (let index = 0; index < samples.length; index++) {
    const sample = samples[index] * gain;
    const over = Math.abs(sample) - KNEE;
    samples[index] = over > 0 ? Math.sign(sample) * (KNEE + room * Math.tanh(over / room)) : sample;
  }
}
