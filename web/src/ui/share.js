// The clipboard and the share sheet, which browsers withhold from pages on plain HTTP.

import { h } from "./dom.js";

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
