// Pausing, stepping and slowing the host's clock, and the SyncTest switch.

import { oneOf } from "../settings.js";
import { h, setText } from "../ui/dom.js";
import { button, choice, note, row, toggle } from "../ui/fields.js";

/** @type {[number, string][]} */
const SPEEDS = [[0.1, "0.1×"], [0.25, "0.25×"], [0.5, "0.5×"], [1, "1×"], [2, "2×"], [4, "4×"]];
const LOOK_EVERY_MS = 500;

/**
 * What to tell a player, who may never have heard of this menu, about the room's clock.
 * @param {number} speed
 * @param {boolean} isHost
 */
function describeClock(speed, isHost) {
  if (speed === 1) return "";
  const who = isHost ? "You have" : "The host has";
  return speed === 0 ? `${who} paused the game.` : `${who} set the game's speed to ${+speed.toFixed(2)}×.`;
}

/** @type {(context: import("./index.js").Context) => import("./index.js").Section} */
export function clockSection({ game, services, settings }) {
  const paused = settings.define("paused", /** @type {boolean} */ (false));
  const speed = settings.define("speed", /** @type {number} */ (1), oneOf(...SPEEDS.map(([n]) => n)));
  const syncTest = settings.define("sync_test", /** @type {boolean} */ (false));
  syncTest.watch((on) => game.call("debug.sync_test", on));

  const isAltered = () => paused.get() || speed.get() !== 1;
  const apply = () => {
    game.call("debug.clock", { speed: speed.get() });
    game.call("debug.clock", paused.get() ? "pause" : "resume");
  };
  // A clock stopped before the first tick would never seat the player.
  const stopWaiting = game.on("frame", () => {
    if ((game.call("debug.network")?.session.confirmed_tick ?? 0) < 2) return;
    stopWaiting();
    let started = isAltered();
    for (const setting of [speed, paused]) setting.watch(() => started && apply());
    started = true;
  });
  const step = () => {
    paused.set(true);
    game.call("debug.clock", "step");
  };

  const runNormally = () => {
    speed.set(1);
    paused.set(false);
  };
  const resume = () => {
    runNormally();
    apply();
  };
  let notice = { text: "", close: () => {} };
  setInterval(() => {
    const session = game.call("debug.network")?.session;
    if (!session) return;
    // The clock is another's now. Kept, these would stop the room again after the next reload.
    if (session.role === "client" && isAltered()) runNormally();
    const text = describeClock(session.clock_speed, session.role === "host");
    if (text === notice.text) return;
    notice.close();
    const action = session.role === "host" ? { label: "Resume", run: resume } : undefined;
    notice = { text, close: text ? services.toast(text, { id: "clock", sticky: true, action }) : () => {} };
  }, LOOK_EVERY_MS);

  const controls = h("fieldset", { "aria-label": "Clock" });
  const reading = note();
  const verdict = note();
  return {
    title: "Clock and SyncTest",
    build(until) {
      controls.replaceChildren(
        row(toggle("Pause", paused, { until }), button("Step one tick", step)),
        choice("Speed", speed, SPEEDS, { until }),
      );
      const hint = "Plays each tick again under ggrs, and compares";
      const crash = button("Crash this tab", () => game.call("debug.panic"), { icon: "warning" });
      return [controls, reading, toggle("SyncTest", syncTest, { hint, until }), verdict, crash];
    },
    refresh() {
      const { session, sync_test: test } = game.call("debug.network") ?? {};
      if (!session) return;
      controls.disabled = session.role !== "host";
      const whose = controls.disabled ? "Only the host can change the clock." : "Everyone follows it.";
      setText(reading, `Tick ${session.confirmed_tick} at ${+session.clock_speed.toFixed(2)}×. ${whose}`);
      setText(verdict, test ? `${test.checked_ticks} ticks checked, ${test.mismatches} differed.` : "");
      verdict.classList.toggle("problem", Boolean(test?.mismatches));
    },
  };
}
