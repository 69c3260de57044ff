// Where the software renderer's frame goes, by material, with eight fighters at 720p.

import { setTimeout as sleep } from "node:timers/promises";

import { HD, benchmark, launchChromium, median, ms, openDrawing, printTable } from "./support.js";
import { startFight, startServer } from "./support.js";

const MEASURE_MS = 12_000;

/** Runs in the page. Waits for each draw call to finish before the next begins, and times it. */
function timeEachDraw() {
  const game = window.moonspire.internals;
  const gl = document.getElementById("game").getContext("webgl2");
  const pixel = new Uint8Array(4);
  const speck = gl.createFramebuffer();
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1);
  // Reading any pixel back waits for all that came before, which `finish` does not in Chromium.
  const timeToFinish = (work) => {
    const startMs = performance.now();
    work();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, speck);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return performance.now() - startMs;
  };
  let times = [];
  for (const name of ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]) {
    const draw = gl[name].bind(gl);
    gl[name] = (...values) => {
      timeToFinish(() => {});
      const waitMs = timeToFinish(() => {});
      times.push(timeToFinish(() => draw(...values)) - waitMs);
    };
  }
  window.profiled = [];
  game.on("frame", () => {
    const draws = game.call("render.draws");
    if (draws.length === times.length) window.profiled.push(draws.map((draw, at) => ({ ...draw, ms: times[at] })));
    times = [];
  });
}

await benchmark(async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const player = await openDrawing(browser, server, { quality: "lowest" }, HD);
  await startFight(player, 7);
  await sleep(2000);
  await player.page.evaluate(timeEachDraw);
  await sleep(MEASURE_MS);
  const frames = await player.page.evaluate(() => window.profiled);

  const row = (name, belongs) => {
    const typical = (of) => median(frames.map((draws) => draws.filter(belongs).reduce((sum, draw) => sum + of(draw), 0)));
    return [name, typical(() => 1), typical((draw) => draw.triangles), typical((draw) => draw.ms)];
  };
  const materials = [...new Set(frames.flat().map((draw) => draw.material))];
  const rows = materials.map((material) => row(material, (draw) => draw.material === material));
  printTable(
    ["Material", "Draw calls", "Triangles", "Time"],
    [...rows.sort((a, b) => b[3] - a[3]), row("All", () => true)].map((cells) => cells.with(3, ms(cells[3]))),
  );
});
