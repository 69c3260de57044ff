// Recent matches, kept in IndexedDB. Where that is blocked or full they last as long as the tab.

import { signal } from "../signal.js";
import { isRecord } from "../storage.js";

/** @typedef {Bridge.SavedMatch & { playedMs: number, pinned?: true }} Kept */

const DATABASE = "moonspire.replays";
const VERSION = 1;
const STORE = "matches";
/** Pinned matches are kept besides these. */
export const MOST_KEPT = 30;
export const MOST_PINNED = 100;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  const database = await answer(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @param {unknown} value
 * @returns {value is Kept}
 */
function isKept(value) {
  return (
    isRecord(value) &&
    typeof value.file === "string" &&
    Number.isFinite(value.playedMs) &&
    Array.isArray(value.summary?.players)
  );
}

export function createShelf() {
  /** Newest first. */
  const matches = signal(/** @type {Kept[]} */ ([]));
  /** False once the browser has refused to keep one. */
  const lasting = signal(true);
  /** What the database does not hold yet, or never will. @type {Map<string, Kept>} */
  const unwritten = new Map();
  /** @type {IDBDatabase | null} */
  let database = null;
  const opened = openDatabase().then(
    (result) => void (database = result),
    () => lasting.set(false),
  );

  /**
   * Starts the write in this very task: a page that is closing gets no other.
   * @param {(store: IDBObjectStore) => void} change
   * @param {() => void} [done]
   */
  function write(change, done) {
    try {
      const transaction = database?.transaction(STORE, "readwrite");
      if (!transaction) return;
      transaction.oncomplete = done ?? null;
      transaction.onabort = () => lasting.set(false);
      change(transaction.objectStore(STORE));
      transaction.commit?.();
    } catch {
      lasting.set(false);
    }
  }

  /** @param {Kept[]} all Where an id comes twice, the later one stands. */
  function show(all) {
    const newestFirst = [...new Map(all.map((kept) => [kept.id, kept])).values()];
    newestFirst.sort((a, b) => b.playedMs - a.playedMs);
    matches.set(newestFirst);
  }

  /** The matches that are neither pinned nor among the newest. */
  const surplus = () => matches.get().filter(({ pinned }) => !pinned).slice(MOST_KEPT);

  /** @param {Bridge.SavedMatch | Kept} recording One that is put back keeps its date. */
  function keep(recording) {
    const earlier = matches.get().find(({ id }) => id === recording.id);
    put({ playedMs: Date.now(), ...earlier, ...recording });
    if (!earlier) void refresh();
  }

  /**
   * @param {string} id
   * @param {boolean} isPinned
   * @returns {boolean} False if there are too many pins already.
   */
  function pin(id, isPinned) {
    const [found, pins] = [matches.get().find((kept) => kept.id === id), matches.get().filter(({ pinned }) => pinned)];
    if (isPinned && pins.length >= MOST_PINNED) return false;
    if (found) put({ ...found, pinned: isPinned || undefined });
    return true;
  }

  /** @param {Kept} kept */
  function put(kept) {
    unwritten.set(kept.id, kept);
    write(
      (store) => store.put(kept),
      () => unwritten.get(kept.id) === kept && unwritten.delete(kept.id),
    );
    show([...matches.get(), kept]);
  }

  /** Reads what this tab and others have kept. Only then is anything let go, since another tab may have pinned it. */
  async function refresh() {
    await opened;
    try {
      const pending = [...unwritten.values()];
      const stored = database ? await answer(database.transaction(STORE).objectStore(STORE).getAll()) : [];
      show([...stored.filter(isKept), ...pending, ...unwritten.values()]);
    } catch {
      lasting.set(false);
    }
    for (const { id } of surplus()) remove(id);
  }

  /** @param {string} id */
  function remove(id) {
    unwritten.delete(id);
    write((store) => store.delete(id));
    matches.set(matches.get().filter((kept) => kept.id !== id));
  }

  return { matches, lasting, keep, pin, refresh, remove, surplus };
}
