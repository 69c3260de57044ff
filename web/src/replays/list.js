// The side panel's Replays tab.

import { fill, h } from "../ui/dom.js";
import { keepDraft } from "../ui/drafts.js";
import { button, note, row } from "../ui/fields.js";
import { drawing } from "../ui/icons.js";
import { copyLink, pickFile, save } from "./files.js";
import { MOST_KEPT, MOST_PINNED } from "./shelf.js";
import { clock, describeSetup, result, title } from "./wording.js";

const PIN = "M9 3h6l-1 6 4 4v2H6v-2l4-4zM12 15v6";

/**
 * @param {import("../game.js").Game} game
 * @param {import("../services.js").Services} services
 * @param {ReturnType<typeof import("./shelf.js").createShelf>} shelf
 * @param {(text: string, played?: Date) => void} watch
 * @param {AbortSignal} until
 */
export function recentMatches(game, services, shelf, watch, until) {
  /** @param {import("./shelf.js").Kept} kept */
  function entry(kept) {
    const { summary, file } = kept;
    const played = new Date(kept.playedMs);
    const when = played.toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
    const remove = () => {
      shelf.remove(kept.id);
      services.toast("Replay deleted.", { action: { label: "Undo", run: () => shelf.keep(kept) } });
    };
    const togglePin = () => {
      if (!shelf.pin(kept.id, !kept.pinned)) services.toast(`You have ${MOST_PINNED} pins, which is the most. Take one off first.`, { id: "pin" });
      else if (kept.pinned && shelf.surplus().length > 0) {
        const action = { label: "Undo", run: () => shelf.keep(kept) };
        services.toast(`Unpinned. Only the last ${MOST_KEPT} matches without a pin will be kept.`, { id: "pin", action });
      }
    };
    const pin = { "aria-label": "Pin", title: "Pin, to keep it for good", "aria-pressed": String(kept.pinned === true) };
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "button replay-entry", onclick: () => watch(file, played) },
        h("span", {}, title(summary)),
        summary.setup && h("small", {}, describeSetup(summary.setup)),
        h("small", {}, `${result(summary)} · ${clock(summary.ticks)} · ${when}`),
      ),
      h("button", { type: "button", class: "button quiet icon-only replay-pin", onclick: togglePin, ...pin }, drawing(PIN, "0 0 24 24", "icon")),
      button("Copy link", () => copyLink(game, services, file), { kind: "quiet", icon: "copy", iconOnly: true }),
      button("Save file", () => save(services, file, played), { kind: "quiet", icon: "download", iconOnly: true }),
      button("Delete", remove, { kind: "quiet", icon: "close", iconOnly: true }),
    );
  }

  const list = h("ul", { class: "replay-list" });
  const remark = note();
  const describe = () => {
    if (!shelf.lasting.get()) fill(remark, "This browser will not keep replays after the tab closes. Save those you want.");
    else if (shelf.matches.get().length > 0) fill(remark, `This browser keeps your last ${MOST_KEPT} matches, and those you pin.`);
    else fill(remark, "Play a match, and it will be here to watch, share or take over.");
  };
  shelf.lasting.watch(describe, until);
  shelf.matches.watch((matches) => {
    // A match under way is saved every few seconds, which must not take the focus away.
    const focused = [...list.querySelectorAll("button")].findIndex((each) => each === document.activeElement);
    fill(list, matches.map(entry));
    list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
    describe();
  }, until);
  void shelf.refresh();
  return [list, remark];
}

/**
 * @param {(text: string) => Promise<boolean>} watch False if it would not open.
 * @param {(file: File) => void} openFile
 */
export function openers(watch, openFile) {
  const link = h("input", { type: "text", placeholder: "Paste a replay link", "aria-label": "Replay link" });
  const forgetDraft = keepDraft("replay", link);
  const openLink = async () => (link.value.trim() && (await watch(link.value)) ? forgetDraft() : link.focus());
  link.addEventListener("keydown", (event) => event.key === "Enter" && openLink());
  return [
    row(link, button("Watch", openLink)),
    row(button("Open a file", () => pickFile(openFile), { icon: "film" })),
    note("You can also drop a replay file on the game."),
  ];
}
