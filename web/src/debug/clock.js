// Pausing, stepping and slowing the host's clock, and the SyncTest switch.

import { oneOf } from "../settings.js";
import { h, setText } from "../ui/dom.js";
import { button, choice, note, row, toggle } from "../ui/fields.js";

/** @type {[number, string][]} */
const SPEEDS = [[0.1, "0.1×"], [0.25, "0.25×"], [0.5, "0.5×"], [1, "1×"], [2, "2×"], [4, "4×"]];

/** @type {(context: import("./index.js").Context) => import("./index.js").Section} */
export function clockSection({ game, settings }) {
  const paused = settings.define("paused", /** @type {boolean} */ (false));
  const speed = settings.define("speed", /** @type {number} */ (1), oneOf(...SPEEDS.map(([n]) => n)));
  const syncTest = settings.define("sync_test", /** @type {boolean} */ (false));
  syncTest.watch((on) => game.call("debug.sync_test", on));

  const apply = () => {
    game.call("debug.clock", { speed: speed.get() });
    game.call("debug.clock", paused.get() ? "pause" : "resume");
  };
  // A clock stopped before the first tick would never seat the player.
  const stopWaiting = game.on("frame", () => {
    if (game.call("debug.network")?.session.confirmed_tick < 2) return;
    stopWaiting();
    let started = paused.get() || speed.get() !== 1;
    for (const setting of [speed, paused]) setting.watch(() => started && apply());
    started = true;
  });
  const step = () => {
    paused.set(true);
    game.call("debug.clock", "step");
  };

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
      verdict.classList.toggle("problem", test?.mismatches > 0);
    },
  };
}
