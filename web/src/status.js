// `window.moonspire`: what scripts, tests and bug reports may ask of the page.

/** @type {import("./game.js").Game | null} */
let source = null;
/** @type {string | null} */
let error = null;
let fatal = false;

/** What is known before the module has started, and after it has stopped. */
let lastKnown = {
  phase: "loading",
  /** @type {string | null} */
  room: null,
  role: "host",
  term: 0,
  confirmed_tick: 0,
  predicted_tick: 0,
  desyncs: 0,
  checksums: {},
  players: [],
};

/** @param {import("./game.js").Game} game */
export function setStatusSource(game) {
  source = game;
}

/**
 * Sets, or with `null` clears, the sentence in `status().error`. A fatal one also ends the phase.
 * @param {string | null} sentence
 * @param {{fatal?: boolean}} [options]
 */
export function setStatusError(sentence, options = {}) {
  error = sentence;
  fatal = options.fatal ?? false;
}

export function status() {
  lastKnown = source?.call("status") ?? lastKnown;
  const panic = source?.panic ?? null;
  const phase = fatal || panic !== null ? "error" : lastKnown.phase;
  return { ...lastKnown, phase, error: error ?? panic };
}

Object.assign(window, {
  moonspire: {
    status,
    /** The module's calls and events. Not a stable interface: only `status` is. */
    get internals() {
      return source;
    },
  },
});
