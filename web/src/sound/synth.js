// The instruments that every sound is built from. Plain arithmetic on samples, with seeded noise, so
// a sound is the same in a worker, in a test and in a file.

const TAU = 2 * Math.PI;
/** A decay is the time to fall by this many nepers, which is 60 dB. */
const DECAY_NEPERS = 6.9;
/** Slow changes are worked out once for this many samples. */
const BLOCK = 16;

/** @typedef {(share: number) => number} Curve A value over a layer's length, from 0 to 1. */
/** @typedef {[ratio: number, gain: number, decay: number][]} Partials */

/** Rises to 1 at `peak`, then falls to nothing. */
export const swell = (/** @type {number} */ peak) => (/** @type {number} */ share) =>
  share < peak ? (share / peak) ** 2 : ((1 - share) / (1 - peak)) ** 2;

/** A blow: there at once, and dying away. */
const struck = (/** @type {number} */ share) =>
  Math.min(1, share * 60) * Math.exp(-4 * share) * (1 - share);

/** Slides through these frequencies, evenly in pitch. */
export function glide(/** @type {number[]} */ ...stops) {
  return (/** @type {number} */ share) => {
    const place = share * (stops.length - 1);
    const from = stops[Math.floor(place)];
    return from * (stops[Math.ceil(place)] / from) ** (place % 1);
  };
}

/** The frequency of a MIDI note. */
export const pitch = (/** @type {number} */ note) => 440 * 2 ** ((note - 69) / 12);

/** One channel, which layers are added to. Times are seconds. */
export class Track {
  #seed;

  /**
   * @param {number} seconds
   * @param {number} rate Samples a second.
   * @param {number} seed
   */
  constructor(seconds, rate, seed) {
    this.rate = rate;
    this.samples = new Float32Array(Math.round(seconds * rate));
    this.#seed = Math.imul(seed + 1, 0x9e3779b1) | 0;
  }

  /** A number between `least` and `most`. */
  chance(least = 0, most = 1) {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) | 0;
    return least + (most - least) * (this.#seed / 2 ** 32 + 0.5);
  }

