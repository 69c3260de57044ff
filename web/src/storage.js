// The browser's storage, which may be blocked, full or damaged. None of that stops the game.

/**
 * @typedef {object} Store
 * @property {(key: string) => unknown} read The parsed value, or `undefined` if there is none.
 * @property {(key: string, value: unknown) => boolean} write False if it could not be kept.
 * @property {(key: string) => void} remove
 */

/**
 * @param {() => Storage} open Even naming `localStorage` throws where it is blocked.
 * @returns {Store}
 */
export function jsonStore(open) {
  return {
    read(key) {
      try {
        return JSON.parse(open().getItem(key) ?? "");
      } catch {
        return undefined;
      }
    },
    write(key, value) {
      try {
        open().setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
    remove(key) {
      try {
        open().removeItem(key);
      } catch {
        // Blocked storage holds nothing to remove.
      }
    },
  };
}

/** Shared by every tab, and kept between visits. */
export const deviceStore = jsonStore(() => localStorage);

/** Private to this tab, and kept across a reload. */
export const tabStore = jsonStore(() => sessionStorage);

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
