// The invite: a link to copy or share, a QR code to scan, and a code to read aloud.

import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, note, row } from "../ui/fields.js";
import { drawing } from "../ui/icons.js";
import { COPY_BY_HAND, canShare, copyText, share } from "../ui/share.js";

/** Scanners want this many blank modules around a code. */
const QUIET_ZONE = 4;
const LOOPBACK = /^(localhost|.+\.localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

/**
 * @param {import("./model.js").Lobby} lobby
 * @param {import("../services.js").Services} services
 */
export function openInvite(lobby, { menus, room }) {
  if (document.querySelector("#invite:not(.leaving)")) return null;
  const picture = h("div", { class: "qr", role: "img", "aria-label": "QR code of the link" });
  const code = h("strong", { class: "code selectable", translate: "no" });
  const link = h("input", { type: "text", readonly: true, "aria-label": "Invite link" });
  link.addEventListener("focus", () => link.select());
  const outcome = h("p", { class: "note outcome", role: "status" });
  const warning = note();
  warning.classList.add("problem");

  async function copy() {
    const copied = await copyText(link.value);
    outcome.textContent = copied ? "Copied. Paste it to your friends." : COPY_BY_HAND;
    if (!copied) link.focus();
  }
  async function openSheet() {
    const data = { title: "Moonspire", text: "Join my sword duel", url: link.value };
    if (!(await share(data))) await copy();
  }
  const buttons = [
    ...(canShare() ? [button("Share", openSheet, { icon: "share", kind: "primary" })] : []),
    button("Copy link", copy, { icon: "copy", kind: canShare() ? "plain" : "primary" }),
  ];

  const dialog = openDialog(
    menus,
    { id: "invite", title: "Invite friends", focus: buttons[0] },
    h(
      "div",
      { class: "invite-body" },
      picture,
      h(
        "div",
        { class: "invite-words" },
        h("p", { class: "note" }, "Scan, send the link, or read out the code", code),
        link,
        row(...buttons),
        outcome,
        warning,
      ),
    ),
  );

  room.watch((current) => {
    const address = current?.link ?? "";
    fill(warning, inviteProblem(current));
    code.textContent = current?.code ?? "";
    for (const control of [link, ...buttons]) control.disabled = !address;
    if (address && address === link.value) return;
    link.value = address;
    const qr = address ? lobby.qrCode(address) : null;
    picture.hidden = !qr;
    if (!qr) return;
    const side = qr.size + 2 * QUIET_ZONE;
    fill(picture, drawing(qr.path, `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`, "qr-modules"));
  }, dialog.closed);
  return dialog;
}

/**
 * Why the link would not work for a friend, if it would not.
 * @param {import("../services.js").Room | null} room
 */
function inviteProblem(room) {
  if (room?.service === "offline") {
    return (
      "The room service cannot be reached, so nobody can join just now. " +
      "Check your connection; the game keeps trying."
    );
  }
  if (!room?.link) return "Opening a room…";
  if (LOOPBACK.test(new URL(room.link).hostname)) {
    return [
      "This link works only on this computer. For friends elsewhere, start the game with ",
      command("cargo xtask play --share"),
      " or ",
      command("moonspire serve --share"),
      ", and open the link it prints. On your own network, ",
      command("--lan"),
      " is enough.",
    ];
  }
  return "";
}

/**
 * Kept on one line, since a break after a hyphen would hide how a flag is spelt.
 * @param {string} text
 */
function command(text) {
  const element = h("code", { class: "selectable", translate: "no" }, text);
  element.style.whiteSpace = "nowrap";
  return element;
}
