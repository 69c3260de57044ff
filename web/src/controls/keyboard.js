// Keys, by their position on the keyboard.

const TAKES_TEXT =
  "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";

/**
 * @param {import("../game.js").Game} game
 * @param {import("../services.js").Services} services
 * @param {import("./hardware.js").Hardware} hardware
 */
export function installKeyboard(game, services, hardware) {
  addEventListener("keydown", (event) => {
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (shortcut || event.defaultPrevented || event.isComposing || belongsToFocus(event)) return;
    hardware.learnKey(event);
    if (services.menus.capturing.get()) return void game.call("controls.use", "keyboard");
    const button = { control: event.code, down: true, repeat: event.repeat };
    if (game.call("controls.button", button)) event.preventDefault();
  });
  addEventListener(
    "keyup",
    (event) => {
      // macOS reports no key that is lifted while Command is down.
      if (event.key === "Meta") game.call("controls.release");
      else game.call("controls.button", { control: event.code, down: false });
    },
    { capture: true },
  );
}

/**
 * Whether the focused element has its own use for a key.
 * @param {KeyboardEvent} event
 */
function belongsToFocus({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches(TAKES_TEXT)) return true;
  if (key === "Enter" || key === " ") return target.matches("button, a, summary, input");
  return key.startsWith("Arrow") && target.matches("input:focus-visible");
}
