import assert from "node:assert/strict";
import { test } from "node:test";

import { PNG } from "pngjs";

import { launchChromium, startServer } from "./support/index.js";
import { Studio } from "./support/studio.js";

const SMALL = { viewport: { width: 320, height: 180 } };

/** Runs in the page first. It keeps every fragment shader, and makes a 2D canvas read back as noise. */
function resistFingerprinting() {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  window.fragmentShaders = [];
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    if (this.getShaderParameter(shader, this.SHADER_TYPE) === this.FRAGMENT_SHADER) window.fragmentShaders.push(source);
    shaderSource.call(this, shader, source);
  };
  CanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) => {
    const noise = Uint8ClampedArray.from({ length: width * height * 4 }, (_, at) => (at % 4 === 1 ? 0 : 200 + Math.random() * 55));
    return new ImageData(noise, width);
  };
}

/** Runs in the page, and counts what the game asks of WebGL from now on. */
function countCalls() {
  window.calls = { draws: 0, compiles: 0 };
  const prototype = WebGL2RenderingContext.prototype;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    const kind = /^draw(Arrays|Elements)/.test(name) ? "draws" : name === "linkProgram" && "compiles";
    if (!kind) continue;
    const original = prototype[name];
    prototype[name] = function (...values) {
      window.calls[kind] += 1;
      return original.apply(this, values);
    };
  }
}

/** Runs in the page. It ends in a later task than the loss, since only then may the context be restored. */
function loseContext() {
  const canvas = document.getElementById("game");
  window.switchboard = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
  window.switchboard.loseContext();
  return new Promise((resolve) => canvas.addEventListener("webglcontextlost", () => setTimeout(resolve)));
}

/** Runs in the page. */
function restoreContext() {
  const canvas = document.getElementById("game");
  window.switchboard.restoreContext();
  return new Promise((resolve) => canvas.addEventListener("webglcontextrestored", () => resolve()));
}

/** Runs in the page: draws a frame, and counts the pixels of the moon, the sky, fire and the first fighter. */
function census() {
  window.nextFrame();
  const game = document.getElementById("game");
  const copy = new OffscreenCanvas(game.width, game.height).getContext("2d");
  copy.drawImage(game, 0, 0);
  const { data } = copy.getImageData(0, 0, game.width, game.height);
  const found = { moon: 0, sky: 0, fire: 0, fighter: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    const isHigh = at < data.length * 0.4;
    if (isHigh && Math.min(red, green, blue) > 200) found.moon += 1;
    if (isHigh && red < 60 && blue > 60) found.sky += 1;
    if (isHigh && red > 200 && blue < 110) found.fire += 1;
    if (!isHigh && red > 170 && green < 110) found.fighter += 1;
  }
  return found;
}

async function assertShowsTheTower(studio) {
  await studio.stage([[0, 7, Math.PI]]);
  await studio.look([0, 2.6, 13], [0, 1.8, 7]);
  await studio.roll(80, [], 40);
  const found = await studio.player.page.evaluate(census);
  assert.ok(Object.values(found).every((pixels) => pixels > 25), JSON.stringify(found));
}

/** Against the dark zenith, the HUD's text is all that is white. The noise would be magenta. */
async function assertShowsText(studio) {
  await studio.stage([[0, 0, 0], [0, 5, 0]], { seat: 0, hud: true });
  await studio.look([0, 30, 0], [0, 60, 1]);
  await studio.roll(80, [], 40);
  const { data } = PNG.sync.read(await studio.picture());
  const found = { white: 0, magenta: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    if (Math.min(red, green, blue) > 180) found.white += 1;
    if (Math.min(red, blue) > 120 && green < 40) found.magenta += 1;
  }
  assert.ok(found.white > 100 && found.white < 3000 && found.magenta === 0, JSON.stringify(found));
}

/** How many of a picture's pixels pass a test of their red, green and blue, and where their middle is. */
function find(png, passes) {
  const { data, width } = PNG.sync.read(png);
  let [pixels, columns, rows] = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (!passes(...data.subarray(at, at + 3))) continue;
    pixels += 1;
    columns += (at / 4) % width;
    rows += at / 4 / width;
  }
  return { pixels, share: (pixels * 4) / data.length, column: columns / pixels, row: rows / pixels };
}

/** For each arena, a colour of its sky, and a share of the picture that no other sky fills with it. */
const SKIES = {
  bridge: [(red, green, blue) => red > green + 15 && blue > green + 40, 0.25],
  belfry: [(red, green, blue) => blue > 125 && green > red + 30 && blue > green + 30, 0.25],
  deck: [(red, green, blue) => green > red + 40 && green > blue, 0.005],
};

async function assertShowsEachArena(studio) {
  for (const site of Object.keys(SKIES)) {
    await studio.stage([], {}, { site });
    await studio.look([0, 3, 30], [0, 17, 70]);
    const picture = await studio.picture();
    const seen = Object.keys(SKIES).filter((sky) => find(picture, SKIES[sky][0]).share > SKIES[sky][1]);
    assert.deepEqual(seen, [site]);
  }
}

