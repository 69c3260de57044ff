// Where companions join, ready up and leave. A gamepad joins only while this is open, so someone
// who plays alone never becomes two by picking one up.

import { inMatch } from "../lobby/model.js";
import { randomName } from "../names.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { button, note, row } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { MOST_COMPANIONS } from "./couch.js";

const [ACCEPT, BACK, START] = [0, 1, 9];

/** @typedef {import("./couch.js").Couch} Couch */
/** @typedef {import("./couch.js").Pad} Pad */

/**
 * @param {import("../game.js").Game} game
 * @param {import("../services.js").Services} services
 * @param {Couch} couch
 * @param {{ plugged: import("../signal.js").Signal<number[]>, own: number | undefined }} pads The
 *   indices of those that are plugged in, and of the one that the first player opened this with.
 */
export function openCouchDialog(game, { menus, announce }, couch, { plugged, own }) {
  const list = h("ul", { class: "couch", "aria-label": "Players on this device" });
  const invitation = h("p", { class: "couch-invitation" });
  const share = button("Share the keyboard", () => couch.join(null), { icon: "plus" });
  const done = button("Done", () => dialog.close(), { kind: "primary" });
  const first = h("li", {});
  const dialog = openDialog(
    menus,
    { id: "couch", title: "Play on this device", focus: done },
    list,
    invitation,
    row(share, done),
  );
  /** @type {Map<number, ReturnType<typeof companionRow>>} */
  const rows = new Map();
  list.append(first);

  function update() {
    const all = couch.companions.get();
    const labels = game.call("couch.labels") ?? [];
    const keysOf = (/** @type {number} */ player) => labels.find((it) => it.player === player);
    const sharesKeys = all.some(({ pad }) => !pad);
    const hadFocus = document.activeElement?.closest("#couch");

    const yours = sharesKeys && own === undefined ? keyCaps(keysOf(0)) : note("The keyboard, and any spare gamepad");
    fill(first, h("bdi", { class: "name" }, couch.seated(0)?.name), yours);
    for (const [player, { element }] of rows) {
      if (!all.some((it) => it.player === player) && rows.delete(player)) element.remove();
    }
    for (const { player, pad } of all) {
      const line = rows.get(player) ?? companionRow(couch, player, dialog.closed);
      if (!rows.has(player)) {
        rows.set(player, line);
        list.append(line.element);
        announce(`${couch.nameOf(player)} plays on this device`);
      }
      line.update(pad ? padHint(pad, plugged.get()) : keyCaps(keysOf(player)));
    }
    const isFull = all.length === MOST_COMPANIONS;
    share.hidden = sharesKeys || isFull;
    fill(invitation, icon("gamepad"), isFull ? "Four can play on one device." : "Friends press A (✕) on a gamepad to join.");
    if (hadFocus && (!hadFocus.contains(document.activeElement) || document.activeElement?.matches("[hidden]"))) done.focus();
  }
  let wasInMatch = inMatch(couch.view.get());
  couch.view.watch((view) => {
    if (inMatch(view) && !wasInMatch) dialog.close();
    wasInMatch = inMatch(view);
  }, dialog.closed);
  for (const changing of [couch.companions, couch.view, plugged]) changing.watch(update, dialog.closed);

  return {
    closed: dialog.closed,
    /**
     * Whether a pad is this dialog's to read, and so does not work the menu.
     * @param {Pad} pad
     */
    reads: (pad) => pad.index !== own && !list.closest("[inert]"),
    /** @type {(pad: Pad, button: number) => void} */
    press(pad, pressed) {
      const player = couch.holderOf(pad.index);
      const unplugged = couch.companions.get().find((it) => it.pad && !plugged.get().includes(it.pad.index));
      if (pressed === ACCEPT && player) couch.toggleReady(player);
      else if (pressed === ACCEPT && unplugged) couch.handPad(unplugged.player, pad);
      else if (pressed === ACCEPT) couch.join(pad);
      else if (pressed === BACK && player && !inMatch(couch.view.get())) couch.leave(player);
      else if (pressed === BACK || pressed === START) dialog.close();
    },
  };
}

/** @type {(pad: Pad, plugged: number[]) => HTMLElement} */
function padHint({ index }, plugged) {
  if (!plugged.includes(index)) return note("No gamepad: press A (✕) on one");
  return note(`Gamepad ${index + 1} · A (✕) to ready up, B (○) to leave`);
}

/** @param {Bridge.PlayerLabels} [labels] */
function keyCaps(labels) {
  if (!labels) return note("Half of the keyboard");
  /** @type {(words: string, keys: (string | null)[]) => HTMLElement} */
  const group = (words, keys) => h("span", {}, words, keys.map((key) => key && h("kbd", {}, key)));
  return note(group("Move", labels.moves), group("Fight", labels.attacks), group("Ready", [labels.ready]));
}

/** @type {(couch: Couch, player: number, until: AbortSignal) => { element: HTMLElement, update: (hint: HTMLElement) => void }} */
function companionRow(couch, player, until) {
  const name = h("input", { type: "text", dir: "auto", spellcheck: "false", "aria-label": `Name of player ${player + 1}` });
  const rename = (/** @type {string} */ typed) => {
    couch.rename(player, typed);
    name.value = couch.nameOf(player);
  };
  name.value = couch.nameOf(player);
  name.addEventListener("change", () => rename(name.value));
  until.addEventListener("abort", () => name.isConnected && rename(name.value));
  const shuffle = button("Random name", () => rename(randomName()), { icon: "dice", iconOnly: true });
  const ready = button("Ready", () => couch.toggleReady(player), { icon: "check", iconOnly: true });
  const leave = button("Leave", () => couch.leave(player), { icon: "close", iconOnly: true });
  const details = h("div");
  const waiting = note();
  return {
    element: h("li", {}, row(name, shuffle, ready, leave), details, waiting),
    update(hint) {
      const [view, seated] = [couch.view.get(), couch.seated(player)];
      ready.ariaLabel = `${couch.nameOf(player)} is ready`;
      leave.ariaLabel = `${couch.nameOf(player)} leaves`;
      ready.ariaPressed = String(Boolean(seated?.ready));
      ready.classList.toggle("primary", Boolean(seated?.ready));
      ready.hidden = inMatch(view);
      setText(waiting, seated ? "" : "Waiting for a seat…");
      fill(details, hint);
    },
  };
}
