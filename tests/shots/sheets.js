// Contact sheets: frames of one animation side by side, played by the real rules.

export const CELL = { width: 320, height: 300 };
const FRAMES = 12;
const COLUMNS = 4;
/** The attacks' wind-ups are compared on this tick, at which a player has to name them. */
const WIND_UP_TICK = 12;

/** Runs in the page: draws each `[reel, tick, eye, target]` into one cell of a sheet. */
function tile({ cells, columns, cell }) {
  const game = window.moonspire.internals;
  const sheet = document.createElement("canvas");
  sheet.width = columns * cell.width;
  sheet.height = Math.ceil(cells.length / columns) * cell.height;
  const pen = sheet.getContext("2d", { willReadFrequently: true });
  pen.font = "bold 14px sans-serif";
  pen.fillStyle = "#fff";
  cells.forEach(([reel, tick, eye, target], index) => {
    game.call("studio.reel", [reel, tick]);
    game.call("camera.choose", { fixed: { eye, target } });
    window.nextFrame();
    const [x, y] = [(index % columns) * cell.width, Math.floor(index / columns) * cell.height];
    pen.drawImage(document.getElementById("game"), x, y, cell.width - 2, cell.height - 2);
    pen.fillText(`${reel}, tick ${tick}`, x + 8, y + cell.height - 12);
  });
  return sheet.toDataURL().split(",")[1];
}

/** One cell, seen from an offset from the hero. */
function framed({ name, hero }, tick, offset) {
  const [x, y, z] = hero[tick]?.position ?? [0, 0, 0];
  const target = [x, 1.25 + (y < 0 ? y : y * 0.6), z];
  return [name, tick, target.map((part, axis) => part + offset[axis]), target];
}

/** The ticks worth showing: those of the hero's action, or all of them if it only moves about. */
function chosenTicks({ hero }) {
  const busy = hero.flatMap((each, tick) => (each?.busy ? [tick] : []));
  const [first, last] = [Math.max(0, (busy[0] ?? 0) - 1), busy.at(-1) ?? hero.length - 1];
  return Array.from({ length: FRAMES }, (_, frame) => Math.round(first + ((last - first) * frame) / (FRAMES - 1)));
}

/** Each sheet's name, and a function that renders it as a PNG. */
export async function sheets(studio) {
  const reels = await studio.player.call("studio.reels");
  const sheet = (cells, columns) => async () =>
    Buffer.from(await studio.player.page.evaluate(tile, { cells, columns, cell: CELL }), "base64");
  const attacks = reels.filter(({ name }) => ["side", "vertical", "roll"].includes(name));
  const windUps = [[-3.2, 0.8, 3.6], [4.7, 0.6, 0.4], [-1.6, 1.4, -4.3]].flatMap((offset) =>
    attacks.map((reel) => framed(reel, WIND_UP_TICK, offset)),
  );
  return [
    ["wind-ups", sheet(windUps, attacks.length)],
    ...reels.map((reel) => [
      reel.name.replaceAll(" ", "-"),
      sheet(chosenTicks(reel).map((tick) => framed(reel, tick, [-4.4, 0.8, 2.1])), COLUMNS),
    ]),
  ];
}
