// What real browsers do to a host's tab: hide it, freeze it, starve it, and give it a bad link.
//
// Puppeteer drives these, because Playwright keeps every page visible and unthrottled.
// FREEZE_SECONDS=120 makes the freeze a long one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { checksumsAgree, findChromium, openPlayer, startServer, until } from "./support/index.js";
import { CHROMIUM_FLAGS } from "./support/browsers.js";
import { hostOf, named } from "./support/fight.js";
import puppeteer from "puppeteer-core";

const FREEZE_MS = 1000 * Number(process.env.FREEZE_SECONDS ?? 0);

async function launchOrdinaryChromium(t) {
  const browser = await puppeteer.launch({
    executablePath: findChromium(),
    // Chromium refuses to start its sandbox as root, which a test in a network namespace is.
    args: [...CHROMIUM_FLAGS, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
    ],
    defaultViewport: { width: 640, height: 360 },
    pipe: true,
    timeout: 120_000,
  });
  t.after(() => browser.close());
  return browser;
}

const network = (player) => player.call("debug.network");
const visibility = (player) => player.page.evaluate(() => document.visibilityState);

async function playOn(players) {
  await Promise.all(players.map((player) => player.sees(players.length)));
  await checksumsAgree(players, (await (await hostOf(players)).status()).confirmed_tick, 1);
  for (const player of players) {
    assert.equal((await player.status()).desyncs, 0);
    assert.deepEqual(player.errors, []);
  }
}

test("a match outlasts what a browser does to its host's tab", async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchOrdinaryChromium(t)]);
  const room = await server.newRoom();
  const players = [];
  for (const name of ["Ash", "Birch"]) players.push(await openPlayer(browser, server.url, { room, name }));
  await playOn(players);
  const cast = async () => {
    const host = await hostOf(players);
    return { ...(await host.me()), host, other: players.find((player) => player !== host) };
  };

  await t.test("a hidden host hands over, is replaced by name, and keeps its place", async () => {
    const { host, other, name, seat, x, z } = await cast();
    const cover = await host.page.browserContext().newPage();
    await cover.bringToFront();
    await until("the tab is hidden", async () => (await visibility(host)) === "hidden");
    await other.until("the other hosts", ({ role }) => role === "host");
    const successor = (await other.me()).name;
    await until("a notice names the new host", () =>
      host.page.evaluate((text) => new RegExp(text).test(document.body.textContent), `${successor}\\W*is now the host`),
    );

    // Long enough to be dropped, had it stopped answering.
    const { confirmed_tick } = await other.status();
    await host.until("six seconds have passed", (status) => status.confirmed_tick > confirmed_tick + 360);
    assert.equal(await visibility(host), "hidden");
    const kept = named(await other.status(), name);
    assert.deepEqual([kept.connected, kept.seat, kept.x, kept.z], [true, seat, x, z]);
    await cover.close();
    await host.page.bringToFront();
    await playOn(players);
  });

  await t.test("a host frozen without warning comes back as a client, in its seat", async () => {
    const { host, other, name, seat } = await cast();
    // A browser's own freeze hides the page first, which would let it hand over.
    const devtools = await host.page.createCDPSession();
    await devtools.send("Debugger.enable");
    await devtools.send("Debugger.pause");
    await other.until("the frozen host is dropped", (status) => !named(status, name).connected);
    await sleep(FREEZE_MS);
    const before = await other.status();
    assert.equal(before.role, "host");
    await devtools.send("Debugger.resume");
    await devtools.detach();

    await host.until(
      "it follows the match that went on",
      (status) => status.role === "client" && status.confirmed_tick > before.confirmed_tick,
    );
    await playOn(players);
    assert.equal((await host.me()).seat, seat);
    assert.equal((await other.status()).counters.keyframes_installed, before.counters.keyframes_installed);
  });

  await t.test("a host that draws five frames a second does not slow the other", async () => {
    const { host, other } = await cast();
    await host.page.evaluate(() => {
      window.stopDawdling = window.moonspire.internals.on("frame", () => {
        for (const end = performance.now() + 200; performance.now() < end; );
      });
    });
    await until("the slow page bears its own delay, and the other keeps full speed", async () => {
      const [startMs, before] = [performance.now(), await network(other)];
      await sleep(1000);
      const [after, slow] = [await network(other), await network(host)];
      const ticks = after.session.predicted_tick - before.session.predicted_tick;
      const isUnhindered =
        after.counters.stalled_ticks === before.counters.stalled_ticks &&
        after.session.input_delay_ticks === 0 &&
        ticks >= 0.045 * (performance.now() - startMs);
      return isUnhindered && after.session.role === "host" && slow.warnings.too_slow;
    });
    await host.page.evaluate(() => window.stopDawdling());
    await playOn(players);
  });

  await t.test("the shaper's switches add lag, jitter and loss, and the page warns of it", async () => {
    const query = { room, name: "Cedar", lag: "200", jitter: "20", loss: "10" };
    const cedar = await openPlayer(browser, server.url, query);
    await playOn([...players, cedar]);
    const isShaped = (link) =>
      link.ping_ms.least >= 155 &&
      link.jitter_ms.mean >= 8 &&
      [link.loss_up_percent, link.loss_down_percent].every(({ mean }) => mean > 4 && mean < 20);
    await until("its link to the host shows all three", async () => {
      const { links, warnings } = await network(cedar);
      return warnings.loss && links.some(isShaped);
    });
    await until("the warning is drawn", async () => (await cedar.call("hud.words")).includes("Loss"));
  });
});
