// Gets the page into a room, and keeps `services.room` and the address bar up to date.

import { sleep } from "../sleep.js";
import { status as gameStatus } from "../status.js";
import { tabStore } from "../storage.js";
import { CODE_RULE, GENERATED_CODE, inRoom, inviteLink, isPublicCode, isReplayPage, readCode, readCodeOrLink } from "./address.js";
import { lookUp } from "./lookup.js";
import { offerToHideAddress } from "./privacy.js";
import { fallbackServices, serviceUrl } from "./regions.js";
import { UNREACHABLE, askForRoom } from "./service.js";
import { NO_PATH, NO_WEBRTC, createTroubles } from "./troubles.js";
import { widenQuickPlay } from "./widen.js";

/** @typedef {import("../game.js").Game} Game */
/** @typedef {import("../services.js").Room} Room */

const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 10_000;
/** Time for a goodbye to leave before the page does. */
const GOODBYE_MS = 50;
const MEANWHILE = "Nobody new can join for now. You can play on while it is tried again.";
const ALREADY_PUBLIC = "You are in a public room already. Quick play sends other players here.";
/** Holds the code of a room that this tab chose or found people in, and so cannot have mistyped. */
const KNOWN_ROOM_KEY = "moonspire.room";
/** Holds the code of the room that this tab made, and so owns. */
const CREATED_ROOM_KEY = "moonspire.created";

/**
 * @param {Game} game
 * @param {import("../services.js").Services} services
 */
export function install(game, services) {
  const trouble = createTroubles(services);

  /** @type {Room} */
  let room = {
    code: null,
    link: null,
    service: "connecting",
    async join(typed, evenIfEmpty = false) {
      const code = readCodeOrLink(typed);
      if (!code) throw new Error(`That is not a room code or an invite link. ${CODE_RULE}`);
      // Asked first, because leaving gives up this player's seat.
      const found = code === room.code || evenIfEmpty ? null : await lookUp(code);
      if (!found && room.service === "offline" && room.code) throw new Error(UNREACHABLE);
      if (!found || found.members > 0) return moveTo(code);
      if (found.alike) return moveTo(found.alike);
      throw new Error(`Nobody is in ${code}. Check the code.`, { cause: "empty" });
    },
    create: async () => moveTo(await createRoom()),
    async quickPlay() {
      // Asking would hold a place in this very room.
      if (room.isPublic) throw new Error(ALREADY_PUBLIC);
      if (!(await offerToHideAddress(services))) return;
      await moveTo(await askForRoom("quick-play"));
    },
  };
  const change = (/** @type {Partial<Room>} */ changes) => {
    room = { ...room, ...changes };
    services.room.set(room);
  };
  change({});

  /** @param {string} code */
  async function moveTo(code) {
    if (code === room.code) throw new Error("You are in that room already.");
    await leaveFor(game, inRoom(location.href, known(code)));
  }

  /** @param {string} code */
  function enter(code) {
    const showCode = () => history.replaceState(history.state, "", inRoom(location.href, code));
    showCode();
    // Back, out of a replay, may return to an address from before there was a room.
    addEventListener("popstate", () => isReplayPage(location.href) || showCode());
    change({ code, link: inviteLink(location.href, code), service: "connecting" });
    if (isPublicCode(code)) game.call("room.kind", "public");
    else if (tabStore.read(CREATED_ROOM_KEY) === code) game.call("room.kind", "created");
    // A change makes every link anew.
    services.saved.hideAddress.watch((hide_address) => {
      const destination = { service: serviceUrl(), fallbacks: fallbackServices(), room: code, hide_address };
      trouble(game.call("connect.join", destination) ?? null);
    });
    void widenQuickPlay(code, isWaitingAlone, moveTo);
  }

  async function openOwnRoom() {
    for (let waitMs = FIRST_RETRY_MS; room.code === null; waitMs *= 2) {
      try {
        enter(known(await createRoom()));
      } catch (error) {
        change({ service: "offline" });
        trouble(`${/** @type {Error} */ (error).message} ${MEANWHILE}`);
        await sleep(Math.min(waitMs, SLOWEST_RETRY_MS));
      }
    }
  }

  /**
   * Says so if a link has led to an empty room, and looks for the room that was meant.
   * @param {string} code
   */
  async function checkForCompany(code) {
    const found = await lookUp(code);
    if (!found) return;
    if (found.members > 1) return void tabStore.write(KNOWN_ROOM_KEY, code);
    const { alike } = found;
    // Replaced, or Back would come here and be sent on again.
    if (alike && GENERATED_CODE.test(alike)) return location.replace(inRoom(location.href, alike));
    change({ foundEmpty: true });
    if (!alike) return;
    const action = { label: "Go there", run: () => void moveTo(alike) };
    services.toast(`Nobody else is in ${code}, but someone is in ${alike}.`, { sticky: true, action });
  }

  game.on("lobby.changed", ({ players }) => {
    if (!room.foundEmpty || players.every((player) => player.you || player.bot)) return;
    tabStore.write(KNOWN_ROOM_KEY, room.code);
    change({ foundEmpty: false });
  });

  let doubtsCode = true;
  let toldOfWebRtc = Boolean(window.RTCPeerConnection);
  game.on("connect.status", (status) => {
    change({ service: status.service, isPublic: status.public });
    if (status.public) game.call("room.kind", "public");
    if (status.service === "offline") {
      trouble(`${status.refusal ?? UNREACHABLE} ${MEANWHILE}`, { patient: true });
    } else {
      trouble(status.no_path && NO_PATH[status.no_path]);
    }
    if (status.service === "online" && doubtsCode && room.code) {
      doubtsCode = false;
      if (tabStore.read(KNOWN_ROOM_KEY) !== room.code) void checkForCompany(room.code);
    }
    if (status.service === "online" && !toldOfWebRtc) {
      toldOfWebRtc = true;
      services.toast(NO_WEBRTC, { kind: "warning", id: "connect" });
    }
  });

  if (isReplayPage(location.href)) return;
  const asked = services.query.get("room");
  const code = asked && readCode(asked);
  if (code) {
    enter(code);
  } else if (!asked) {
    void openOwnRoom();
  } else {
    change({ service: "offline" });
    services.fail({
      code: "bad-room-code",
      title: "This link is damaged",
      cause: `The room code in the link is malformed. ${CODE_RULE}`,
      next: "Ask your friend for the link again, or start a room of your own.",
      actions: [{ label: "Start a room", run: () => void openOwnRoom() }],
    });
  }
}

function isWaitingAlone() {
  const { phase, players } = gameStatus();
  return phase === "sparring" && players.length === 1;
}

async function createRoom() {
  const code = await askForRoom("rooms");
  tabStore.write(CREATED_ROOM_KEY, code);
  return code;
}

/** @param {string} code */
function known(code) {
  tabStore.write(KNOWN_ROOM_KEY, code);
  return code;
}

/**
 * Another room is another page load: a match that came along would compete with the one there.
 * @param {Game} game
 * @param {string} address
 */
async function leaveFor(game, address) {
  game.call("peer.presence", "leaving_for_good");
  await sleep(GOODBYE_MS);
  // The back button may bring this page out of the browser's cache, with its session over.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  location.assign(address);
}
