// Friends duel from a link, over real WebRTC, and the fight outlives its host.

import assert from "node:assert/strict";
import { test } from "node:test";

import { checksumsAgree, launchChromium, openPlayer, startServer, until } from "./support/index.js";
import { hostOf, landHit, named } from "./support/fight.js";

/** The first page makes the room; the others follow the link in its address bar. */
async function threeFriends(t) {
  const server = await startServer(t);
  const browsers = [await launchChromium(t), await launchChromium(t)];
  const ash = await openPlayer(browsers[0], server.url, { name: "Ash" });
  await until("the address bar holds the invite", () => ash.page.url().includes("room="));
  const birch = await openPlayer(browsers[1], ash.page.url(), { name: "Birch" });
  const cedar = await openPlayer(browsers[1], ash.page.url(), { name: "Cedar" });
  await Promise.all([ash, birch, cedar].map((player) => player.sees(3)));
  return { ash, birch, cedar, hostsBrowser: browsers[0] };
}

/** Whoever hosts hands over to the one page that is not hidden. */
async function makeHost(host, others) {
  if ((await hostOf([host, ...others])) === host) return;
  await Promise.all(others.map((other) => other.call("peer.presence", "hidden")));
  await host.until("it hosts", ({ role }) => role === "host");
  await Promise.all(others.map((other) => other.call("peer.presence", "visible")));
}

async function outlivesItsHost(t, depart) {
  const { ash, birch, cedar, hostsBrowser } = await threeFriends(t);
  // Ash strikes as a guest. The blow throws Cedar out of the reach of Ash's parting sweep.
  await makeHost(birch, [ash, cedar]);
  const victim = await landHit(ash, "Cedar");
  for (const player of [ash, birch, cedar]) {
    await player.until("it sees the hit", (status) => named(status, "Cedar").hits_taken > 0);
  }
  await cedar.until("Cedar is up again", (status) => named(status, "Cedar").action === "idle");
  await makeHost(ash, [birch, cedar]);
  const before = await cedar.status();

  await ash.page.keyboard.press("KeyL");
  const leftAt = performance.now();
  await depart(ash, hostsBrowser);
  const host = await hostOf([birch, cedar], before.term + 1);
  t.diagnostic(`a survivor hosted after ${Math.round(performance.now() - leftAt)} ms`);

  await checksumsAgree([birch, cedar], (await host.status()).confirmed_tick);
  for (const player of [birch, cedar]) {
    const after = await player.status();
    assert.ok(after.confirmed_tick > before.confirmed_tick);
    assert.equal(after.desyncs, 0);
    const [was, is] = [named(before, "Cedar"), named(after, "Cedar")];
    assert.equal(is.hits_taken, victim.hits_taken);
    assert.ok(Math.hypot(is.x - was.x, is.z - was.z) < 1, "Cedar stands where it stood");
    assert.deepEqual(player.errors, []);
  }
}

test("three friends meet, all see a hit, and play on when the host closes its tab", (t) =>
  outlivesItsHost(t, (host) => host.close()));

test("the survivors play on when the host is killed without a goodbye", (t) =>
  outlivesItsHost(t, (_host, browser) => browser.kill()));

test("two pages that open one link at the same moment settle on one host", async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const room = await server.newRoom();
  const players = await Promise.all(
    ["Ash", "Birch"].map((name) => openPlayer(browser, server.url, { room, name })),
  );
  await Promise.all(players.map((player) => player.sees(2)));
  await hostOf(players);
  await landHit(players[0], "Birch");
  await checksumsAgree(players, (await players[0].status()).confirmed_tick);
});

test("a reloaded page gets its seat back", async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const room = await server.newRoom();
  const ash = await openPlayer(browser, server.url, { room, name: "Ash" });
  const birch = await openPlayer(browser, server.url, { room, name: "Birch" });
  await Promise.all([ash.sees(2), birch.sees(2)]);
  const { seat } = await birch.me();

  await birch.page.reload();
  await birch.sees(2);
  assert.equal((await birch.me()).seat, seat);
  assert.equal((await ash.sees(2)).players.length, 2);
  await checksumsAgree([ash, birch], (await ash.status()).confirmed_tick);
});
