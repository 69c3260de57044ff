// The main thread's work with eight fighters, and the software renderer beside a bare toon scene.

import { setTimeout as sleep } from "node:timers/promises";

import { benchmark, launchChromium, median, ms, openPlayer, printTable } from "./support.js";
import { quantile, startServer, until } from "./support.js";

const MEASURE_MS = 12_000;
const HD = { width: 1280, height: 720 };
/** The main thread's work does not depend on the pixels, and few pixels give many frames. */
const TINY = { width: 320, height: 180 };

/** Notes each frame's time in the module, with the ticks since the last, until it is asked. */
function record() {
  const game = window.moonspire.internals;
  const spent = () => game.work.frameMs + game.work.tickMs;
  let before = spent();
  window.recorded = [];
  game.on("frame", (atMs) => {
    const workMs = spent() - before;
    before = spent();
    const { draw_calls, pipelines } = game.call("render.status");
    const hurt = window.moonspire.status().players.some((player) => player.hits_taken > 0);
    window.recorded.push({ atMs, workMs, draw_calls, pipelines, hurt });
  });
}

async function measure(browser, server, { query, viewport, bots }) {
  const switches = { render: null, name: "Ash", ...query };
  const player = await openPlayer(browser, server.url, switches, { context: { viewport } });
  await until("shaders are warm", async () => (await player.call("render.status")).state === "ready");
  await sleep(2000);
  await player.page.evaluate(record);
  for (let bot = 0; bot < bots; bot++) await player.call("lobby.add_bot", "medium");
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
    const times = run.frames.map((frame) => frame.workMs);
    const firstHit = run.frames.findIndex((frame) => frame.hurt);
    const aroundHit = times.slice(Math.max(0, firstHit - 3), firstHit + 4);
    work.push([
      quality,
      run.perSecond.toFixed(0),
      ms(median(times)),
      ms(quantile(times, 0.95)),
      firstHit < 0 ? "no hit" : ms(Math.max(...aroundHit)),
      run.frames.at(-1).pipelines - run.frames[0].pipelines,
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
