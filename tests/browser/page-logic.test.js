// The parts of the page that are plain functions, and so need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { readCodeOrLink } from "../../web/src/connect/address.js";
import { comingsAndGoings, readyLabel, waitingFor } from "../../web/src/lobby/wording.js";
import { cleanName, defineName } from "../../web/src/names.js";
import { savedSeats } from "../../web/src/seat.js";
import { SETTINGS_KEY, between, createSettings } from "../../web/src/settings.js";
import { jsonStore } from "../../web/src/storage.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

function storeHolding(text) {
  const storage = { getItem: () => text, setItem: (_, next) => (text = next) };
  return jsonStore(() => storage);
}

const volumeIn = (store) => createSettings(store).define("sound.volume", 0.8, between(0, 1));

test("settings saved in version 1 still open", () => {
  const settings = createSettings(storeHolding(fixture("settings-v1.json")));
  assert.equal(defineName(settings, null).get(), "夜の鶴");
  assert.equal(settings.define("sound.volume", 0.8).get(), 0.35);
});

test("seats saved in version 1 still open, for a day", () => {
  const store = storeHolding(fixture("seats-v1.json"));
  const hour = 60 * 60 * 1000;
  assert.equal(savedSeats(store, 1798000000000 + 23 * hour)[0].room, "FIXTURE");
  assert.deepEqual(savedSeats(store, 1798000000000 + 25 * hour), []);
});

test("damaged settings read as the defaults, and can be saved over", () => {
  const values = ["loud", 7, -1, null, [0.5], {}].map((value) =>
    JSON.stringify({ version: 1, values: { "sound.volume": value } }),
  );
  for (const text of [null, "", "{", "null", "[]", "7", '{"version":1,"values":3}', ...values]) {
    const store = storeHolding(text);
    assert.equal(volumeIn(store).get(), 0.8, text);
    volumeIn(store).set(0.2);
    assert.equal(volumeIn(store).get(), 0.2, text);
  }
});

test("with storage blocked, a change lasts for the visit and is known to be unsaved", () => {
  const settings = createSettings(jsonStore(() => assert.fail("blocked")));
  const volume = settings.define("sound.volume", 0.8);
  volume.set(0.2);
  assert.equal(volume.get(), 0.2);
  assert.equal(settings.saving.get(), false);
});

test("an older tab erases nothing that a newer one saved", () => {
  const newerKey = storeHolding('{"version":1,"values":{"future":1}}');
  volumeIn(newerKey).set(0.2);
  assert.deepEqual(newerKey.read(SETTINGS_KEY).values, { future: 1, "sound.volume": 0.2 });
  const newerFormat = storeHolding('{"version":2,"other":1}');
  volumeIn(newerFormat).set(0.2);
  assert.deepEqual(newerFormat.read(SETTINGS_KEY), { version: 2, other: 1 });
});

test("a name keeps any script, and loses only what could hide or reorder text", () => {
  for (const name of ["Zoë", "夜の鶴", "مريم", "می‌خواهم", "👩‍👩‍👧", "<b>&amp;</b>"]) {
    assert.equal(cleanName(name), name);
  }
  assert.equal(cleanName("  Ada\n\tLace\u202e\u0007 "), "Ada Lace");
  for (const blank of ["", "   ", "\u200b\u3164", "\u0301"]) assert.equal(cleanName(blank), "");
});

test("a long name is cut between whole letters", () => {
  assert.equal(cleanName("a".repeat(1e6)), "a".repeat(24));
  assert.equal(cleanName("👩‍👩‍👧".repeat(9)), "👩‍👩‍👧".repeat(4));
});

test("a name in a link does not replace the saved one", () => {
  const store = storeHolding(fixture("settings-v1.json"));
  assert.equal(defineName(createSettings(store), "Guest").get(), "Guest");
  assert.equal(defineName(createSettings(store), null).get(), "夜の鶴");
});

test("a code is found in what people really type and paste", () => {
  const link = "https://moonspire.example/?room=amber-otter-42";
  const typed = ["Amber Otter 42.", " amber_otter–42? ", "ａｍｂｅｒ　ｏｔｔｅｒ　４２", "\u200eamber-otter-42"];
  const pasted = [`<${link}>`, `(${link}).`, `${link}&fbclid=x#top`, `Join my sword duel ${link}, ok?`];
  for (const text of [...typed, ...pasted]) assert.equal(readCodeOrLink(text), "amber-otter-42", text);
  for (const text of ["", "?!", "https://moonspire.example/"]) assert.equal(readCodeOrLink(text), null, text);
});

function room(...players) {
  const seated = players.map((player, seat) => ({ seat, bot: null, connected: true, ...player }));
  return { phase: "sparring", start_in_s: null, players: seated };
}
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");

test("the lobby says what the next match waits for", () => {
  const [me, bo] = [{ name: "Ada", you: true }, { name: "Bo" }];
  const said = (view) => `${readyLabel(view)} / ${plain(waitingFor(view, null))}`;
  assert.equal(said(room(me, { bot: "dummy" })), "Fight a bot / Practise while friends arrive");
  assert.equal(said(room(me, bo)), "Ready / Spar until everyone is ready");
  assert.equal(said(room({ ...me, ready: true }, bo)), "Cancel / Waiting for Bo");
  assert.equal(said(room(me, { ...bo, ready: true })), "Ready / 1 of 2 ready");
  assert.equal(said({ ...room(me, bo), start_in_s: 9 }), "Ready / Starts in 9 s, ready or not");
});

test("leaving is told apart from losing the connection, and joining from coming back", () => {
  const [me, bo] = [{ name: "Ada", you: true }, { name: "Bo" }];
  const away = room(me, { ...bo, connected: false });
  const said = (before, after) => comingsAndGoings(before, after).map(({ text }) => plain(text));
  assert.deepEqual(said(room(me), room(me, bo)), ["Bo joined"]);
  assert.deepEqual(said(away, room(me, bo)), ["Bo is back"]);
  assert.deepEqual(said(room(me, bo), away), ["Bo left"]);
  assert.deepEqual(said(room(me, { ...bo, silent: true }), away), ["Bo lost the connection"]);
  assert.deepEqual(said(room(me), room(bo, me)), [], "those who were here first did not join");
});
