// Finds out what is printed on the player's keys and whose gamepad they hold, for the prompts.

/** @typedef {ReturnType<typeof createHardware>} Hardware */

const QWERTY = { KeyQ: "q", KeyW: "w", KeyA: "a", KeyZ: "z", KeyM: "m" };
const AZERTY = { KeyQ: "a", KeyW: "z", KeyA: "q", KeyZ: "w", KeyM: "," };

/** @param {import("../game.js").Game} game */
export function createHardware(game) {
  // Only Chromium on a secure page gives the layout. Elsewhere it is a guess, which keys correct.
  const likelyAzerty = /^(fr(?!-(CA|CH))|nl-BE)\b/i.test(navigator.language);
  /** @type {Record<string, string>} */
  const layout = { ...(likelyAzerty ? AZERTY : QWERTY) };
  let pad = "";
  const tell = () => game.call("controls.hardware", { layout, pad });

  async function askBrowser() {
    try {
      const keyboard = /** @type {any} */ (navigator).keyboard;
      Object.assign(layout, Object.fromEntries(await keyboard.getLayoutMap()));
      tell();
    } catch {
      // The guess stands.
    }
  }
  addEventListener("focus", askBrowser);
  tell();
  void askBrowser();

  return {
    /** @param {KeyboardEvent} event */
    learnKey({ code, key, shiftKey, altKey }) {
      const printed = key.toLowerCase();
      if ([...printed].length !== 1 || shiftKey || altKey || layout[code] === printed) return;
      // One key tells these two common layouts apart, and so names its neighbours too.
      for (const family of [QWERTY, AZERTY]) {
        const fits = Object.entries(family).some(([at, letter]) => at === code && letter === printed);
        if (fits) Object.assign(layout, family);
      }
      layout[code] = printed;
      tell();
    },
    /** @param {string} id */
    usePad(id) {
      if (id === pad) return;
      pad = id;
      tell();
    },
  };
}
