// The main thread's work with eight fighters, and the software renderer beside a bare toon scene.

import { setTimeout as sleep } from "node:timers/promises";

import { HD, benchmark, launchChromium, median, ms, openDrawing, printTable } from "./support.js";
import { quantile, startFight, startServer } from "./support.js";

const MEASURE_MS = 12_000;
/** The main thread's work does not depend on the pixels, and few pixels give many frames. */
const TINY = { width: 320, height: 180 };

/** Notes each frame's time in the module, and the time in the match's ticks so far. */
function record() {
  const game = window.moonspire.internals;
  let before = game.work.frameMs;
  window.recorded = [];
  game.on("frame", (atMs) => {
    const { frameMs, tickMs } = game.work;
    const workMs = frameMs - before;
    before = frameMs;
    const { draw_calls, pipelines } = game.call("render.status");
    const hurt = window.moonspire.status().players.some((player) => player.hits_taken > 0);
    window.recorded.push({ atMs, workMs, tickMs, draw_calls, pipelines, hurt });
  });
}

async function measure(browser, server, { query, viewport, bots }) {
  const player = await openDrawing(browser, server, query, viewport);
  await sleep(2000);
  await player.page.evaluate(record);
  await startFight(player, bots);
  await sleep(MEASURE_MS);
  const frames = (await player.page.evaluate(() => window.recorded)).slice(1);
  const { width, height } = await player.call("render.status");
  await player.page.context().close();
  const perSecond = (1000 * (frames.length - 1)) / (frames.at(-1).atMs - frames[0].atMs);
  return { frames, perSecond, pixels: `${width} × ${height}` };
}

await benchmark(async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const work = [];
  for (const quality of ["lowest", "high"]) {
    const run = await measure(browser, server, { query: { quality }, viewport: TINY, bots: 7 });
    const [first, last] = [run.frames[0], run.frames.at(-1)];
    // Ticks run apart from frames, so each frame is charged a sixtieth of a second of them.
    const ticksMs = ((last.tickMs - first.tickMs) / (last.atMs - first.atMs)) * (1000 / 60);
    const times = run.frames.map((frame) => frame.workMs + ticksMs);
    const firstHit = run.frames.findIndex((frame) => frame.hurt);
    const aroundHit = times.slice(Math.max(0, firstHit - 3), firstHit + 4);
    work.push([
      quality,
      run.perSecond.toFixed(0),
      ms(median(times)),
      ms(quantile(times, 0.95)),
      firstHit < 0 ? "no hit" : ms(Math.max(...aroundHit)),
      last.pipelines - first.pipelines,
      Math.max(...run.frames.map((frame) => frame.draw_calls)),
    ]);
  }
  const heads = ["Quality", "Frames a second", "Median", "95th percentile", "At the first hit"];
  printTable([...heads, "Shaders made in play", "Most draw calls"], work);

  const scenes = [
    ["Bare toon scene", { scene: "bare" }, 0],
    ["A duel", {}, 1],
    ["Eight fighters", {}, 7],
  ];
  const rates = [];
  for (const [name, scene, bots] of scenes) {
    const query = { quality: "lowest", ...scene };
    rates.push({ name, ...(await measure(browser, server, { query, viewport: HD, bots })) });
  }
  const toBare = ({ perSecond }) => (perSecond / rates[0].perSecond).toFixed(2);
  printTable(
    ["720p, lowest quality", "Pixels drawn", "Frames a second", "To bare"],
    rates.map((run) => [run.name, run.pixels, run.perSecond.toFixed(1), toBare(run)]),
  );
});
