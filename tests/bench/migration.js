// How long the survivors go without a new confirmed tick when the host's tab goes.

import { setTimeout as sleep } from "node:timers/promises";

import { benchmark, hostOf, launchChromium, median, ms, openPlayer } from "./support.js";
import { printTable, quantile, startServer } from "./support.js";

const RUNS = 20;
/** For the links' statistics and the order of succession to settle. */
const SETTLE_MS = 1500;

function watchForGaps() {
  let [tick, changedAt] = [0, performance.now()];
  window.longestGapMs = 0;
  setInterval(() => {
    const { confirmed_tick } = window.moonspire.status();
    if (confirmed_tick === tick) return;
    window.longestGapMs = Math.max(window.longestGapMs, performance.now() - changedAt);
    [tick, changedAt] = [confirmed_tick, performance.now()];
  }, 4);
}

/** One change of host among three pages. Gives the worse survivor's gap. */
async function measure(t, server, browser, depart) {
  const room = await server.newRoom();
  const hostsBrowser = await launchChromium(t);
  const host = await openPlayer(hostsBrowser, server.url, { room, name: "Host" });
  const survivors = [];
  for (const name of ["Second", "Third"]) {
    survivors.push(await openPlayer(browser, server.url, { room, name }));
  }
  await Promise.all([host, ...survivors].map((player) => player.sees(3)));
  await sleep(SETTLE_MS);
  const { role, term } = await host.status();
  let gaps = [];
  if (role === "host") {
    await Promise.all(survivors.map(({ page }) => page.evaluate(watchForGaps)));
    await depart(host, hostsBrowser);
    await hostOf(survivors, term + 1);
    await sleep(500);
    gaps = await Promise.all(survivors.map(({ page }) => page.evaluate(() => window.longestGapMs)));
  }
  await Promise.all([hostsBrowser.kill(), ...survivors.map(({ page }) => page.context().close())]);
  return gaps.length > 0 ? Math.max(...gaps) : measure(t, server, browser, depart);
}

await benchmark(async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const departures = { Closed: (host) => host.close(), Killed: (_host, its) => its.kill() };
  const rows = [];
  for (const [name, depart] of Object.entries(departures)) {
    const gaps = [];
    while (gaps.length < RUNS) gaps.push(await measure(t, server, browser, depart));
    rows.push([name, RUNS, ms(median(gaps)), ms(quantile(gaps, 1))]);
  }
  printTable(["The host's tab", "Runs", "Median gap", "Worst gap"], rows);
});
