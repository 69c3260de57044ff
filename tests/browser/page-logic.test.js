// The parts of the page that are plain functions, and so need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inRoom, mendLink, readCodeOrLink } from "../../web/src/connect/address.js";
import { placings } from "../../web/src/lobby/model.js";
import { comingsAndGoings, headline, newsSince, readyLabel, waitingFor } from "../../web/src/lobby/wording.js";
import { cleanName, defineName } from "../../web/src/names.js";
import { caption, result, title } from "../../web/src/replays/wording.js";
import { signal } from "../../web/src/signal.js";
import { setStatusError, status } from "../../web/src/status.js";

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
  const saved = signal("夜の鶴");
  assert.equal(defineName(saved, "Guest").get(), "Guest");
  assert.equal(defineName(saved, null).get(), "夜の鶴");
});

test("a code is found in what people really type and paste", () => {
  const link = "https://moonspire.example/?room=amber-otter-42";
  const typed = ["Amber Otter 42.", " amber_otter–42? ", "ａｍｂｅｒ　ｏｔｔｅｒ　４２", "\u200eamber-otter-42"];
  const pasted = [`<${link}>`, `(${link}).`, `${link}&fbclid=x#top`, `Join my sword duel ${link}, ok?`];
  for (const text of [...typed, ...pasted]) assert.equal(readCodeOrLink(text), "amber-otter-42", text);
  for (const text of ["", "?!", "https://moonspire.example/"]) assert.equal(readCodeOrLink(text), null, text);
});

test("a link that a chat app has escaped is mended, and any other is left alone", () => {
  const site = "https://moonspire.example/duel/";
  const mended = {
    "%23replay=TVNQ-_": "#replay=TVNQ-_",
    "%2523replay%253dTVNQ": "#replay=TVNQ",
    "index.html?embed%23replay%3DTVNQ": "index.html?embed#replay=TVNQ",
    "%3Froom%3Dlodge-46": "?room=lodge-46",
    "?room=lodge-46&name=%23one": "?room=lodge-46&name=%23one",
  };
  for (const [sent, meant] of Object.entries(mended)) assert.equal(mendLink(site + sent), site + meant);
  assert.equal(readCodeOrLink(`${site}%3Froom%3Dlodge-46`), "lodge-46");
  assert.equal(inRoom(`${site}?embed&name=Bo#replay=TVNQ`, "lodge-46"), `${site}?name=Bo&room=lodge-46`);
});

test("a code is never spelled anew, so a link leads where it always has", () => {
  for (const code of ["lodge46", "lodge-46", "team7", "amber-otter-quilt-moon42"]) assert.equal(readCodeOrLink(code), code);
});

function room(...players) {
  const seated = players.map((player, seat) => ({ seat, bot: null, connected: true, ...player }));
  return { phase: "sparring", match_number: 0, start_in_s: null, players: seated, room: { at_the_door: [] } };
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
  assert.equal(said(room({ ...me, sitting_out: true }, bo)), "I'm back / Sitting out: nobody waits for you");
  assert.equal(said(room(me, { ...bo, away: true })), "Ready / The others are away or sitting out");
  assert.equal(said(room({ ...me, ready: true }, bo, { name: "Cy", sitting_out: true })), "Cancel / Waiting for Bo");
});

test("the results put the winner's team first, ties together, and whoever sat out last", () => {
  const players = [
    { name: "Ada", wins: 0, sitting_out: true },
    { name: "Bo", wins: 1, side: "sun", you: true },
    { name: "Cy", wins: 3, side: "moon" },
    { name: "Di", wins: 0 },
    { name: "Ed", wins: 1 },
    { name: "Flo", wins: 3, side: "moon" },
    { name: "Gus", wins: 1, side: "sun" },
  ];
  const view = { ...room(...players), winner: 5 };
  const lines = placings(view).map(({ player, place, won }) => `${place ?? "-"} ${player.name}${won ? "!" : ""}`);
  assert.deepEqual(lines, ["1 Cy!", "1 Flo!", "2 Bo", "2 Gus", "2 Ed", "4 Di", "- Ada"]);
  const headlines = [5, 6, 4].map((winner) => plain(headline({ ...view, winner })));
  assert.deepEqual(headlines, ["Moon team wins", "Your team wins!", "Ed wins"]);
});

test("a replay is named by its teams, arena and mode, and an older one by its players", () => {
  const older = { players: ["Ada", "Bo", "Cy"], winner: "Bo", finished: true };
  const setup = { site: "bridge", shuffle: false, mode: "brawl", variant: "one_hit", teams: [["Ada", "Bo"], ["Cy"]] };
  const said = (summary) => plain(`${title(summary)}: ${result(summary)}`);
  assert.equal(said(older), "Ada, Bo, Cy: Bo won");
  assert.equal(said({ ...older, setup }), "Ada & Bo v Cy: Bo's team won");
  assert.equal(plain(caption(setup)), "Bridge · Brawl · One hit · Ada & Bo v Cy");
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

test("a hidden tab hears of a friend and of a match, and of nothing that is over", () => {
  const [me, bo] = [{ name: "Ada", you: true }, { name: "Bo" }];
  const said = (before, after) => plain(newsSince(before, after) ?? "");
  assert.equal(said(room(me), room(me, bo)), "Bo is here");
  assert.equal(said(room(me), room(bo, me)), "Bo is here", "whichever of the two was seated anew");
  assert.equal(said(room(me, bo), room(me, { name: "Cy" }, bo)), "Cy is here");
  assert.equal(said(room(me), { ...room(me, bo), start_in_s: 9 }), "A match is about to start");
  const started = { ...room(me, bo), phase: "match", match_number: 1 };
  assert.equal(said(room(me), started), "The match has started");
  assert.equal(said(started, started), "");
  const knocked = { ...room(me), room: { at_the_door: [{ name: "Cy" }] } };
  assert.equal(said(room(me), { ...knocked, in_charge: true }), "Cy asks to join");
  assert.equal(said(room(me), knocked), "");
  assert.equal(said(room(me, bo), { ...started, phase: "results" }), "");
  assert.equal(said(room(me), room(me, { bot: "easy" }, { ...bo, connected: false })), "");
  assert.equal(said(room(me, bo), room(me, { name: "Bob" })), "");
});

test("a trouble that comes and goes does not hide a failure from the status", () => {
  const told = () => [status().phase, status().error];
  setStatusError("failure", "Out of step.");
  for (const trouble of ["Offline.", null, "Offline."]) {
    setStatusError("trouble", trouble);
    assert.deepEqual(told(), ["error", "Out of step."]);
  }
  setStatusError("failure", null);
  assert.deepEqual(told(), ["loading", "Offline."]);
});
