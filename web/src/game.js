// Loads the wasm module, keeps it ticking and drawing, and carries calls and events to and from it.

import { download } from "./download.js";
import { setStatusSource } from "./status.js";

/**
 * What `game/view/src/exports.rs` exports.
 * @typedef {object} Wasm
 * @property {(init: {module_or_path: Response}) => Promise<{memory: WebAssembly.Memory}>} default
 * @property {(options: string, nowMs: number, onPanic: (message: string) => void) => void} start
 * @property {(nowMs: number) => void} tick
 * @property {() => void} frame
 * @property {(topic: string, json: string) => string} call
 * @property {() => string | undefined} takeEvents
 */

/**
 * The module's events, "panic" with a message, once, and "frame" before each frame, with the time in
 * milliseconds. `Bridge` is generated from Rust: see CONTRIBUTING.md.
 * @typedef {Bridge.Events & { panic: string, frame: number }} Events
 */

/** A screen's frames come a little early or late. */
const FRAME_SLACK_MS = 2;

/** The running game. */
export class Game {
  /** @type {Map<string, Set<(value: any) => void>>} */
  #listeners = new Map();
  /** @type {[string, unknown][]} */
  #undelivered = [];
  #delivering = false;
  #areFramesTaken = false;
  /** @type {Bridge.Pace} */
  #pace = { tick_ms: 0, frame_ms: 0 };
  #frameDueMs = 0;
  #wasm;

  /**
   * Why the module stopped, once it has. Calls then return `undefined`.
   * @type {string | null}
   */
  panic = null;

  /** Main-thread milliseconds spent in the module since it started, and the frames made. */
  work = { tickMs: 0, frameMs: 0, frames: 0 };

  /** The time of the last animation frame in which it drew. A cap, or an idle lobby, skips some. */
  drawnAtMs = 0;

  /**
   * @param {Wasm} wasm
   * @param {WebAssembly.Memory} memory
   * @param {Bridge.Options} options
   */
  constructor(wasm, memory, options) {
    this.#wasm = wasm;
    this.memory = memory;
    wasm.start(JSON.stringify(options), performance.now(), (message) => this.#die(message));
  }

  /**
   * Runs the Rust system registered for `topic`. Throws if there is none, or it cannot read `value`.
   * @template {keyof Bridge.Calls} T
   * @param {T} topic
   * @param {Bridge.Calls[T]["value"] extends null ? [] : [Bridge.Calls[T]["value"]]} value
   * @returns {Bridge.Calls[T]["answer"] | undefined}
   */
  call(topic, ...value) {
    const answer = this.#enter(() => this.#wasm.call(topic, JSON.stringify(value[0] ?? null)));
    return answer === undefined ? undefined : JSON.parse(answer);
  }

  /**
   * @template {keyof Events} T
   * @param {T} topic
   * @param {(value: Events[T]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(topic, listener) {
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** Starts the match's timer and the frames. The first of each comes in a later task. */
  run() {
    const ticker = new Worker(new URL("./ticker.js", import.meta.url));
    ticker.onmessage = () => {
      if (this.panic === null) ticker.postMessage(this.#pace.tick_ms);
      this.#tick();
    };
    ticker.postMessage(0);
    requestAnimationFrame(this.#frame);
    this.on("view.pace", (pace) => {
      this.#pace = pace;
      this.#frameDueMs = 0;
    });
    for (const type of ["pointermove", "pointerdown", "keydown", "resize"]) {
      addEventListener(type, () => this.call("view.stir"), { capture: true, passive: true });
    }

    // Both tick at once: a host's handover must leave before the page is frozen or gone.
    const tellPresence = (/** @type {Bridge.Presence} */ presence) => {
      this.#tick();
      this.call("peer.presence", presence);
      this.#tick();
    };
    document.addEventListener("visibilitychange", () => tellPresence(document.visibilityState));
    addEventListener("pagehide", (event) => tellPresence(event.persisted ? "hidden" : "leaving"));
    if (document.hidden) setTimeout(() => tellPresence(document.visibilityState));
  }

  /**
   * Leaves it to the caller to make frames, until `until` aborts. The room and "frame" go on.
   * @param {AbortSignal} until
   * @returns {() => void} Makes one. The canvas holds it until the caller's task ends.
   */
  takeFrames(until) {
    this.#areFramesTaken = true;
    until.addEventListener("abort", () => (this.#areFramesTaken = false));
    return () => this.#draw();
  }

  #tick() {
    const startMs = performance.now();
    this.#enter(() => this.#wasm.tick(startMs));
    this.work.tickMs += performance.now() - startMs;
  }

  #frame = (/** @type {number} */ timeMs) => {
    if (this.panic !== null) return;
    requestAnimationFrame(this.#frame);
    this.#deliver([["frame", timeMs]]);
    if (this.#areFramesTaken || timeMs < this.#frameDueMs - FRAME_SLACK_MS) return;
    this.#frameDueMs = Math.max(this.#frameDueMs + this.#pace.frame_ms, timeMs + this.#pace.frame_ms / 2);
    this.drawnAtMs = timeMs;
    this.#draw();
  };

  #draw() {
    this.#tick();
    const startMs = performance.now();
    this.#enter(() => this.#wasm.frame());
    this.work.frameMs += performance.now() - startMs;
    this.work.frames += 1;
  }

  /**
   * Runs `work` inside the module, then delivers the events it raised.
   * @template T
   * @param {() => T} work
   * @returns {T | undefined}
   */
  #enter(work) {
    if (this.panic !== null) return undefined;
    try {
      const result = work();
      const events = this.#wasm.takeEvents();
      if (events !== undefined) this.#deliver(JSON.parse(events));
      return result;
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) this.#die(error.message);
      if (this.panic === null) throw error;
      return undefined;
    }
  }

  /**
   * Events raised by a listener's own calls wait their turn, so all arrive in order.
   * @param {[string, unknown][]} events
   */
  #deliver(events) {
    this.#undelivered.push(...events);
    if (this.#delivering) return;
    this.#delivering = true;
    for (let event; (event = this.#undelivered.shift()); ) {
      for (const listener of this.#listeners.get(event[0]) ?? []) {
        try {
          listener(event[1]);
        } catch (error) {
          reportError(error);
        }
      }
    }
    this.#delivering = false;
  }

  /** @param {string} message */
  #die(message) {
    if (this.panic !== null) return;
    this.panic = message;
    console.error(message);
    queueMicrotask(() => this.#deliver([["panic", message]]));
  }
}

/**
 * Downloads and starts the game. Listeners added as soon as it resolves miss no event.
 * @param {object} request
 * @param {Bridge.Options} request.options
 * @param {(loadedBytes: number) => void} request.onProgress Bytes of wasm so far, decompressed.
 * @returns {Promise<Game>}
 */
export async function loadGame({ options, onProgress }) {
  const [wasm, response] = await Promise.all([
    /** @type {Promise<Wasm>} */ (import(new URL("./moonspire.js", import.meta.url).href)),
    download(onProgress),
  ]);
  const { memory } = await wasm.default({ module_or_path: response });
  const game = new Game(wasm, memory, options);
  setStatusSource(game);
  game.run();
  return game;
}
