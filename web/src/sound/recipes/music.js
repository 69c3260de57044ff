// A nocturne for harp, flute and strings in D minor, and the drums that join it in a round.

import { HARP, KNOCK, glide, pitch, swell } from "../synth.js";

/** @typedef {import("../synth.js").Track} Track */

const BEAT_SECONDS = 0.75;
const BAR_SECONDS = 4 * BEAT_SECONDS;

/** Two bars of each, from the bass up, in MIDI notes. */
const CHORDS = [
  [50, 57, 62, 64, 65, 69],
  [46, 53, 58, 62, 65, 69],
  [41, 53, 57, 60, 65, 67],
  [48, 55, 60, 62, 64, 67],
  [50, 57, 62, 65, 69, 72],
  [43, 55, 58, 62, 65, 69],
  [46, 53, 58, 62, 64, 65],
  [45, 52, 57, 62, 64, 69],
];
/** Which note of the chord the harp plays on each half beat. It rests on `null`. */
const ARPEGGIO = [0, 1, 2, 4, 5, null, 3, null, 1, 2, 3, 5, 4, null, 2, null];
/** The flute: the beat that a note starts on, its length in beats, and the note. */
const MELODY = [
  [10, 1, 74], [11, 1, 77], [12, 3, 81], [15, 1, 79], [16, 2.5, 77], [18.5, 0.5, 79], [19, 1, 77],
  [20, 3, 72], [24, 1.5, 76], [25.5, 0.5, 74], [26, 4, 67],
  [33, 1, 69], [34, 1, 74], [35, 1, 77], [36, 3, 84], [39, 1, 81], [40, 2.5, 82], [42.5, 0.5, 81],
  [43, 1, 79], [44, 3, 74], [48, 1.5, 77], [49.5, 0.5, 76], [50, 2, 74], [52, 2, 77], [54, 1, 74],
  [56, 5, 76],
];
/** A character for each quarter beat: the great drum, the small one, or a stick on the rim. */
const DRUM_BARS = ["O..o..o.O.'.o.'.", "O..o..o.O.'.o'o'", "O..o..o.O.'.o.'.", "O..o..O.o.ooO.oo"];

/** @type {(seconds: number, attack: number, release: number) => import("../synth.js").Curve} */
const held = (seconds, attack, release) => (share) =>
  Math.sin(Math.min(1, (share * seconds) / attack, ((1 - share) * seconds) / release) * (Math.PI / 2)) ** 2;

/** @type {(track: Track, at: number, hertz: number, gain: number) => void} */
export function drum(track, at, hertz, gain) {
  track.tone({ at, seconds: 45 / hertz, hertz: glide(hertz * 1.4, hertz, hertz * 0.95, hertz * 0.9), gain, edge: 0.25 });
  track.ring({ at, seconds: 0.2, hertz: hertz * 2.3, partials: KNOCK, gain: gain * 0.25 });
  track.hiss({ at, seconds: 0.05, hertz: glide(1100, 500), gain: gain * 0.4 });
}

/** @type {(track: Track, at: number, length: number, note: number, gain: number) => void} */
export function horn(track, at, length, note, gain) {
  const seconds = length + 0.18;
  const shape = held(seconds, 0.04, 0.2 + length * 0.3);
  for (const [ratio, share] of [[0.998, 1], [1.003, 0.6], [2.001, 0.35]]) {
    track.tone({ at, seconds, hertz: glide(pitch(note) * ratio), shape, gain: gain * share, edge: 0.6 });
  }
}

/** @type {(track: Track, at: number, length: number, note: number) => void} */
function flute(track, at, length, note) {
  const [seconds, steady] = [length + 0.15, pitch(note)];
  const shape = held(seconds, 0.12, 0.15 + length * 0.4);
  // The vibrato comes in once the note has settled.
  const hertz = (/** @type {number} */ share) =>
    steady * (1 + 0.005 * Math.min(1, share * seconds) * Math.sin(share * seconds * 31));
  track.tone({ at, seconds, hertz, shape, gain: 0.2, edge: 0.12 });
  track.hiss({ at, seconds: 0.4, hertz: glide(steady * 2), q: 6, shape: swell(0.2), gain: 0.035 });
}

/** @type {(track: Track, channel: number) => void} */
function nocturne(track, channel) {
  const side = channel * 2 - 1;
  CHORDS.forEach((chord, index) => {
    const at = index * 2 * BAR_SECONDS;
    const seconds = 2 * BAR_SECONDS + 1.5;
    const shape = held(seconds, 1.5, 1.5);
    for (const place of [0, 1, 4]) {
      // Each ear's strings are tuned a little apart, which makes them wide.
      const hertz = pitch(chord[place]) * (1 + side * place * 0.0006);
      track.tone({ at, seconds, hertz: () => hertz, shape, gain: place ? 0.04 : 0.07, edge: 0.3 });
    }
    ARPEGGIO.forEach((place, step) => {
      if (place === null) return;
      const gain = (step % 4 === 0 ? 0.26 : 0.17) * (1 + side * (place - 2.5) * 0.16);
      const late = ((step * 7 + index * 3) % 5) * 0.004;
      const when = at + (step * BEAT_SECONDS) / 2 + late;
      track.ring({ at: when, seconds: 3.2, hertz: pitch(chord[place]), partials: HARP, gain, attack: 0.006 });
    });
  });
  for (const [beat, beats, note] of MELODY) flute(track, beat * BEAT_SECONDS, beats * BEAT_SECONDS, note);
  track.echo({ seconds: 2.8, gain: 0.3, size: 2.1 + side * 0.17 });
}

/** @param {Track} track */
function drums(track) {
  [...DRUM_BARS.join("")].forEach((stroke, step) => {
    const at = (step * BEAT_SECONDS) / 4;
    if (stroke === "O") drum(track, at, 73, 1);
    if (stroke === "o") drum(track, at, 110, track.chance(0.35, 0.5));
    if (stroke === "'") track.ring({ at, seconds: 0.06, hertz: 880, partials: KNOCK, gain: 0.14 });
  });
  track.echo({ seconds: 1.2, gain: 0.2, size: 1.6 });
}

/** @type {Record<string, import("../recipe.js").Recipe>} */
export const MUSIC = {
  drums: { seconds: DRUM_BARS.length * BAR_SECONDS, overlap: 2, decibels: -17, rate: 24_000, music: true, make: drums },
  nocturne: { seconds: CHORDS.length * 2 * BAR_SECONDS, overlap: 5, decibels: -17, rate: 24_000, stereo: true, music: true, make: nocturne },
};
