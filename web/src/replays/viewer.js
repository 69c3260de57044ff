// The controls along the bottom of a replay that is playing.

import { signal } from "../signal.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { button } from "../ui/fields.js";
import { drawing } from "../ui/icons.js";
import { shortcutName, takeKeys } from "../ui/keys.js";
import { region } from "../ui/regions.js";
import { DRAG_PIXELS, createCameras } from "./cameras.js";
import { showClip } from "./clip-dialog.js";
import { showMoments, showSharing, showStatistics, showTakeOver } from "./dialogs.js";
import { createSpan } from "./span.js";
import { createTimeline } from "./timeline.js";
import { caption, clock, HIGHLIGHT_NAMES, TICKS_PER_SECOND } from "./wording.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
const SKIP_TICKS = 5 * TICKS_PER_SECOND;
/** While a long replay is still being surveyed, its marks are redrawn this often. */
const MARK_EVERY_MS = 500;
const PICTURES = {
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  back: "M17 6l-8 6 8 6zM6 6v12",
  forward: "M7 6l8 6-8 6zM18 6v12",
  previous: "M12 6l-7 6 7 6M19 6l-7 6 7 6",
  next: "M12 6l7 6-7 6M5 6l7 6-7 6",
  inputs: "M3 7h18v11H3zM7 11h.1M12 11h.1M17 11h.1M8 14.5h8",
  statistics: "M6 20v-8M12 20V4M18 20V9",
  moments: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4-5.6-3.3-5.6 3.3 1.4-6.4L3 9.6l6.3-.6z",
  hide: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM4 4l16 16",
};

/**
 * @param {HTMLElement} control
 * @param {keyof typeof PICTURES} picture
 * @param {string} label
 */
function dress(control, picture, label) {
  control.setAttribute("aria-label", label);
  control.title = label;
  fill(control, drawing(PICTURES[picture], "0 0 24 24", "icon"));
  return control;
}

/** @type {(picture: keyof typeof PICTURES, label: string, onclick: () => void, extra?: string) => HTMLElement} */
const tool = (picture, label, onclick, extra = "quiet") =>
  dress(h("button", { type: "button", class: `button icon-only ${extra}`, onclick }), picture, label);

/** The part of a second that a tick is past the whole one, as a decimal: ".78". @param {number} tick */
const hundredths = (tick) => ((tick % TICKS_PER_SECOND) / TICKS_PER_SECOND).toFixed(2).slice(1);

/**
 * Shows the controls of the replay that the game has just opened, until `until` aborts.
 * @param {import("../game.js").Game} game
 * @param {import("../services.js").Services} services
 * @param {{ played: Date, exit: HTMLElement, moment: import("./moment.js").Moment, until: AbortSignal }} options
 */
