// What the tests of connecting share, here and in tests/networks.

import { createSocket } from "node:dgram";
import { once } from "node:events";

import { checksumsAgree, startProgram, until } from "./support/index.js";

/** An init script that sets `window.connections`, and `window.gatheringAtOffer` if the page offers. */
export function noteConnections() {
  window.connections = [];
  const { createDataChannel } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.createDataChannel = function (...args) {
    window.connections.push(this);
    return createDataChannel.apply(this, args);
  };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    if (typeof message === "string" && message.includes('"Offer"')) {
      // The game shadows this property on each connection, so the true state is read past that.
      const newest = window.connections.at(-1);
      window.gatheringAtOffer ??= Reflect.get(RTCPeerConnection.prototype, "iceGatheringState", newest);
    }
    send.call(this, message);
  };
}

/** Waits until all are in one match, each link is `relayed` or not, and they agree on new ticks. */
export async function playTogether(players, { relayed, bots = 0 }) {
  let tick = 0;
  for (const player of players) {
    const status = await player.until(`all are ${relayed ? "relayed" : "direct"}`, (status) => {
      const present = status.players.filter((other) => other.connected);
      const others = present.filter((other) => !other.you && !other.bot);
      return (
        present.length === players.length + bots &&
        others.length === players.length - 1 &&
        others.every((other) => other.relayed === relayed)
      );
    });
    tick = Math.max(tick, status.confirmed_tick);
  }
  await checksumsAgree(players, tick, 1);
}

export async function metric(url, name) {
  const text = await (await fetch(`${url}metrics`)).text();
  return Number(text.match(new RegExp(`^moonspire_${name} (\\d+)`, "m"))[1]);
}

/** Waits until the page shows these words. */
export function shows(player, words) {
  const isShown = () => player.page.evaluate((it) => document.body.innerText.includes(it), words);
  return until(`the page says "${words}"`, isShown, { explain: () => player.describe() });
}

/** A STUN server that takes requests and never answers. */
export async function startSilentStun(t, address) {
  const socket = createSocket("udp4").bind(0, address);
  t.after(() => socket.close());
  await once(socket, "listening");
  return { url: `stun:${address}:${socket.address().port}`, asked: once(socket, "message") };
}

/** Runs `moonspire host` until the test ends. Gives its invite `link`, and `stop()`. */
export async function startHost(t, server, args = []) {
  const { url, stop, log } = await startProgram(t, ["host", "--server", server, ...args]);
  return { link: url, stop, log };
}
