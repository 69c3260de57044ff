// Writes every sound of the game as a WAV file, to listen to or to measure.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import { render } from "../../web/src/sound/recipe.js";
import { RECIPES } from "../../web/src/sound/recipes.js";

const HEADER_BYTES = 44;

/** 16-bit PCM. A sample beyond full scale is clipped, as a player would clip it. */
function wav({ rate, channels }) {
  const frameBytes = 2 * channels.length;
  const file = Buffer.alloc(HEADER_BYTES + channels[0].length * frameBytes);
  file.write("RIFF....WAVEfmt ");
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20);
  file.writeUInt16LE(channels.length, 22);
  file.writeUInt32LE(rate, 24);
  file.writeUInt32LE(rate * frameBytes, 28);
  file.writeUInt16LE(frameBytes, 32);
  file.writeUInt16LE(16, 34);
  file.write("data", 36);
  file.writeUInt32LE(file.length - HEADER_BYTES, 40);
  channels.forEach((samples, channel) => {
    samples.forEach((sample, index) => {
      const value = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
      file.writeInt16LE(value, HEADER_BYTES + index * frameBytes + channel * 2);
    });
  });
  return file;
}

const [folder, ...extra] = process.argv.slice(2);
if (!folder || folder.startsWith("-") || extra.length > 0) {
  console.error("usage: node assets/scripts/sounds.js FOLDER");
  process.exit(2);
}
try {
  mkdirSync(folder, { recursive: true });
  for (const [name, recipe] of Object.entries(RECIPES)) {
    for (let take = 0; take < (recipe.takes ?? 1); take++) {
      writeFileSync(path.join(folder, `${name}-${take + 1}.wav`), wav(render(recipe, take)));
    }
  }
} catch (error) {
  console.error(`cannot write the sounds to ${folder}: ${error.message}`);
  process.exit(1);
}