export function showViewer(game, services, { played, exit, moment, until }) {
  let status = /** @type {Bridge.ReplayStatus} */ (game.call("replay.status"));
  /** @type {Partial<Bridge.ReplayStatus>} */
  let shown = {};
  let markedMs = -Infinity;
  let markedTicks = -1;
  /** A drag asks for many seeks a frame, and only the last is worth simulating. @type {number | null} */
  let wantedTick = null;

  const control = (/** @type {Bridge.ReplayControl} */ request) => {
    game.call("replay.control", request);
    status = game.call("replay.status") ?? status;
  };
  const seek = (/** @type {number} */ tick) => (wantedTick = Math.min(status.ticks, Math.max(0, tick)));
  const position = () => wantedTick ?? status.tick;
  const togglePlaying = () => control({ playing: !status.playing });
  const step = (/** @type {number} */ ticks) => {
    control({ playing: false });
    seek(position() + ticks);
  };
  const changeSpeed = (/** @type {number} */ notches) => control({ speed: SPEEDS[SPEEDS.indexOf(status.speed) + notches] ?? status.speed });
  const showsInputs = services.saved.replayInputs;
  const toggleInputs = () => showsInputs.set(!showsInputs.get());
  const statistics = () => showStatistics(services, game.call("replay.report")?.fighters ?? [], status.surveyed_ticks === status.ticks);
  const takeOver = () => {
    control({ playing: false });
    isBare.set(false);
    showTakeOver(services, game.call("replay.standing") ?? [], (seat, rivals) => fight({ take_over: { seat, rivals } }));
  };
  const fight = (/** @type {Bridge.ReplayControl} */ request) => {
    control(request);
    byId("game").focus();
  };
  const handBack = () => {
    control("hand_back");
    cameras.apply();
  };

  /** @type {(span: import("./span.js").Span, camera?: Bridge.CameraChoice) => void} */
  const playSpan = ({ from, to, title }, camera) => {
    if (camera) cameras.set(camera);
    span.chosen.set({ from, to, title });
    wantedTick = null;
    control({ seek: from });
    control({ playing: true });
  };
  /** In a duel the usual camera is close already. @param {Bridge.Highlight} highlight */
  const playHighlight = (highlight) =>
    playSpan({ ...highlight, title: HIGHLIGHT_NAMES[highlight.kind] }, status.fighters.length > 2 ? { shoulder: highlight.seat } : undefined);
  const moments = () => {
    const actions = { play: playHighlight, mark: () => playSpan(span.orNearby()) };
    showMoments(services, game.call("replay.report")?.highlights ?? [], status.surveyed_ticks === status.ticks, actions);
  };
  const makeClip = () => {
    span.chosen.set(span.orNearby());
    showClip(game, services, { span: span.orNearby(), played, until });
  };
  const sharing = () =>
    showSharing(game, services, { played, span: span.orNearby(), isChosen: span.chosen.get() !== null, camera: cameras.current(), makeClip });
  const isBare = signal(moment.bare ?? false);
  const toggleBare = () => {
    isBare.set(!isBare.get());
    if (isBare.get()) services.toast("Tap the picture, or press H, for the controls.", { id: "replay" });
    byId("game").focus();
  };

  const span = createSpan(status.ticks, position, makeClip);
  const timeline = createTimeline(status.ticks, seek);
  const cameras = createCameras((camera) => control({ camera }), () => status.taken_over === null, until);
  const play = tool("pause", "Pause", togglePlaying, "primary");
  const inputs = tool("inputs", "Show inputs (I)", toggleInputs);
  const time = h("span", { class: "replay-time" });
  const setup = h("p", { class: "replay-caption" });
  const speed = h(
    "select",
    { "aria-label": "Speed", title: "Speed (- and +)", onchange: () => control({ speed: Number(speed.value) }) },
    SPEEDS.map((value) => h("option", { value }, `${value}×`)),
  );
  const watching = h(
    "div",
    { id: "replay-bar", class: "card", role: "group", "aria-label": "Replay controls" },
    setup,
    span.element,
    h("div", { class: "replay-position" }, timeline.element, time),
    h(
      "div",
      { class: "replay-tools" },
      tool("previous", "Previous hit (P)", () => timeline.jump(position(), -1)),
      tool("back", "Step back (,)", () => step(-1)),
      play,
      tool("forward", "Step forward (.)", () => step(1)),
      tool("next", "Next hit (N)", () => timeline.jump(position(), 1)),
      speed,
      tool("hide", "Hide the controls (H)", toggleBare),
    ),
    h(
      "div",
      { class: "replay-tools" },
      cameras.element,
      inputs,
      tool("statistics", "Statistics (S)", statistics),
      tool("moments", "Moments (O)", moments),
      button("Share", sharing, { kind: "quiet", icon: "share", iconOnly: true }),
      button("Take over", takeOver, { icon: "sword" }),
      exit,
    ),
  );
  const fighting = h(
    "div",
    { id: "replay-fight", role: "group", "aria-label": "Taken over" },
    button("Try again", () => fight("try_again")),
    button("Back to replay", handBack),
  );

  /** @type {Record<string, (() => void) | undefined>} */
  const watchingKeys = {
    " ": togglePlaying,
    k: togglePlaying,
    ArrowLeft: () => seek(position() - SKIP_TICKS),
    ArrowRight: () => seek(position() + SKIP_TICKS),
    Home: () => seek(0),
    End: () => seek(status.ticks),
    ",": () => step(-1),
    ".": () => step(1),
    "-": () => changeSpeed(-1),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    p: () => timeline.jump(position(), -1),
    n: () => timeline.jump(position(), 1),
    c: cameras.next,
    i: toggleInputs,
    s: statistics,
    t: takeOver,
    o: moments,
    h: toggleBare,
    "[": span.startHere,
    "]": span.endHere,
  };
  /** @type {typeof watchingKeys} */
  const fightingKeys = { r: () => fight("try_again"), Backspace: handBack };

  function onKey(/** @type {KeyboardEvent} */ event) {
    const isFighting = status.taken_over !== null;
    const act = (isFighting ? fightingKeys : watchingKeys)[shortcutName(event)];
    // A rebinding, or a layout such as Colemak, can put one of the fighter's moves on the same key.
    const verb = isFighting && game.call("controls.verb", event.code);
    if (!act || (verb && verb !== "skip_lesson")) return false;
    event.preventDefault();
    act();
    return true;
  }

  function onFrame(/** @type {number} */ timeMs) {
    if (wantedTick !== null) game.call("replay.control", { seek: wantedTick });
    wantedTick = null;
    status = game.call("replay.status") ?? status;
    // With no button to play it again, it goes round.
    const hasEnded = shown.playing && !status.playing && status.tick === (span.chosen.get()?.to ?? status.ticks);
    if (hasEnded && isBare.get() && !services.menus.capturing.get()) control({ playing: true });
    if (status.tick !== shown.tick) timeline.show(status.tick);
    setText(time, `${clock(status.tick)}${status.playing ? "" : hundredths(status.tick)} / ${clock(status.ticks)}`);
    setText(setup, caption(status.setup));
    if (status.playing !== shown.playing) dress(play, status.playing ? "pause" : "play", status.playing ? "Pause (Space)" : "Play (Space)");
    if (status.speed !== shown.speed) speed.value = String(status.speed);
    if (status.taken_over !== shown.taken_over) {
      watching.hidden = status.taken_over !== null;
      fighting.hidden = status.taken_over === null;
    }
    if (status.taken_over === null) cameras.list(status.fighters);
    if (status.surveyed_ticks !== markedTicks && timeMs - markedMs >= MARK_EVERY_MS) {
      [markedTicks, markedMs] = [status.surveyed_ticks, timeMs];
      timeline.mark(game.call("replay.report")?.marks ?? []);
    }
    shown = status;
  }

  showsInputs.watch((shows) => {
    control({ inputs: shows });
    inputs.setAttribute("aria-pressed", String(shows));
  }, until);
  span.chosen.watch((chosen) => {
    control({ span: chosen && [chosen.from, chosen.to] });
    timeline.shade(chosen);
  }, until);
  isBare.watch((bare) => document.body.classList.toggle("bare", bare), until);
  onTap(() => isBare.set(false), until);
  takeKeys("viewer", onKey, until);
  const stopFrames = game.on("frame", onFrame);
  region("bar").append(watching);
  region("tools").prepend(fighting);
  onFrame(0);
  const [from, to] = [moment.from ?? 0, Math.min(moment.to ?? Infinity, status.ticks)];
  if (moment.camera) cameras.set(moment.camera);
  if (from >= to && from > 0) services.toast("The link's moment is past the end of this replay.", { kind: "warning", id: "replay" });
  else if (moment.to !== undefined) playSpan({ from, to });
  else if (from > 0) control({ seek: from });
  until.addEventListener("abort", () => {
    stopFrames();
    watching.remove();
    fighting.remove();
    document.body.classList.remove("bare");
  });

  return {
    moments,
    sharing,
    toggleBare,

    playFinalBlow() {
      const blow = game.call("replay.final_blow");
      if (blow) return playHighlight(blow);
      seek(status.ticks);
      playSpan({ ...span.orNearby(), title: "The last seconds" });
    },
  };
}

/**
 * A drag turns the camera, and is no tap.
 * @param {() => void} act
 * @param {AbortSignal} signal
 */
function onTap(act, signal) {
  let [x, y] = [0, 0];
  byId("game").addEventListener("pointerdown", (event) => ([x, y] = [event.clientX, event.clientY]), { signal });
  byId("game").addEventListener("pointerup", (event) => Math.hypot(event.clientX - x, event.clientY - y) < DRAG_PIXELS && act(), { signal });
}
