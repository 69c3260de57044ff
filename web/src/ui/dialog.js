// A small modal card with a title and a close button.

import { freshId, h } from "./dom.js";
import { button } from "./fields.js";

/**
 * @param {import("./menus.js").Menus} menus
 * @param {{ id: string, title: string, focus?: HTMLElement }} options
 * @param {...import("./dom.js").Child} children
 */
export function openDialog(menus, { id, title, focus }, ...children) {
  const heading = h("h2", { id: freshId() }, title);
  const close = button("Close", () => menu.close(), { kind: "quiet", icon: "close", iconOnly: true });
  const element = h(
    "div",
    { id, class: "card dialog", role: "dialog", "aria-labelledby": heading.id },
    h("div", { class: "dialog-head" }, heading, close),
    children,
  );
  const menu = menus.open(element, { focus });
  return menu;
}
