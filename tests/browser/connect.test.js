import { LAN_ADDRESS, launchChromium, openPlayer, startServer, until } from "./support/index.js";

import assert from "node:assert/strict";
import test from "node:test";

import {
  metric,
  noteConnections,
  playTogether,
  shows,
  startHost,
  startSilentStun,
} from "./connect-support.js";
import { hostOf } from "./support/fight.js";

const withoutWebRtc = () => delete window.RTCPeerConnection;

const openConnections = (player) =>
  player.page.evaluate(() => window.connections.filter((it) => it.signalingState !== "closed").length);

/** Stops `noteConnections` holding them, and waits until nothing else does. */
async function connectionsAreFreed({ page }) {
  const made = await page.evaluate(() => {
    window.released = window.connections.splice(0).map((it) => new WeakRef(it));
    return window.released.length;
  });
  assert.ok(made > 0);
  await until("the connections are freed", async () => {
    await page.requestGC();
    return page.evaluate(() => window.released.every((it) => !it.deref()));
  });
}

test("a silent STUN server holds nobody up, and a finished connection is closed and freed", async (t) => {
  const stun = await startSilentStun(t, LAN_ADDRESS);
  const server = await startServer(t, { args: ["--no-relay", "--no-stun", "--stun", stun.url] });
  const browser = await launchChromium(t);
  const ada = await openPlayer(browser, server.url, { name: "Ada" }, { init: noteConnections });
  const { room } = await ada.until("there is a room", (status) => status.room);
  assert.equal(new URL(ada.page.url()).searchParams.get("room"), room);

  const bo = await openPlayer(browser, ada.page.url(), { name: "Bo" }, { init: noteConnections });
  await playTogether([ada, bo], { relayed: false });
  await stun.asked;
  const atOffer = [ada, bo].map(({ page }) => page.evaluate(() => window.gatheringAtOffer));
  assert.match((await Promise.all(atOffer)).join(""), /^(new|gathering)$/, "the offer waited for STUN");

  await bo.close();
  await until("the connection is closed", async () => (await openConnections(ada)) === 0);
  await connectionsAreFreed(ada);
  assert.deepEqual([...ada.errors, ...bo.errors], []);
});

test("a match and a change of host outlive the service, and its links work when it is back", async (t) => {
  const server = await startServer(t);
  const link = `${server.url}?room=${await server.newRoom()}`;
  const browser = await launchChromium(t);
  let players = [];
  for (const name of ["Ada", "Bo", "Cy"]) players.push(await openPlayer(browser, link, { name }));
  await playTogether(players, { relayed: false });

  await server.stop();
  await shows(players[1], "The room service cannot be reached.");
  const host = await hostOf(players);
  const { term } = await host.status();
  await host.close();
  players = players.filter((player) => player !== host);
  await hostOf(players, term + 1);
  await playTogether(players, { relayed: false });

  await startServer(t, { bind: new URL(server.url).host });
  players.push(await openPlayer(browser, link, { name: "Di" }));
  await playTogether(players, { relayed: false });
  for (const player of players) await player.until("the warning has gone", ({ error }) => !error);
});

test("without WebRTC a player is relayed, and with no relay either is told why", async (t) => {
  const server = await startServer(t);
  const link = `${server.url}?room=${await server.newRoom()}`;
  const browser = await launchChromium(t);
  const ada = await openPlayer(browser, link, { name: "Ada" });
  const bo = await openPlayer(browser, link, { name: "Bo" }, { init: withoutWebRtc });
  await playTogether([ada, bo], { relayed: true });
  await ada.page.setViewportSize({ width: 1280, height: 720 });
  await shows(ada, "Relayed");
  assert.ok((await metric(server.url, "relayed_packets_total")) > 0);

  await server.stop("SIGTERM");
  await startServer(t, { bind: new URL(server.url).host, args: ["--no-relay"] });
  await shows(bo, "You cannot reach the other players: this browser has no WebRTC");
  assert.deepEqual([...ada.errors, ...bo.errors], []);
});

test("a peer's broken offers and candidates hurt neither a page nor a dedicated host", async (t) => {
  const server = await startServer(t);
  const browser = await launchChromium(t);
  const host = await startHost(t, server.url, ["--room", "our-den"]);
  const ada = await openPlayer(browser, host.link, { name: "Ada" }, { init: noteConnections });
  await ada.until("the host is hosting", ({ role }) => role === "client");

  const rogue = await browser.newPage();
  await rogue.goto(`${server.url}health`);
  await rogue.evaluate(misbehave, "our-den");
  const refused = () => window.connections.filter((it) => it.signalingState === "closed").length;
  await until("the page has refused four", async () => (await ada.page.evaluate(refused)) >= 4);
  await until("the host has refused one", () => host.log().includes("a handshake failed"));

  const { confirmed_tick } = await ada.status();
  await ada.until("the match goes on", (status) => status.confirmed_tick > confirmed_tick + 30);
  assert.deepEqual(ada.errors, []);
  assert.doesNotMatch(host.log(), /panicked/);
  assert.equal(await host.stop("SIGTERM"), 0);
});

/** Runs in a page. Ids are random and decide who offers, so it joins four times to play both sides. */
async function misbehave(room) {
  const broken = "v=0\r\nm=application \r\na=ice-ufrag:\r\na=ice-pwd:\r\na=fingerprint:\r\n";
  const connection = new RTCPeerConnection();
  connection.createDataChannel("");
  const { sdp } = await connection.createOffer();
  for (const letter of "abcd") {
    const socket = new WebSocket(`ws://${location.host}/ws/${room}?key=${letter.repeat(16)}`);
    const signal = (receiver, attempt, step) =>
      socket.send(JSON.stringify({ Signal: { receiver, data: { attempt, step } } }));
    socket.onmessage = ({ data }) => {
      const { Welcome, Signal } = JSON.parse(data);
      for (const peer of Welcome?.peers ?? []) signal(peer, 1, { Offer: sdp });
      const { attempt, step } = Signal?.data ?? {};
      if (step?.Offer === sdp) return;
      if (step?.Offer) signal(Signal.sender, attempt, { Answer: broken });
      if (step?.Answer && step.Answer !== broken) {
        for (const junk of ["7", "{", '{"candidate":"junk"}']) {
          signal(Signal.sender, attempt, { IceCandidate: junk });
        }
        signal(Signal.sender, attempt + 1, { Offer: broken });
      }
    };
  }
}
