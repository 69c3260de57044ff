// The field that changes the player's name.

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, row } from "../ui/fields.js";
import { randomName } from "../names.js";

/**
 * The name is saved on Enter, on leaving the field, and when its menu closes.
 * @param {import("../signal.js").Signal<string>} name
 * @param {AbortSignal} until
 */
export function nameField(name, until) {
  const input = h("input", {
    type: "text",
    dir: "auto",
    autocomplete: "nickname",
    spellcheck: "false",
    enterkeyhint: "done",
    "aria-label": "Your name",
  });
  const save = () => {
    if (input.value !== name.get()) name.set(input.value);
    input.value = name.get();
  };
  input.addEventListener("change", save);
  until.addEventListener("abort", save);
  name.watch((value) => (input.value = value), until);
  // Also the only way to a new name with a gamepad.
  const shuffle = button("Random name", () => name.set(randomName()), {
    icon: "dice",
    iconOnly: true,
  });
  return { input, element: row(input, shuffle) };
}

/** @param {import("../services.js").Services} services */
export function openRename({ menus, name }) {
  const life = new AbortController();
  const { input, element } = nameField(name, life.signal);
  const done = button("Done", () => dialog.close(), { kind: "primary" });
  const dialog = openDialog(menus, { id: "rename", title: "Your name", focus: input }, element, done);
  input.select();
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // In the game, this key would ready up.
    event.stopPropagation();
    dialog.close();
  });
  dialog.closed.addEventListener("abort", () => life.abort());
  return dialog;
}
