// A bug report holds the match that the player means, and never loses what they typed.

import { MOONSPIRE, ROOT, launchChromium, openPlayer, startServer } from "./support/index.js";

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { PHONE, closeMenu, openTab, press, reload } from "./page-support.js";

const REPLAY = readFileSync(path.join(ROOT, "tests/replays/rules-1/duel.moonspire")).toString("base64url");

const verify = (input) => JSON.parse(execFileSync(MOONSPIRE, ["replay", "verify", "-", "--json"], { input }));
const verifyText = (text) => verify(Buffer.from(text, "base64url"));

test("a bug report", async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const player = await openPlayer(browser, server.url, {}, { context: { ...PHONE, reducedMotion: "reduce" } });
  const { page } = player;
  const reader = await (await browser.newContext(PHONE)).newPage();
  const words = page.getByRole("textbox", { name: "What happened" });
  const isIn = (phase) => player.until(`the phase is ${phase}`, (status) => status.phase === phase);

  async function begin() {
    if ((await player.status()).phase !== "error") await openTab(player, "Settings");
    await press(player, "Report a bug");
  }
  async function save() {
    const [download] = await Promise.all([page.waitForEvent("download"), press(player, "Save report")]);
    const file = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
    await reader.setContent(file);
    return { file, ...JSON.parse(await reader.locator("#facts").textContent()) };
  }

  await t.test("keeps its text through closing and a reload, until it is saved, and wraps it", async () => {
    const text = `${"My sword fell through the floor. ".repeat(20)}${"x".repeat(300)}`;
    await begin();
    await words.fill(text);
    await closeMenu(player);
    await press(player, "Report a bug");
    assert.equal(await words.inputValue(), text);
    await reload(player);
    await begin();
    assert.equal((await save()).words, text);
    assert.equal(await reader.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await begin();
    assert.equal(await words.inputValue(), "");
    await closeMenu(player);
    await closeMenu(player);
  });

  await t.test("made after the results, holds the match and then the sparring", async () => {
    await player.call("lobby.add_bot", "dummy");
    await player.sees(2);
    for (const [command, phase] of [["start", "round"], ["stop", "results"], ["stop", "sparring"]]) {
      await player.call("lobby.command", command);
      await isIn(phase);
    }
    await begin();
    const { file, replay, live_replay } = await save();
    assert.equal(verifyText(replay).from_opening, true);
    assert.equal(verifyText(live_replay).from_opening, false);
    assert.deepEqual(verify(file), verifyText(replay));
    await closeMenu(player);
  });

  await t.test("made in the viewer, holds the replay being watched, even after a crash", async () => {
    await page.evaluate((text) => (location.hash = `replay=${text}`), REPLAY);
    await isIn("replay");
    await begin();
    assert.deepEqual(verifyText((await save()).replay), verifyText(REPLAY));
    await player.call("debug.panic");
    await isIn("error");
    await press(player, "Report a bug", "#failure");
    assert.deepEqual(verifyText((await save()).replay), verifyText(REPLAY));
  });

  await t.test("holds each change of role, with its cause", async () => {
    const room = await server.newRoom();
    const friend = await openPlayer(browser, server.url, { room });
    await page.goto(`${server.url}?render=off&room=${room}`);
    await Promise.all([player.sees(2), friend.sees(2)]);
    await friend.close();
    await player.until("it hosts alone", ({ role, players }) => role === "host" && players.some(({ connected }) => !connected));
    await begin();
    assert.match((await save()).trace.join("\n"), /^\d+ ms: .+ in term \d+, as .+/m);
  });

  await t.test("takes its picture in a frame that the game drew, though a cap skips most", async () => {
    await player.call("view.frame_cap", 1);
    await page.evaluate(() => {
      const game = window.moonspire.internals;
      let before;
      game.on("frame", () => (before = game.work.frames));
      CanvasRenderingContext2D.prototype.drawImage = () => (window.wasJustDrawn = game.work.frames > before);
    });
    await begin();
    await save();
    assert.equal(await page.evaluate(() => window.wasJustDrawn), true);
  });

  await t.test("made after a crash in sparring, holds the sparring", async () => {
    await page.goto(`${server.url}?render=off`);
    await player.until("it has sparred a while", ({ confirmed_tick }) => confirmed_tick > 300);
    await player.call("debug.panic");
    await isIn("error");
    await begin();
    assert.ok(verifyText((await save()).replay).ticks > 0);
  });
});
