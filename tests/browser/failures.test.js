// Each thing that can go wrong gets a sentence with its cause, and a next step that works.
// connect.test.js has those for a missing WebRTC and an unreachable service, and
// drawing.test.js loses a real graphics context.

import { launchChromium, openPlayer, startServer, until } from "./support/index.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { KEEP_TOASTS, assertAccessible, press, reads } from "./page-support.js";

const WASM = "**/moonspire_bg.wasm";
const CALM = { serviceWorkers: "block", reducedMotion: "reduce", viewport: { width: 640, height: 480 } };

/** The game's module, but a test can add to its events what takes another build or nine pages to cause. */
const MODULE_WITH_EXTRA_EVENTS = `
  import * as real from "./moonspire.js?real";
  export * from "./moonspire.js?real";
  export default real.default;
  const extra = [];
  window.raise = (...event) => extra.push(JSON.stringify([event]));
  export const takeEvents = () => extra.shift() ?? real.takeEvents();
`;

const CANNOT_START = [
  {
    when: "there is no WebGL2",
    query: { render: null },
    init: "HTMLCanvasElement.prototype.getContext = () => null;",
    says: /draws with WebGL2.*Turn on hardware acceleration/,
  },
  {
    when: "there is no WebAssembly",
    init: "delete window.WebAssembly;",
    says: /needs WebAssembly.*another browser/,
  },
  {
    when: "the download breaks",
    wasm: (route) => route.abort(),
    says: /connection broke.*Check your connection, then reload/,
  },
  {
    when: "the download is damaged",
    wasm: (route) => route.fulfill({ contentType: "application/wasm", body: "not a module" }),
    says: /download was damaged.*Reload/,
  },
  {
    when: "memory runs out",
    init: "WebAssembly.instantiateStreaming = () => Promise.reject(new RangeError('Out of memory'));",
    says: /enough memory.*Close some other tabs/,
  },
  {
    when: "the room code in the link is damaged",
    query: { room: "a" },
    says: /room code in the link is malformed.*Ask your friend for the link again/,
  },
  {
    when: "a switch in the link is wrong",
    query: { lag: "lots" },
    says: /lag must be a number from 0 to 5000.*Correct it/,
  },
];

async function assertFailure(player, says) {
  const { error } = await player.until("the game has failed", ({ phase }) => phase === "error");
  assert.match(error, says);
  const shown = await player.page.locator("#failure-text").innerText();
  assert.equal(shown.replace(/\s+/g, " "), error);
}