  /** @type {(at: number, seconds: number) => Float32Array} */
  #span(at, seconds) {
    const first = Math.round(at * this.rate);
    return this.samples.subarray(first, first + Math.round(seconds * this.rate));
  }

  /**
   * Noise through a band-pass filter: air, cloth, grit.
   * @param {{at?: number, seconds: number, hertz: Curve, q?: number, shape?: Curve, gain?: number}} layer
   */
  hiss({ at = 0, seconds, hertz, q = 1, shape = struck, gain = 1 }) {
    const out = this.#span(at, seconds);
    let [low, band, dulled, tuned, scale, level, slope] = [0, 0, 0, 0, 0, 0, 0];
    for (let index = 0; index < out.length; index++) {
      if (index % BLOCK === 0) {
        const share = Math.min(1, (index + BLOCK) / out.length);
        tuned = Math.tan(Math.PI * Math.min(0.45, hertz(share) / this.rate));
        scale = 1 / (1 + tuned * (tuned + 1 / q));
        // A narrower band holds less of the noise, so it is made up to the same loudness.
        slope = ((gain * shape(share)) / Math.sqrt(tuned * q * 2) - level) / BLOCK;
      }
      const passed = (band + tuned * (this.chance(-1, 1) - low)) * scale;
      band = 2 * passed - band;
      low += 2 * tuned * passed;
      // The band's upper skirt is wide enough to sound like tape hiss, so it is rolled off again.
      dulled += (passed - dulled) * Math.min(1, tuned * 4);
      out[index] += dulled * 1.2 * (level += slope);
    }
  }

  /**
   * A sine that may slide. `edge` adds overtones, which is all that a phone plays of a low thump.
   * @param {{at?: number, seconds: number, hertz: Curve, shape?: Curve, gain?: number, edge?: number}} layer
   */
  tone({ at = 0, seconds, hertz, shape = struck, gain = 1, edge = 0 }) {
    const out = this.#span(at, seconds);
    let [sin, cos, turnSin, turnCos, level, slope] = [0, 1, 0, 1, 0, 0];
    for (let index = 0; index < out.length; index++) {
      if (index % BLOCK === 0) {
        const share = Math.min(1, (index + BLOCK) / out.length);
        const turn = (TAU * hertz(share)) / this.rate;
        turnSin = Math.sin(turn);
        turnCos = Math.cos(turn);
        slope = (gain * shape(share) - level) / BLOCK;
      }
      const next = sin * turnCos + cos * turnSin;
      cos = cos * turnCos - sin * turnSin;
      sin = next;
      const overtones = 2 * sin * cos + 0.6 * sin * (3 - 4 * sin * sin);
      out[index] += (sin + edge * overtones) * (level += slope);
    }
  }

  /**
   * Something struck or plucked: partials that each die away in their own share of `seconds`.
   * @param {{at?: number, seconds: number, hertz: number, partials: Partials, gain?: number, attack?: number}} layer
   */
  ring({ at = 0, seconds, hertz, partials, gain = 1, attack = 0.0004 }) {
    const rise = attack * this.rate;
    for (const [ratio, share, decay] of partials) {
      const turn = (TAU * hertz * ratio) / this.rate;
      if (turn > 0.9 * Math.PI) continue;
      const out = this.#span(at, seconds * decay);
      const kept = Math.exp(-DECAY_NEPERS / (seconds * decay * this.rate));
      const [pull, drag] = [2 * kept * Math.cos(turn), kept * kept];
      let [last, now] = [0, gain * share * Math.sin(turn)];
      for (let index = 0; index < out.length; index++) {
        out[index] += index < rise ? (last * index) / rise : last;
        const next = pull * now - drag * last;
        last = now;
        now = next;
      }
    }
  }

  /**
   * Many tiny clicks, scattered: pebbles, embers, crumbs.
   * @param {{at?: number, seconds: number, count: number, hertz: number, shape?: Curve, gain?: number}} layer
   */
  grains({ at = 0, seconds, count, hertz, shape = () => 1, gain = 1 }) {
    for (let grain = 0; grain < count; grain++) {
      const share = this.chance();
      this.hiss({
        at: at + share * seconds,
        seconds: this.chance(0.004, 0.022),
        hertz: glide(hertz * 2 ** this.chance(-1, 1)),
        q: 3,
        gain: gain * shape(share) * this.chance(0.3, 1) ** 3,
      });
    }
  }

  /**
   * Adds the echo of stone: four delays that feed each other, and grow duller as they go round.
   * @param {{seconds: number, gain: number, size?: number}} room
   */
  echo({ seconds, gain, size = 1 }) {
    const [a, b, c, d] = [0.0297, 0.0371, 0.0479, 0.0613].map(
      (delay) => new Float32Array(Math.round(delay * size * this.rate)),
    );
    const kept = 0.5 * Math.exp((-DECAY_NEPERS * 0.044 * size) / seconds);
    const dulling = 1 - Math.exp((-TAU * 4200) / this.rate);
    const out = this.samples;
    let [ra, rb, rc, rd] = [0, 0, 0, 0];
    for (let index = 0; index < out.length; index++) {
      ra += (a[index % a.length] - ra) * dulling;
      rb += (b[index % b.length] - rb) * dulling;
      rc += (c[index % c.length] - rc) * dulling;
      rd += (d[index % d.length] - rd) * dulling;
      const dry = out[index];
      a[index % a.length] = dry + (ra + rb + rc + rd) * kept;
      b[index % b.length] = dry + (ra - rb + rc - rd) * kept;
      c[index % c.length] = -dry + (ra + rb - rc - rd) * kept;
      d[index % d.length] = dry + (ra - rb - rc + rd) * kept;
      out[index] += (ra - rb + rc + rd) * gain * 0.5;
    }
  }
}

/** @type {Partials} A blade. Close pairs beat, which is what makes steel shimmer. */
export const STEEL = [
  [1, 0.7, 1], [1.006, 0.5, 0.9], [1.59, 0.6, 0.7], [2.76, 0.8, 0.65], [2.778, 0.5, 0.6],
  [3.93, 0.45, 0.4], [5.4, 0.4, 0.3], [6.71, 0.25, 0.2], [8.93, 0.18, 0.12],
];
/** @type {Partials} */
export const BELL = [
  [0.5, 0.45, 1], [1, 1, 0.8], [1.003, 0.4, 0.8], [1.19, 0.45, 0.55], [1.5, 0.25, 0.4],
  [2, 0.6, 0.45], [2.66, 0.25, 0.22], [3.01, 0.2, 0.18], [4.1, 0.12, 0.1],
];
/** @type {Partials} */
export const CHIME = [[1, 1, 1], [2, 0.25, 0.6], [4.02, 0.16, 0.25], [6.3, 0.05, 0.1]];
/** @type {Partials} */
export const HARP = [[1, 1, 1], [2, 0.5, 0.6], [3.003, 0.24, 0.35], [4.008, 0.12, 0.2], [5.02, 0.06, 0.12]];
/** @type {Partials} Clay or wood: gone almost at once. */
export const KNOCK = [[1, 1, 1], [1.72, 0.6, 0.7], [2.61, 0.55, 0.5], [3.9, 0.35, 0.3], [5.8, 0.2, 0.2]];
