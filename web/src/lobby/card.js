// The card in the corner between matches. On a small screen it folds down to one bar.

import { h, setText } from "../ui/dom.js";
import { button, row } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { hasTeams, isAlone, mayAddBot, me, present } from "./model.js";
import { playerList } from "./players.js";
import { sitOutButton } from "./sitting-out.js";
import { describeSettings, readyLabel, waitingFor } from "./wording.js";

/** @typedef {import("./model.js").Lobby} Lobby */
/** @typedef {import("../services.js").Services} Services */

/** Below this, the whole card would cover the fight. */
const SMALL_SCREEN = "(max-width: 820px), (max-height: 540px)";

/**
 * @typedef {object} Actions
 * @property {() => void} ready
 * @property {() => void} invite
 * @property {() => void} rename
 * @property {() => void} addBot
 * @property {(player: Bridge.PlayerView) => void} profile
 */

/**
 * The button that leads to the next match, with the key or gamepad button that also presses it.
 * @param {Lobby} lobby
 * @param {Services} services
 * @param {AbortSignal} [until]
 */
export function readyButton(lobby, { menus, device }, until) {
  const element = button("", () => menus.run("ready"));
  const shortcut = element.appendChild(h("kbd", { "aria-hidden": "true" }));
  element.classList.add("ready-button");
  lobby.view.watch((view) => {
    setText(/** @type {Element} */ (element.firstElementChild), readyLabel(view));
    element.classList.toggle("primary", me(view)?.sitting_out || (!isAlone(view) && !me(view)?.ready));
    element.disabled = !me(view);
  }, until);
  device.watch(({ kind, ready }) => {
    shortcut.hidden = kind === "touch" || !ready;
    setText(shortcut, ready ?? "");
  }, until);
  return element;
}

/**
 * @param {Lobby} lobby
 * @param {Services} services
 * @param {AbortSignal} [until]
 */
export function waitingLine(lobby, { room }, until) {
  const line = h("p", { class: "waiting" });
  const update = () => {
    setText(line, waitingFor(lobby.view.get(), room.get()));
    line.classList.toggle("counting", lobby.view.get().start_in_s !== null);
  };
  lobby.view.watch(update, until);
  room.watch(update, until);
  return line;
}

/**
 * @param {Lobby} lobby
 * @param {Services} services
 * @param {Actions} actions
 */
export function lobbyCard(lobby, services, actions) {
  const { panel, room } = services;
  const folded = services.saved.lobbyFolded;
  const small = matchMedia(SMALL_SCREEN);

  const title = h("h2", {});
  const code = h("span", { class: "code", translate: "no", dir: "auto" });
  const showName = () => {
    setText(title, room.get()?.isPublic ? "Public" : "Room");
    setText(code, lobby.view.get().room.name || (room.get()?.code ?? ""));
  };
  room.watch(showName);
  lobby.view.watch(showName);
  const fold = button("Fold the lobby away", () => folded.set(true), {
    kind: "quiet",
    icon: "up",
    iconOnly: true,
  });
  const addPlayer = button("Add player", () => services.menus.run("couch"), { kind: "quiet", icon: "gamepad", iconOnly: true });
  const invite = button("Invite", actions.invite, { icon: "invite" });
  const addBot = button("Add bot", actions.addBot, { icon: "bot" });
  const rules = button("", () => panel.open("room", "Match"), { icon: "sliders" });
  const shuffle = button("Shuffle teams", () => lobby.command({ split: "shuffle" }));
  const sitOut = sitOutButton(lobby, () => me(lobby.view.get()), undefined, true);
  const forEver = new AbortController().signal;
  const count = h("span");
  const unfold = () => (small.matches ? panel.open("room") : folded.set(false));
  const summary = h(
    "button",
    { type: "button", class: "button when-folded", onclick: unfold },
    icon("people"),
    count,
  );
  invite.classList.add("invite-button");
  rules.classList.add("rules-button");

  const card = h(
    "section",
    { id: "lobby", class: "card corner", "aria-label": "Lobby" },
    h("div", { class: "corner-head when-open" }, title, code, addPlayer, fold),
    h("div", { class: "when-open scrolls" }, playerList(lobby, { ...actions, until: forEver })),
    h("div", { class: "when-open" }, row(addBot, shuffle, rules)),
    h("div", { class: "row main-row" }, summary, sitOut, invite, readyButton(lobby, services)),
    waitingLine(lobby, services),
  );

  lobby.view.watch((view) => {
    setText(count, String(present(view).length));
    summary.ariaLabel = `${present(view).length} in the room: show the lobby`;
    setText(/** @type {Element} */ (rules.lastElementChild), describeSettings(view));
    rules.ariaLabel = `${describeSettings(view)}: match settings`;
    addBot.hidden = !mayAddBot(view);
    shuffle.hidden = !view.in_charge || !hasTeams(view);
    invite.classList.toggle("primary", isAlone(view));
  });
  const refold = () => card.classList.toggle("folded", folded.get() || small.matches);
  folded.watch(refold);
  small.addEventListener("change", refold);
  return card;
}
