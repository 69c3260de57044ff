// Sound: starts at the first gesture, then plays what the game and the interface ask for. The match
// runs off its own timer, so nothing here, muting included, can change how it ticks.

import { Mixer } from "./mixer.js";

/** @typedef {import("./mixer.js").Point} Point */
/** @typedef {{name: string, volume: number, at: Point | null}} Cue */
/**
 * What `game/view/src/sound.rs` sends.
 * @typedef {object} Soundscape
 * @property {import("./mixer.js").Listener} listener
 * @property {Cue[]} cues To be played once.
 * @property {(Cue & {id: number})[]} loops All that should be sounding.
 * @property {number} speed
 */

/** Browsers differ in which of these lets sound start, and a phone may stop it again at any time. */
const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown", "click"];
/** Keeps two torches from crackling in unison. */
const LOOP_STAGGER_SECONDS = 1.37;
const NOTCH_GAP_MS = 70;

/**
 * @param {import("../game.js").Game} game
 * @param {import("../services.js").Services} services
 */
export function install(game, services) {
  if (typeof AudioContext === "undefined") return;
  const { volume, muted, music } = services.saved;
  /** @type {{context: AudioContext, mixer: Mixer} | null} */
  let audio = null;
  let touched = false;

  // Squared, because ears hear ratios.
  const gains = () => ({ volume: volume.get() ** 2, music: music.get() ** 2 });
  const update = () => {
    const silenced = muted.get() || volume.get() === 0;
    const wanted = touched && !silenced && !document.hidden && game.panic === null;
    if (wanted) audio ??= start(game, gains());
    if (!audio) return;
    audio.mixer.setGains(gains());
    // A refusal only means that the browser wants another gesture.
    (wanted ? audio.context.resume() : audio.context.suspend()).catch(() => {});
  };
  const onGesture = () => {
    touched = true;
    if (audio?.context.state !== "running") update();
  };

  for (const type of GESTURES) addEventListener(type, onGesture, { capture: true, passive: true });
  // A gamepad's buttons raise no events.
  services.device.watch(({ kind }) => kind === "gamepad" && onGesture());
  for (const setting of [volume, muted, music]) setting.watch(update);
  document.addEventListener("visibilitychange", update);
  game.on("panic", update);
}

/**
 * @param {import("../game.js").Game} game
 * @param {{volume: number, music: number}} gains
 */
function start(game, gains) {
  const context = new AudioContext();
  const mixer = new Mixer(context, gains);
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => mixer.add(data);
  worker.onerror = (error) => console.warn(`The sounds could not be made: ${error.message ?? "the script did not load"}`);

  // Whatever were played into a stopped context would all burst out when it ran again.
  const isRunning = () => context.state === "running";
  const tell = () => game.call("sound.listen", isRunning());
  context.addEventListener("statechange", tell);
  tell();
  game.on("sound.scape", follower(mixer));
  soundTheInterface((name) => isRunning() && mixer.play(name));
  return { context, mixer };
}

/** @param {Mixer} mixer */
function follower(mixer) {
  /** @type {Map<string, import("./mixer.js").Voice>} */
  let playing = new Map();
  return (/** @type {Soundscape} */ { listener, cues, loops, speed }) => {
    mixer.setListener(listener);
    for (const { name, volume, at } of cues) mixer.play(name, { volume, at, speed: at ? speed : 1 });
    const stale = playing;
    playing = new Map();
    for (const { name, id, volume, at } of loops) {
      const key = `${name} ${id}`;
      const ahead = id * LOOP_STAGGER_SECONDS;
      const voice = stale.get(key) ?? mixer.play(name, { volume, at, loop: true, ahead });
      stale.delete(key);
      if (!voice) continue;
      voice.setPosition(at);
      voice.setVolume(volume);
      playing.set(key, voice);
    }
    for (const voice of stale.values()) voice.stop();
  };
}

/** @param {(name: string) => unknown} play */
function soundTheInterface(play) {
  let notchedMs = -Infinity;
  const onClick = (/** @type {Event} */ { target }) => {
    if (target instanceof Element && target.closest("button, a[href], summary")) play("click");
  };
  const onInput = (/** @type {Event} */ { target, timeStamp }) => {
    const isChoice = target instanceof Element && target.matches("select, [type=range], [type=checkbox], [type=radio]");
    if (!isChoice || timeStamp - notchedMs < NOTCH_GAP_MS) return;
    notchedMs = timeStamp;
    play("notch");
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("input", onInput, { capture: true });
}
