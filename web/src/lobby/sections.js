// The panel's Room tab: everything in the lobby's card, and the rest.

import { isReplayPage } from "../connect/address.js";
import { hideAddressToggle } from "../connect/privacy.js";
import { isShared, savedRooms } from "../rooms.js";
import { h, setText } from "../ui/dom.js";
import { keepDraft } from "../ui/drafts.js";
import { button, note, row } from "../ui/fields.js";
import { readyButton, waitingLine } from "./card.js";
import { knockList } from "./door.js";
import { lookFields } from "./look.js";
import { matchSettings, wantedSettings } from "./match.js";
import { inMatch, mayAddBot, me, quoted } from "./model.js";
import { nameField } from "./name.js";
import { roomSettings, standings } from "./people.js";
import { playerList } from "./players.js";
import { sitOutButton } from "./sitting-out.js";
import { teamSettings } from "./teams.js";

/** @typedef {import("./model.js").Lobby} Lobby */
/** @typedef {import("../services.js").Services} Services */

const SERVER_TRUST = {
  vouched: "This site's own server hosts this room.",
  accepted: "A server that the owner accepted hosts this room.",
  unasked: "A server hosts this room because it was here first. Nobody has vouched for it.",
};

/**
 * @param {Lobby} lobby
 * @param {Services} services
 * @param {import("./card.js").Actions} actions
 */
export function addRoomSections(lobby, services, actions) {
  /** @type {(title: string, order: number, build: import("../ui/panel.js").Section["build"]) => void} */
  const add = (title, order, build) => services.panel.addSection({ tab: "room", title, order, build });
  if (isReplayPage(location.href)) {
    add("No room", 10, () => note("A replay's link opens no room. To play, join one or make a new one."));
  } else {
    add("Fighters", 10, (until) => fighters(lobby, services, actions, until));
    // One for both sections, or a change in one could undo the other's.
    const wanted = wantedSettings(lobby);
    add("Match", 30, (until) => matchSettings(lobby, services, wanted, until));
    add("Teams", 35, (until) => teamSettings(lobby, wanted, until));
    add("This room", 40, (until) => roomSettings(lobby, until));
    add("Standings", 50, (until) => standings(lobby, until));
  }
  add("You", 20, (until) => [
    nameField(services.name, until).element,
    ...lookFields(lobby, services, () => me(lobby.view.get()), until),
  ]);
  add("Privacy", 90, (until) => hideAddressToggle(services, until));
  add("Other rooms", 80, (until) => otherRooms(services, until));
}

/** @type {(lobby: Lobby, services: Services, actions: import("./card.js").Actions, until: AbortSignal) => import("../ui/dom.js").Child[]} */
function fighters(lobby, services, actions, until) {
  const addBot = button("Add bot", actions.addBot, { icon: "bot" });
  const addPlayer = button("Add player", () => services.menus.run("couch"), { icon: "gamepad" });
  const ready = readyButton(lobby, services, until);
  const waiting = waitingLine(lobby, services, until);
  const hosting = note();
  const update = () => {
    const view = lobby.view.get();
    addBot.disabled = !mayAddBot(view);
    waiting.hidden = inMatch(view);
    ready.hidden = inMatch(view) && !me(view)?.sitting_out;
    const lines = [
      !view.variant && "The rules of this room have been changed in the debug menu.",
      view.room.server && SERVER_TRUST[view.room.server],
      !view.dedicated && services.room.get()?.isPublic && "A player hosts this public room.",
      view.players.some((player) => player.relayed) &&
        "Relayed players have no direct path to you, so they go through the server.",
      view.players.some((player) => player.forwarded) &&
        "Where you have no connection to a player, someone who reaches you both passes on the game and the chat.",
    ];
    setText(hosting, lines.filter(Boolean).join(" "));
  };
  lobby.view.watch(update, until);
  services.room.watch(update, until);
  return [
    knockList(lobby, until),
    playerList(lobby, { until, editBots: true, profile: actions.profile }),
    hosting,
    row(button("Invite", actions.invite, { icon: "invite" }), addBot, addPlayer),
    row(sitOutButton(lobby, () => me(lobby.view.get()), until), ready),
    waiting,
  ];
}

/** @type {(services: Services, until: AbortSignal) => HTMLElement[]} */
function otherRooms({ room, panel }, until) {
  const problem = h("p", { class: "note problem", role: "alert" });
  const anyway = button("Wait there anyway", () => move((current) => current.join(typed.value, true)));
  anyway.hidden = true;
  let moving = false;
  /** @param {(room: import("../services.js").Room) => Promise<void>} way */
  async function move(way) {
    const current = room.get();
    if (moving || !current) return;
    moving = true;
    forgetProblem();
    try {
      await way(current);
      forgetDraft();
      panel.close();
    } catch (error) {
      problem.textContent = error instanceof Error ? error.message : String(error);
      anyway.hidden = !(error instanceof Error && error.cause === "empty");
      (anyway.hidden ? problem : anyway).scrollIntoView({ block: "nearest" });
    } finally {
      moving = false;
    }
  }
  function forgetProblem() {
    problem.textContent = "";
    anyway.hidden = true;
  }
  const typed = h("input", {
    type: "text",
    placeholder: "Room code or link",
    "aria-label": "Room code or link",
    autocapitalize: "none",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    oninput: forgetProblem,
  });
  const forgetDraft = keepDraft("room", typed);
  const join = () => move((current) => current.join(typed.value));
  typed.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && join());
  const fields = h(
    "fieldset",
    { "aria-label": "Other rooms" },
    row(typed, button("Join", join)),
    row(
      button("Quick play", () => move((current) => current.quickPlay()), { icon: "globe" }),
      button("New room", () => move((current) => current.create()), { icon: "plus" }),
    ),
  );
  const recent = savedRooms().filter((saved) => isShared(saved) && saved.code !== room.get()?.code);
  const goBack = (/** @type {import("../rooms.js").SavedRoom} */ { code, name, friends }) =>
    h(
      "button",
      { type: "button", class: "button recent-room", onclick: () => move((current) => current.join(code, true)) },
      h("bdi", { class: "name" }, name || code),
      h("small", {}, friends.map(quoted).join(", ")),
    );
  fields.prepend(...recent.map(goBack));
  room.watch((current) => (fields.disabled = !current), until);
  return [fields, problem, anyway, note("Quick play puts you in a public room with strangers.")];
}
