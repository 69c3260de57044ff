// Short notices that go away by themselves, and a voice for screen readers.

import { byId, dismiss, h } from "./dom.js";
import { button } from "./fields.js";
import { icon } from "./icons.js";
import { region } from "./regions.js";

const MOST_SHOWN = 3;
const LEAST_SHOWN_MS = 3000;
export const READING_MS_PER_LETTER = 55;
const SPOKEN_KEPT_MS = 5000;

/**
 * @typedef {object} ToastOptions
 * @property {"info" | "warning"} [kind]
 * @property {string} [id] A toast replaces the last one with the same id. The default is its text.
 * @property {boolean} [sticky] It stays until the player or the returned function closes it.
 * @property {{ label: string, run: () => void }} [action]
 */

export function createToasts() {
  const stack = h("div", { id: "toasts", role: "status", "aria-atomic": "false" });
  const voice = h("div", { id: "voice", class: "unseen", role: "log" });
  region("notices").append(stack);
  byId("stage").append(voice);
  /** @type {Map<string, HTMLElement>} */
  const shown = new Map();

  /**
   * @param {string} text
   * @param {ToastOptions} [options]
   * @returns {() => void} Closes it.
   */
  function toast(text, { kind = "info", id = text, sticky = false, action } = {}) {
    const focused = document.activeElement;
    const close = () => {
      if (element.matches(":focus-within") && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
      if (shown.get(id) === element) shown.delete(id);
      // While it fades, the menu may already offer the same action.
      element.ariaHidden = "true";
      void dismiss(element);
    };
    const act = () => {
      close();
      action?.run();
    };
    const element = h(
      "div",
      { class: `toast ${kind}`, "data-sticky": sticky },
      kind === "warning" && icon("warning"),
      h("span", {}, text),
      action && button(action.label, act),
      sticky && button("Dismiss", close, { kind: "quiet", icon: "close", iconOnly: true }),
    );
    shown.get(id)?.remove();
    shown.delete(id);
    if (shown.size >= MOST_SHOWN) {
      const all = [...shown];
      const [oldId, old] = all.find(([, other]) => !other.hasAttribute("data-sticky")) ?? all[0];
      old.remove();
      shown.delete(oldId);
    }
    shown.set(id, element);
    stack.append(element);
    if (kind === "warning") console.warn(text);
    const readingMs = LEAST_SHOWN_MS + text.length * READING_MS_PER_LETTER;
    const expire = () => {
      // An action waits for someone who may be on their way to it.
      if (action && !sticky && element.matches(":hover, :focus-within, .menu *")) setTimeout(expire, readingMs);
      else if (sticky) element.classList.add("read");
      else close();
    };
    setTimeout(expire, action ? readingMs * 2 : readingMs);
    return close;
  }

  /**
   * Says something to screen readers only.
   * @param {string} text
   */
  function announce(text) {
    const line = voice.appendChild(h("p", {}, text));
    setTimeout(() => line.remove(), SPOKEN_KEPT_MS);
  }

  return { toast, announce, stack };
}