/** The second fighter is blue. It is seen from the torch's side, with only the floor behind it. */
async function assertBlueStaysBlueByATorch(studio) {
  await studio.stage([[0, 9, 0], [4.1, -15.3, 0]]);
  await studio.look([4.5, 3.6, -16.9], [4.1, 1.1, -15.3]);
  await studio.roll(80, [], 40);
  const picture = await studio.picture();
  const blue = find(picture, (red, green, blue) => blue > 170 && blue > green + 20 && green > red + 50).pixels;
  const mint = find(picture, (red, green, blue) => green > 150 && green > red + 20 && green > blue).pixels;
  assert.ok(blue > 300 && mint < blue / 20, JSON.stringify({ blue, mint }));
}

async function assertTheBellSwings(studio) {
  const isBronze = (red, green, blue) => red > 170 && red > blue * 2.6 && green > red * 0.52;
  await studio.stage([], {}, { site: "belfry" });
  await studio.look([0, 9, 4], [0, 1.5, 0]);
  const before = find(await studio.picture(), isBronze);
  await studio.play(40);
  const after = find(await studio.picture(), isBronze);
  const moved = Math.hypot(after.column - before.column, after.row - before.row);
  assert.ok(Math.min(before.pixels, after.pixels) > 300 && moved > 20, JSON.stringify({ before, after }));
}

test("drawing", async (t) => {
  const { url } = await startServer(t);
  const studio = await Studio.open(await launchChromium(t), url, { quality: "high" }, SMALL, resistFingerprinting);
  const { player } = studio;
  await player.page.evaluate(countCalls);
  const calls = () => player.page.evaluate(() => window.calls);

  await t.test("the picture has a moon, a sky, torches and a fighter", () => assertShowsTheTower(studio));

  await t.test("the HUD has text where a canvas reads back as noise", () => assertShowsText(studio));

  await t.test("eight fighters take at most 80 draw calls, and their first hits compile nothing", async (t) => {
    const turns = Array.from({ length: 8 }, (_, seat) => (seat * Math.PI) / 4);
    await studio.stage(turns.map((turn) => [Math.sin(turn) * 4, Math.cos(turn) * 4, turn + Math.PI, "hard"]), { seat: 0, hud: true }, { pit: true });
    const counts = [];
    let hits = 0;
    for (let frame = 0; frame < 12; frame += 1) {
      const fighters = await studio.roll(20, [], 5);
      hits = Math.max(hits, fighters.filter((fighter) => fighter?.hits_taken).length);
      const before = await calls();
      const status = await studio.frame();
      assert.equal((await calls()).draws - before.draws, status.draw_calls);
      counts.push(status.draw_calls);
    }
    t.diagnostic(`draw calls: ${counts.join(", ")}`);
    assert.ok(hits > 0, "nobody was hit");
    assert.ok(Math.max(...counts) <= 80, `${counts}`);
    assert.equal((await calls()).compiles, 0);
  });

  await t.test("each arena has its own sky from its first frame, and compiles nothing", async () => {
    await assertShowsEachArena(studio);
    assert.equal((await calls()).compiles, 0);
  });

  await t.test("the bell is drawn where it has swung to", () => assertTheBellSwings(studio));

  await t.test("a blue fighter stays blue beside a torch", () => assertBlueStaysBlueByATorch(studio));

  await t.test("another quality takes over without a blank frame", async () => {
    await player.call("render.quality", "lowest");
    await studio.stage([]);
    await studio.look([0, 30, 0], [0, 60, 1]);
    let status;
    for (let frame = 0; status?.quality !== "lowest"; frame += 1) {
      status = await studio.frame();
      assert.ok(frame < 60 && status.state === "ready" && status.draw_calls > 5, JSON.stringify(status));
    }
    await assertShowsTheTower(studio);
    await assertShowsEachArena(studio);
    await assertBlueStaysBlueByATorch(studio);
  });

  await t.test("no fragment shader makes a struct, whose members an Adreno GPU would hold at 16 bits", async () => {
    const sources = await player.page.evaluate(() => window.fragmentShaders);
    const made = sources.flatMap((source) =>
      [...source.matchAll(/^struct (\w+)/gm)].map(([, name]) => name).filter((name) => source.includes(` ${name}(`)),
    );
    assert.ok(sources.length > 20, `only ${sources.length} were compiled`);
    assert.deepEqual([...new Set(made)], []);
  });

  await t.test("the picture comes back after the context is lost", async () => {
    await player.page.evaluate(loseContext);
    await studio.reaches("lost");
    await player.page.evaluate(restoreContext);
    await studio.reaches("ready");
    await assertShowsTheTower(studio);
    await assertShowsText(studio);
    assert.equal((await player.status()).error, null);
  });

  await t.test("the picture comes back after the context is lost and restored between two frames", async () => {
    await player.page.evaluate(loseContext);
    await player.page.evaluate(restoreContext);
    await studio.reaches("ready");
    await assertShowsTheTower(studio);
  });
});
