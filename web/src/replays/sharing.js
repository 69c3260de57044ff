// Sharing a link: a short one if the server has a store and the player agrees, and else the long one.

import { follow } from "../signal.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, note, row } from "../ui/fields.js";
import { COPY_BY_HAND, canShare, copyText, share } from "../ui/share.js";
import { createShared } from "./shared.js";
import { shortLink, storeUrl, takeDown, upload } from "./store.js";

/** @typedef {import("../services.js").Services} Services */
/** @typedef {import("../ui/dom.js").Child} Child */

/** Chat apps cut or refuse longer messages. */
const SAFE_LINK_LENGTH = 2000;

const shared = createShared();

/** What pressing for a link will do. */
export const sharingNote = () =>
  storeUrl()
    ? "A link shows the players' names. Nothing is uploaded without asking you."
    : "The link holds the replay, with the players' names. Nothing is uploaded.";

/** @param {string} link */
const longLinkCopied = ({ length }) =>
  length <= SAFE_LINK_LENGTH
    ? "Link copied. The replay is inside it."
    : `Link copied. It has ${length} characters: if a chat app cuts it, send the file.`;

/** @param {unknown} error */
const messageOf = (error) => /** @type {Error} */ (error).message;

/**
 * Call it from a click or a key press.
 * @param {Services} services
 * @param {object} replay
 * @param {string} replay.file The whole match, in base64url.
 * @param {string} replay.moment The short link's fragment, without its `#`. It may be empty.
 * @param {() => string | null} replay.longLink The link that needs no store. `null` once it has said why not.
 */
export async function shareLink(services, { file, moment, longLink }) {
  const store = storeUrl();
  if (!store) return copyLongLink(services, longLink());
  const card = openCard(services);
  const long = (/** @type {"plain" | "primary"} */ kind) =>
    button("Copy long link", () => (card.close(), copyLongLink(services, longLink())), { kind, icon: "copy" });

  async function send() {
    const waiting = h("progress", { "aria-label": "Uploading" });
    card.show(note("The server is checking the replay…"), waiting);
    try {
      const { id, title } = await upload(file, shared.key());
      shared.add({ id, title, sharedMs: Date.now() });
      const link = shortLink(id) + (moment && `#${moment}`);
      showShortLink(services, card.closed.aborted ? null : card, { id, title, link });
    } catch (error) {
      const why = `${messageOf(error)} The long link needs no store.`;
      if (card.closed.aborted) return void services.toast(why, { kind: "warning", id: "share" });
      card.show(h("p", { class: "note problem", role: "alert" }, why), row(long("primary"), button("Try again", send)));
    }
  }

  card.show(
    h("p", {}, `Share uploads the whole match to ${store.host}, with the players' names. Anyone with the link can watch it.`),
    row(button("Share", send, { kind: "primary", icon: "share" }), long("plain")),
    note("You can take it down again under Replays. The long link uploads nothing, and has no picture."),
  );
}

/** @param {Services} services */
function openCard({ menus }) {
  const body = h("div", { class: "sharing" });
  // The press that opened the card must not agree to an upload, by being held or doubled.
  body.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  body.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  const menu = openDialog(menus, { id: "sharing", title: "Share a link" }, body);
  /** @param {Child[]} children */
  function show(...children) {
    fill(body, children);
    // The button that had the focus has gone, and keys and gamepads need somewhere to start.
    const first = body.querySelector("button") ?? body.parentElement?.querySelector("button");
    first?.focus({ preventScroll: true });
  }
  return { ...menu, show };
}

/** @param {string} link */
function linkField(link) {
  const field = h("input", { type: "text", readonly: true, value: link, "aria-label": "Link to the replay" });
  field.addEventListener("focus", () => field.select());
  return field;
}

/**
 * @param {Services} services
 * @param {string | null} link
 * @param {string} copied
 */
export async function copyOrShow(services, link, copied) {
  if (!link) return;
  if (await copyText(link)) return void services.toast(copied, { id: "share" });
  const field = linkField(link);
  openCard(services).show(note(COPY_BY_HAND), field);
  field.focus();
}

/** @type {(services: Services, link: string | null) => Promise<void>} */
const copyLongLink = (services, link) => copyOrShow(services, link, longLinkCopied(link ?? ""));

/**
 * @param {Services} services
 * @param {ReturnType<typeof openCard> | null} card `null` if the player did not wait.
 * @param {{ id: string, title: string, link: string }} replay
 */
function showShortLink(services, card, { id, title, link }) {
  if (!card) {
    const action = { label: "Copy link", run: () => copyOrShow(services, link, "Link copied.") };
    return void services.toast("Your replay is shared.", { id: "share", action });
  }
  const field = linkField(link);
  const outcome = h("p", { class: "note outcome", role: "status" }, "Anyone with this link can watch.");
  const sayCopied = () => (outcome.textContent = "Link copied. Anyone with it can watch.");
  async function copy() {
    if (await copyText(link)) return void sayCopied();
    outcome.textContent = COPY_BY_HAND;
    field.focus();
  }
  const openSheet = async () => (await share({ title, url: link })) || copy();
  card.show(
    h("strong", {}, title),
    field,
    row(
      canShare() && button("Send", openSheet, { kind: "primary", icon: "share" }),
      button("Copy link", copy, { kind: canShare() ? "plain" : "primary", icon: "copy" }),
      button("Take down", async () => (await withdraw(services, id)) && card.close(), { kind: "quiet" }),
    ),
    outcome,
    !shared.isLasting() && note("This browser keeps nothing, so you can take it down only while this tab is open."),
  );
  // Some browsers allow it only in the instant of a press, and there the button is needed.
  void copyText(link).then((isCopied) => isCopied && sayCopied());
}

/**
 * @param {Services} services
 * @param {string} id
 * @returns {Promise<boolean>} False if it failed.
 */
async function withdraw({ toast }, id) {
  try {
    const isGone = await takeDown(id, shared.key());
    shared.remove(id);
    const stays = "You no longer share it. Somebody else shared the same match, so the link works until they take it down.";
    toast(isGone ? "Taken down. The link no longer works." : stays, { id: "share" });
    return true;
  } catch (error) {
    toast(`It is still shared. ${messageOf(error)}`, { kind: "warning", id: "share" });
    return false;
  }
}

/**
 * Lists what this browser has shared, in the Replays tab of a site that has a store.
 * @param {Services} services
 */
export function addSharedLinks(services) {
  /** @param {import("./shared.js").SharedLink} link */
  function entry({ id, title, sharedMs }) {
    const when = new Date(sharedMs).toLocaleDateString([], { month: "short", day: "numeric" });
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "button replay-entry", onclick: () => copyOrShow(services, shortLink(id), "Link copied.") },
        h("span", {}, title),
        h("small", {}, `${when} · Copy link`),
      ),
      button("Take down", () => withdraw(services, id), { kind: "quiet" }),
    );
  }

  /** @param {AbortSignal} until */
  function build(until) {
    const [list, remark] = [h("ul", { class: "replay-list shared-links" }), note()];
    shared.refresh();
    follow(shared.links, (links) => links, until).watch((links) => {
      const focused = [...list.children].findIndex((each) => each.contains(document.activeElement));
      fill(list, links.map(entry));
      if (focused >= 0) list.children[Math.min(focused, links.length - 1)]?.querySelector("button")?.focus();
      fill(remark, links.length > 0 ? "Anyone with one of these links can watch." : "This browser has uploaded nothing.");
    }, until);
    return [list, remark];
  }

  if (storeUrl()) services.panel.addSection({ tab: "replays", title: "Shared links", order: 55, build });
}