test("when things go wrong", async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const newDevice = async (t, options) => {
    const device = await browser.newContext({ ...CALM, ...options });
    t.after(() => device.close());
    return device;
  };

  for (const { when, query, init, wasm, says } of CANNOT_START) {
    await t.test(`the game says why it cannot start when ${when}`, async (t) => {
      const device = await newDevice(t);
      if (wasm) await device.route(WASM, wasm);
      await assertFailure(await openPlayer(device, server.url, query, { init }), says);
    });
  }

  await t.test("the loading bar shows before any of the game has come", async (t) => {
    const device = await newDevice(t);
    await device.route(WASM, () => {});
    const page = await device.newPage();
    await page.goto(`${server.url}?render=off`, { waitUntil: "domcontentloaded" });
    await page.getByRole("progressbar", { name: /Loading/ }).waitFor();
    await assertAccessible({ page }, "the loading screen");
  });

  await t.test("the loading screen fades, but is cut away on a device too slow to show that", async (t) => {
    const init = () => {
      const note = ({ target }) => (window.hasFaded ||= target.matches("#loading.leaving"));
      new MutationObserver((changes) => changes.forEach(note)).observe(document, { subtree: true, attributeFilter: ["class"] });
    };
    for (const [query, fades] of [[{ render: "off" }, true], [{ render: null, quality: "lowest" }, false]]) {
      const { page } = await openPlayer(await newDevice(t, { viewport: { width: 320, height: 180 } }), server.url, query, { init });
      await page.locator("#loading").waitFor({ state: "detached" });
      assert.equal(await page.evaluate(() => Boolean(window.hasFaded)), fades, JSON.stringify(query));
      await page.close();
    }
  });

  await t.test("a page whose scripts do not run says so", async (t) => {
    const device = await newDevice(t);
    await device.route("**/main.js", (route) => route.abort());
    const player = await openPlayer(device, server.url, {}, { wait: false });
    await reads(player, "[role=alert]", /did not download, or this browser is too old. Reload/);
    const page = await (await newDevice(t, { javaScriptEnabled: false })).newPage();
    await page.goto(server.url);
    assert.ok(await page.locator("noscript p").isVisible());
  });

  await t.test("a full room, another version, lost graphics and a device out of step are explained", async (t) => {
    const device = await newDevice(t);
    await device.route("**/moonspire.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: MODULE_WITH_EXTRA_EVENTS }),
    );
    const player = await openPlayer(device, server.url);
    const raise = (...event) => player.page.evaluate((event) => window.raise(...event), event);
    await player.until("there is a room", ({ room }) => room);
    await raise("render.state", { state: "lost" });
    await reads(player, ".toast", /reset the graphics. The match goes on.*reload: your seat is kept/);
    await raise("render.state", { state: "ready" });
    await player.page.locator(".toast", { hasText: "graphics" }).waitFor({ state: "detached" });
    await raise("peer.notice", { kind: "room_full" });
    await reads(player, ".toast", /room is full: all eight seats are taken.*next free seat/);
    await raise("peer.notice", { kind: "other_version", ours_is_older: false });
    await reads(player, ".toast", /has an older version.*Ask them to reload/);
    await raise("peer.notice", { kind: "other_version", ours_is_older: true });
    await reads(player, ".toast", /has a newer version.*Reload to update/);
    await assertAccessible(player, "the warnings");
    await raise("peer.notice", { kind: "too_many_repairs" });
    await assertFailure(player, /different match from the host's.*Reload/);
    await Promise.all([player.page.waitForEvent("load"), press(player, "Reload", "#failure")]);
    await player.sees(1);
    await raise("render.state", { state: "failed", error: "no adapter" });
    await assertFailure(player, /could not set up the game's 3D graphics.*Reload/);
  });

  await t.test("in a room of two", async (t) => {
    const room = await server.newRoom();
    const open = async (name) => openPlayer(await newDevice(t), server.url, { room, name }, { init: KEEP_TOASTS });
    const [host, guest] = [await open("Ada"), await open("Bo")];
    await Promise.all([host.sees(2), guest.sees(2)]);
    const seat = (await guest.me()).seat;

    await t.test("a lost connection is explained, and the notice goes once it is back", async () => {
      await guest.call("debug.shape", { loss_percent: 100 });
      await reads(guest, ".toast", /connection to the other players was lost. Check your network/);
      await guest.call("debug.shape", {});
      await Promise.all([host.sees(2), guest.sees(2)]);
      await guest.page.locator(".toast", { hasText: "was lost" }).waitFor({ state: "detached" });
    });

    await t.test("a player too far from the host is told why their moves are late", async () => {
      await guest.call("debug.shape", { lag_ms: 700 });
      await until("whichever does not host is told", async () => {
        const toasts = await Promise.all([host, guest].map(({ page }) => page.evaluate(() => window.toasts)));
        return /too slow, so your moves are delayed.*Move nearer/.test(toasts.join());
      });
      await guest.call("debug.shape", {});
    });

    await t.test("a crash stops one player only, who can report it and reload into their seat", async () => {
      await guest.call("debug.panic");
      await assertFailure(guest, /A bug stopped the game.*Reload to take your seat back/);
      await assertAccessible(guest, "the failure screen");
      await press(guest, "Report a bug");
      const [report] = await Promise.all([guest.page.waitForEvent("download"), press(guest, "Save report")]);
      const text = Buffer.concat(await (await report.createReadStream()).toArray()).toString();
      assert.match(text, /a crash was asked for/);
      await Promise.all([guest.page.waitForEvent("load"), press(guest, "Reload", "#failure")]);
      await Promise.all([host.sees(2), guest.sees(2)]);
      assert.equal((await guest.me()).seat, seat);
      assert.equal((await host.status()).players.length, 2);
    });
  });
});
