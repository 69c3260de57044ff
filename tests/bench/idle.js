// The CPU that a page costs while its player waits in the lobby.

import { setTimeout as sleep } from "node:timers/promises";

import { TINY, benchmark, launchChromium, openDrawing, openPlayer, printTable, startServer } from "./support.js";

/** Longer than the page takes to rest. */
const WAIT_MS = 33_000;
const MEASURE_MS = 15_000;

/** The shares of a core that the page's process and the whole browser use, and the frames made a second. */
async function load(browser, { page }) {
  const tools = await browser.newBrowserCDPSession();
  const seconds = async () => {
    const { processInfo } = await tools.send("SystemInfo.getProcessInfo");
    const sum = (processes) => processes.reduce((total, { cpuTime }) => total + cpuTime, 0);
    return [sum(processInfo.filter(({ type }) => type === "renderer")), sum(processInfo)];
  };
  const frames = () => page.evaluate(() => window.moonspire.internals.work.frames);
  await sleep(WAIT_MS);
  const [before, framesBefore] = await Promise.all([seconds(), frames()]);
  await sleep(MEASURE_MS);
  const [after, framesAfter] = await Promise.all([seconds(), frames()]);
  const perSecond = (amount) => ((amount / MEASURE_MS) * 1000).toFixed(1);
  return [...after.map((used, at) => `${perSecond((used - before[at]) * 100)}%`), perSecond(framesAfter - framesBefore)];
}

await benchmark(async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const shown = await openDrawing(browser, server, { quality: "lowest" }, TINY);
  const rows = [["Shown", ...(await load(browser, shown))]];
  await shown.page.context().close();

  // A headless tab cannot be hidden. What that changes is that no frames come, and the game is told.
  const init = () => (window.requestAnimationFrame = () => 0);
  const hidden = await openPlayer(browser, server.url, { name: "Ash" }, { init });
  await hidden.call("peer.presence", "hidden");
  rows.push(["Hidden", ...(await load(browser, hidden))]);
  printTable(["An idle lobby", "The page's process", "The whole browser", "Frames a second"], rows);
});
