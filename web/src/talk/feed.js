// What has been written and emoted. It lives in this page's memory and nowhere else: never pass it
// to a toast or the console, which a bug report holds.

import { signal } from "../signal.js";
import { dismiss, h } from "../ui/dom.js";
import { region } from "../ui/regions.js";
import { READING_MS_PER_LETTER } from "../ui/toasts.js";

/** @typedef {{ person: string | null, name: string, text: string, isEmote?: boolean }} Entry */

const MOST_KEPT = 100;
const MOST_SHOWN = 4;
const LEAST_SHOWN_MS = 7000;
const EMOTE_SHOWN_MS = 3000;

/** @param {Entry} entry */
export function entryLine({ person, name, text, isEmote }) {
  const classes = ["chat-line", isEmote && "emote", !person && "own"].filter(Boolean).join(" ");
  return h("p", { class: classes }, h("bdi", { class: "name" }, name), isEmote ? " " : ": ", h("bdi", {}, text));
}

export function createFeed() {
  const entries = signal(/** @type {Entry[]} */ ([]));
  const recent = h("div", { id: "chat-feed", role: "log", "aria-label": "Messages" });
  region("notices").append(recent);

  /** @param {Entry} entry */
  function add(entry) {
    entries.set([...entries.get().slice(1 - MOST_KEPT), entry]);
    const line = recent.appendChild(entryLine(entry));
    if (recent.childElementCount > MOST_SHOWN) recent.firstElementChild?.remove();
    const shownMs = entry.isEmote ? EMOTE_SHOWN_MS : LEAST_SHOWN_MS + entry.text.length * READING_MS_PER_LETTER;
    // In a hidden tab it waits for its reader.
    const expire = () => (document.hidden ? line.isConnected && setTimeout(expire, shownMs) : dismiss(line));
    setTimeout(expire, shownMs);
  }

  return { entries, add };
}
