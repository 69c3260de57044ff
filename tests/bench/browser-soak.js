// Eight real pages fight in real time. Each minute one of them reloads; it is the host, unless that
// is the first page, whose memory is watched for the whole run: that one only hands over.

import { setTimeout as sleep } from "node:timers/promises";

import { benchmark, checksumsAgree, hostOf, launchChromium, openPlayer } from "./support.js";
import { mashKeys, printTable, startServer } from "./support.js";

const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);
const PLAYERS = 8;
const ROWS = 6;

/** The bytes of V8's heap that are compiled code and what it keeps about that. */
async function codeBytes(tools) {
  let json = "";
  tools.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => (json += chunk));
  await tools.send("HeapProfiler.takeHeapSnapshot");
  const { snapshot: { meta }, nodes } = JSON.parse(json);
  const [type, size] = ["type", "self_size"].map((field) => meta.node_fields.indexOf(field));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += meta.node_fields.length) {
    if (meta.node_types[type][nodes[at + type]] === "code") bytes += nodes[at + size];
  }
  return bytes;
}

async function memoryOf({ page }) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await tools.send("Runtime.getHeapUsage");
  const code = await codeBytes(tools);
  await tools.detach();
  const wasm = await page.evaluate(() => window.moonspire.internals.memory.buffer.byteLength);
  return [wasm, usedSize, usedSize - code].map((bytes) => `${(bytes / 1e6).toFixed(2)} MB`);
}

await benchmark(async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const room = await server.newRoom();
  const players = [];
  for (let seat = 0; seat < PLAYERS; seat++) {
    players.push(await openPlayer(browser, server.url, { room, name: `P${seat}` }, { init: mashKeys }));
  }
  const [watched] = players;
  const rows = [];
  const start = Date.now();
  let earlierDesyncs = 0;
  for (let minute = 1; minute <= MINUTES; minute++) {
    await sleep(start + minute * 60_000 - 15_000 - Date.now());
    let host = await hostOf(players);
    if (host === watched) {
      await watched.call("peer.presence", "hidden");
      await watched.until("it has handed over", ({ role }) => role === "client");
      await watched.call("peer.presence", "visible");
      host = players[1 + (minute % (PLAYERS - 1))];
    }
    earlierDesyncs += (await host.status()).desyncs;
    await host.page.reload();
    await Promise.all(players.map((player) => player.sees(PLAYERS)));
    await checksumsAgree(players, (await watched.status()).confirmed_tick);
    if (minute % Math.ceil(MINUTES / ROWS) === 0 || minute === MINUTES) {
      const statuses = await Promise.all(players.map((player) => player.status()));
      const desyncs = statuses.reduce((sum, status) => sum + status.desyncs, earlierDesyncs);
      const errors = players.flatMap((player) => player.errors).length;
      rows.push([minute, statuses[0].term - 1, desyncs, errors, ...(await memoryOf(watched))]);
      console.error(rows.at(-1).join("  "));
    }
  }
  printTable(["Minute", "Changes of host", "Desyncs", "Page errors", "wasm memory", "JavaScript heap", "Without code"], rows);
});
