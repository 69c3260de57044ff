// Ways out of the page: the clipboard, the share sheet and downloads. Plain HTTP lacks the first two.

import { h } from "./dom.js";

/** A download must have begun by then. */
const KEEP_FILE_MS = 60_000;

export const COPY_BY_HAND = "This browser would not copy it. Copy the selected link by hand.";

/**
 * Call it from a click or a key press.
 * @param {string} text
 * @returns {Promise<boolean>} False if the player has to copy it by hand.
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text);
  }
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const holder = h("textarea", { class: "unseen", readonly: true }, text);
  document.body.append(holder);
  holder.select();
  holder.setSelectionRange(0, text.length);
  try {
    return document.execCommand("copy");
  } catch {
    return false;
  } finally {
    holder.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
}

export const canShare = () => typeof navigator.share === "function";

/**
 * @param {ShareData} data
 * @returns {Promise<boolean>} False if the sheet could not open. Closing it unused is no failure.
 */
export async function share(data) {
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

/**
 * Hands the player a file through the browser's downloads. The browser inside a chat app drops such a
 * download and says nothing, so on a touch screen the share sheet is offered too.
 * @param {import("../services.js").Services} services
 * @param {string} name
 * @param {Blob} contents
 */
export function saveFile({ toast }, name, contents) {
  const url = URL.createObjectURL(contents);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), KEEP_FILE_MS);
  if (!matchMedia("(pointer: coarse)").matches) return;

  const files = [new File([contents], name, { type: contents.type })];
  const advise = () => toast("If no file appears, open this page in Safari or Chrome and save it there.", { id: "save" });
  if (!navigator.canShare?.({ files })) return void advise();
  const run = async () => (await share({ files })) || advise();
  toast("If no file appears, share it instead.", { id: "save", action: { label: "Share file", run } });
}
