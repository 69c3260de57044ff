import { launchChromium, openPlayer, startServer, until } from "./support/index.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { tuneDescription } from "../../web/src/talk/call.js";
import { cleanMessage, rateLimit } from "../../web/src/talk/limits.js";
import { gamepad } from "./devices/index.js";
import { assertAccessible, closeMenu, openTab, press } from "./page-support.js";
import { hostOf } from "./support/fight.js";

test("a message is one bounded line of visible text", () => {
  assert.equal(cleanMessage(" well\n\tmet\u0007\u202e "), "well met");
  assert.equal(cleanMessage("سلام\u200cها 👩‍🚀"), "سلام\u200cها 👩‍🚀");
  assert.equal(cleanMessage(`a${"\u0301".repeat(50)}`).length, 5);
  assert.equal(cleanMessage(`a${"😀".repeat(500)}`), `a${"😀".repeat(99)}`);
  for (const nothing of ["", " \u200b\u2060 ", 7, null, ["hi"]]) assert.equal(cleanMessage(nothing), "");
});

test("a rate limit allows each sender a burst, and then one at a time", () => {
  const [may, ada, bo] = [rateLimit({ burst: 2, everyMs: 1000 }), {}, {}];
  assert.deepEqual([0, 0, 0, 999, 1000, 1000].map((ms) => may(ada, ms)), [true, true, false, false, true, false]);
  assert.ok(may(bo, 1000));
});

test("a peer can ask for neither more bits nor anything but one stream of Opus", () => {
  const audio = "v=0\r\nm=audio 9 UDP/TLS/RTP/SAVPF 0 111\r\na=rtpmap:0 PCMU/8000\r\na=rtpmap:111 opus/48000/2\r\n";
  const tuned = tuneDescription(`${audio}a=fmtp:111 maxaveragebitrate=510000\r\n`);
  assert.match(tuned, /SAVPF 111\r\na=rtpmap:111 opus\S+\r\na=fmtp:111 \S*usedtx=1\S*maxaveragebitrate=18000\r\n$/);
  for (const sdp of ["", `${audio}m=video 9 UDP/TLS/RTP/SAVPF 96\r\n`, audio.replace("opus", "G722")]) {
    assert.throws(() => tuneDescription(sdp));
  }
});

/** Lines leave the screen by themselves, so this keeps all that were shown. */
function keepLines() {
  window.lines = [];
  const keep = (changes) => window.lines.push(...changes.flatMap((it) => [...it.addedNodes]).map((it) => it.textContent));
  new MutationObserver(keep).observe(document.getElementById("chat-feed"), { childList: true });
}

