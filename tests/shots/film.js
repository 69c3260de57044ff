// A short duel for the README: a leap beats a sweep, and then two sweeps clash.

export const SCREEN = { width: 560, height: 315 };
/** Twenty frames a second. */
const TICKS_A_FRAME = 3;
const [EMBER, SKY] = [
  { seat: 0, target: 1 },
  { seat: 1, target: 0 },
];

const both = (ember, sky) => [
  { ...EMBER, attack: ember },
  { ...SKY, attack: sky },
];

/** A take is a list of beats. A beat is its cues, and how many frames it lasts. */
const TAKES = [
  [[[], 3], [both("side", "vertical"), 25]],
  [[both("side", "side"), 22]],
];

/** Yields each frame as a PNG. */
export async function* film(studio) {
  for (const take of TAKES) {
    await studio.stage([[-2.6, -9, Math.PI / 2], [1.4, -9.6, -Math.PI / 2]]);
    await studio.look([-1.9, 2.3, -2.4], [-1.3, 1.8, -11]);
    await studio.roll(80, [EMBER, SKY], 40);
    for (const [cues, frames] of take) {
      for (let frame = 0; frame < frames; frame += 1) {
        await studio.play(TICKS_A_FRAME, frame === 0 ? cues : []);
        yield await studio.picture();
      }
    }
  }
}
