// The screen for a failure that stops play: what happened, and what to do next.

import { signal } from "../signal.js";
import { h } from "./dom.js";
import { button, row } from "./fields.js";

/**
 * @typedef {object} Failure
 * @property {string} code For tests and bug reports: "room-full".
 * @property {string} title A few words.
 * @property {string} cause One sentence.
 * @property {string} next One sentence: what the player can do.
 * @property {string} [detail] Technical text, folded away.
 * @property {{ label: string, run: () => void }[]} [actions] Each closes the screen first. The
 *   default is "Reload".
 */

export const RELOAD = { label: "Reload", run: () => location.reload() };

/** @param {import("./menus.js").Menus} menus */
export function createFailures(menus) {
  const failure = signal(/** @type {Failure | null} */ (null));
  let close = () => {};

  failure.watch((shown) => {
    close();
    if (!shown) return;
    console.warn(`${shown.code}: ${shown.cause}`, shown.detail ?? "");
    const actions = (shown.actions ?? [RELOAD]).map(({ label, run }, index) => {
      const act = () => {
        if (run !== RELOAD.run) failure.set(null);
        run();
      };
      return button(label, act, { kind: index === 0 ? "primary" : "plain" });
    });
    const report = button("Report a bug", () => menus.run("report"), { kind: "quiet", icon: "bug" });
    const screen = h(
      "div",
      {
        id: "failure",
        class: "screen",
        role: "alertdialog",
        "aria-labelledby": "failure-title",
        "aria-describedby": "failure-text",
        "data-code": shown.code,
      },
      h(
        "div",
        { class: "card screen-body" },
        h("h2", { id: "failure-title" }, shown.title),
        h("div", { id: "failure-text" }, h("p", {}, shown.cause), h("p", {}, shown.next)),
        row(...actions, report),
        shown.detail &&
          h("details", {}, h("summary", {}, "Details"), h("pre", { tabindex: 0 }, shown.detail)),
      ),
    );
    close = menus.open(screen, { dismissible: false, focus: actions[0] }).close;
  });

  return {
    /** The failure on screen. Set it to `null` if the cause goes away. */
    failure,
    /**
     * Shows a failure, unless one is showing: the first is the cause of the rest.
     * @param {Failure} next
     */
    fail(next) {
      if (!failure.get()) failure.set(next);
    },
  };
}