test("three friends write and emote, at 5% loss", async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const room = await server.newRoom();
  const players = [];
  for (const name of ["Ada", "Bo", "Cy"]) {
    const options = { ...gamepad.options, context: { reducedMotion: "reduce" } };
    players.push(await openPlayer(browser, server.url, { room, name, loss: 5, jitter: 20 }, options));
  }
  const [ada, bo, cy] = players;
  for (const player of players) {
    await player.sees(3);
    await player.page.evaluate(keepLines);
  }
  const field = (player) => player.page.getByRole("textbox", { name: "Message" });
  async function say(player, text) {
    await player.page.keyboard.press("KeyT");
    await field(player).fill(text);
    await player.page.keyboard.press("Enter");
    await player.page.locator("#chat").waitFor({ state: "detached" });
  }
  const lines = ({ page }) => page.evaluate(() => window.lines);
  const reads = (player, line) => until(`"${line}" is shown`, async () => (await lines(player)).includes(line), { explain: () => lines(player) });
  // A page lists someone a moment before it can write to them.
  for (const player of players) {
    await openTab(player, "Room");
    await player.page.locator(".voices > *").nth(1).waitFor();
    await closeMenu(player);
  }

  await t.test("no key reaches the fight, markup stays text, and composing sends nothing", async () => {
    await ada.page.keyboard.press("KeyT");
    await ada.page.keyboard.type("<b>wasd</b> m1 ");
    const session = await ada.page.context().newCDPSession(ada.page);
    await session.send("Input.imeSetComposition", { text: "よる", selectionStart: 2, selectionEnd: 2 });
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 });
    await session.send("Input.insertText", { text: "夜" });
    assert.equal(await field(ada).inputValue(), "<b>wasd</b> m1 夜");
    await assertAccessible(ada, "the chat");
    await ada.page.keyboard.press("Enter");
    for (const player of players) await reads(player, "Ada: <b>wasd</b> m1 夜");
    assert.equal((await lines(bo)).length, 1);
    assert.ok((await ada.call("lobby.view")).players.every(({ ready }) => !ready));
    assert.doesNotMatch(await ada.page.evaluate(() => localStorage["moonspire.settings"]), /sound.muted/);
  });

  await t.test("an emote comes from a key, or from the wheel by gamepad", async () => {
    await bo.page.keyboard.press("Digit5");
    await reads(ada, "Bo asks: again?");
    const pad = await gamepad.grip(cy);
    await pad.press("RS");
    await cy.page.getByRole("dialog", { name: "Emote wheel" }).waitFor();
    await assertAccessible(cy, "the wheel");
    for (const button of ["Up", "A"]) await pad.press(button);
    await reads(ada, "Cy taunts");
  });

  await t.test("muting someone mutes their text and their emotes", async () => {
    const mute = async (isMuted) => {
      await openTab(bo, "Room");
      await bo.page.getByRole("switch", { name: "Mute Ada" }).setChecked(isMuted);
      await closeMenu(bo);
    };
    await mute(true);
    await bo.page.evaluate(() => window.moonspire.internals.on("talk.mail", ({ text }) => (window.lastMail = text)));
    await ada.page.keyboard.press("Digit2");
    await say(ada, "unheard");
    await until("Bo's page has it", () => bo.page.evaluate(() => window.lastMail?.includes("unheard")));
    await mute(false);
    await say(ada, "heard");
    await reads(bo, "Ada: heard");
    assert.deepEqual((await lines(bo)).filter((line) => /Ada taunts|unheard/.test(line)), []);
    await reads(cy, "Ada taunts");
  });

  await t.test("nothing of it is in a bug report, or in storage", async () => {
    await openTab(bo, "Settings");
    await press(bo, "Report a bug");
    const [download] = await Promise.all([bo.page.waitForEvent("download"), press(bo, "Save report")]);
    const report = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
    const [stored, replays] = [await bo.page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), report.match(/#replay=[\w-]+/g)];
    const decoded = replays.map((link) => Buffer.from(link.slice("#replay=".length), "base64url").toString());
    for (const text of [report, stored, ...decoded]) assert.doesNotMatch(text, /wasd|unheard/);
    await bo.page.locator("#report").waitFor({ state: "detached" });
    await closeMenu(bo);
  });

  await t.test("messages arrive once and in order through a change of host", async () => {
    const host = await hostOf(players);
    const [writer, reader] = players.filter((player) => player !== host);
    const { name } = await writer.me();
    const sent = [1, 2, 3, 4, 5].map((number) => `number ${number}`);
    for (const text of sent) {
      await say(writer, text);
      if (text === sent[1]) await host.page.context().close();
    }
    await hostOf([writer, reader]);
    await reads(reader, `${name}: ${sent.at(-1)}`);
    assert.deepEqual((await lines(reader)).filter((line) => line.includes("number")), sent.map((text) => `${name}: ${text}`));
    assert.deepEqual([...writer.errors, ...reader.errors], []);
  });
});

test("the open menu lets go of the volume of someone who has left", async (t) => {
  const [server, browser] = await Promise.all([startServer(t), launchChromium(t)]);
  const room = await server.newRoom();
  const ada = await openPlayer(browser, server.url, { room, name: "Ada" });
  const bo = await openPlayer(browser, server.url, { room, name: "Bo" });
  const mute = (name) => ada.page.getByRole("switch", { name: `Mute ${name}` });
  await openTab(ada, "Room");
  await mute("Bo").waitFor();
  const row = await ada.page.locator(".voices > *").elementHandle();
  await bo.close();
  await ada.page.locator(".voices > *").waitFor({ state: "detached" });

  // A row that still listened would write its caption again at the next arrival.
  await row.evaluate((element) => element.querySelector("bdi").remove());
  await openPlayer(browser, server.url, { room, name: "Cy" });
  await mute("Cy").waitFor();
  assert.equal(await row.evaluate((element) => element.querySelector("bdi")), null);
});
