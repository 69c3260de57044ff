// The browser's storage, which may be blocked, full or damaged. None of that stops the game.

/**
 * @typedef {object} Store
 * @property {(key: string) => unknown} read The parsed value, or `undefined` if there is none.
 * @property {(key: string, value: unknown) => boolean} write False if it could not be kept.
 * @property {(key: string) => void} remove
 * @property {(key: string) => boolean} setAside Copies the text, if there is any, to `KEY.damaged`.
 *   False if it could not.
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
    setAside(key) {
      try {
        const text = open().getItem(key);
        if (text) open().setItem(`${key}.damaged`, text);
        return true;
      } catch {
        return false;
      }
    },
  };
}

/**
 * A value kept as `{ "version": 1, [field]: value }`. What this build cannot read is never lost:
 * a newer version is left alone, and anything else is set aside before it is replaced.
 * @template T
 * @param {Store} store
 * @param {{ key: string, version: number, field: string, fits: (value: unknown) => value is T }} format
 * @returns {{ read: () => T | undefined, write: (value: T) => boolean }}
 */
export function versioned(store, { key, version, field, fits }) {
  /** @type {(stored: unknown) => stored is Record<string, any>} */
  const isReadable = (stored) => isRecord(stored) && stored.version === version && fits(stored[field]);
  return {
    read() {
      const stored = store.read(key);
      return isReadable(stored) ? stored[field] : undefined;
    },
    write(value) {
      const stored = store.read(key);
      if (isRecord(stored) && stored.version > version) return false;
      if (isReadable(stored)) return store.write(key, { ...stored, [field]: value });
      return store.setAside(key) && store.write(key, { version, [field]: value });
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
