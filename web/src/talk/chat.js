// The chat line. It is a menu while it is open, so that no key reaches the fight.

import { quoted } from "../lobby/model.js";
import { h, setText } from "../ui/dom.js";
import { button, note } from "../ui/fields.js";
import { entryLine } from "./feed.js";
import { MAX_MESSAGE_LENGTH, cleanMessage, rateLimit } from "./limits.js";

const SENT = { burst: 8, everyMs: 1000 };
/** Looser, since messages that were sent apart may arrive together. */
const RECEIVED = { burst: 20, everyMs: 900 };
/** Scrolled this near its end, the history follows new messages. */
const AT_END_PX = 8;

/** @param {import("./index.js").Talk} talk */
export function installChat({ services, company, volumes, feed }) {
  const { menus, name, toast } = services;
  const [maySend, mayReceive] = [SENT, RECEIVED].map(rateLimit);
  let draft = "";

  company.on("chat", (from, message) => {
    const text = cleanMessage(message.text);
    if (text && !volumes.of(from.person).muted && mayReceive(from)) feed.add({ person: from.person, name: from.name, text });
  });

  /** @type {(text: string) => boolean} False if it must wait. */
  function say(text) {
    if (!maySend(company)) return false;
    feed.add({ person: null, name: name.get(), text });
    const missed = company.broadcast({ kind: "chat", text }).map((contact) => quoted(contact.name));
    if (missed.length > 0) toast(`Your message did not reach ${missed.join(", ")}.`, { kind: "warning" });
    return true;
  }

  menus.define("chat", () => {
    if (menus.capturing.get()) return;
    const field = h("input", {
      type: "text",
      "aria-label": "Message",
      placeholder: company.contacts.get().length > 0 ? "Say something" : "Nobody else is here yet",
      maxlength: MAX_MESSAGE_LENGTH,
      dir: "auto",
      autocomplete: "off",
      enterkeyhint: "send",
      oninput: () => (draft = field.value),
    });
    field.value = draft;
    const refusal = note();
    refusal.role = "status";
    // A form, because the browser knows an Enter that submits from one that ends a composition.
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const text = cleanMessage(field.value);
      if (text && !say(text)) return setText(refusal, "That is too many at once. Try again in a second.");
      draft = "";
      menu.close();
    };
    const form = h("form", { class: "row", onsubmit }, field);
    form.append(button("Send", () => form.requestSubmit(), { kind: "primary", icon: "send", iconOnly: true }));
    const history = h("div", { class: "scrolls selectable", tabindex: 0, role: "group", "aria-label": "Earlier messages" });
    const card = h("div", { id: "chat", class: "card", role: "dialog", "aria-label": "Conversation" }, history, form, refusal);
    const menu = menus.open(card, { focus: field });
    // It does not fade, since the next message may begin at once.
    menu.closed.addEventListener("abort", () => card.remove());

    const show = () => {
      const wasAtEnd = history.scrollHeight - history.scrollTop - history.clientHeight < AT_END_PX;
      const shown = feed.entries.get().filter(({ person }) => !person || !volumes.of(person).muted);
      history.replaceChildren(...shown.map(entryLine));
      if (wasAtEnd) history.scrollTop = history.scrollHeight;
    };
    feed.entries.watch(show, menu.closed);
  });
}
