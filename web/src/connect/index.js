// Gets the page into a room, and keeps `services.room` and the address bar up to date.

import { CODE_RULE, inRoom, inviteLink, isReplayLink, readCode, readCodeOrLink } from "./address.js";
import { UNREACHABLE, askForRoom, serviceUrl } from "./service.js";
import { NO_PATH, NO_WEBRTC, createTroubles } from "./troubles.js";

/** @typedef {import("../game.js").Game} Game */
/** @typedef {import("../services.js").Room} Room */

/**
 * The transport's `Status`.
 * @typedef {object} Status
 * @property {Room["service"]} service
 * @property {string | null} refusal
 * @property {boolean} public
 * @property {keyof typeof NO_PATH | null} no_path
 */

const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 10_000;
/** Time for a goodbye to leave before the page does. */
const GOODBYE_MS = 50;
const MEANWHILE = "Nobody new can join for now. You can play on while it is tried again.";

/**
 * @param {Game} game
 * @param {import("../services.js").Services} services
 */
export function install(game, services) {
  if (isReplayLink(location.hash)) return;
  const trouble = createTroubles(services);

  /** @type {Room} */
  let room = {
    code: null,
    link: null,
    service: "connecting",
    async join(typed) {
      const code = readCodeOrLink(typed);
      if (!code) throw new Error(`That is not a room code or an invite link. ${CODE_RULE}`);
      await moveTo(code);
    },
    create: async () => moveTo(await askForRoom("rooms")),
    quickPlay: async () => moveTo(await askForRoom("quick-play")),
  };
  const change = (/** @type {Partial<Room>} */ changes) => {
    room = { ...room, ...changes };
    services.room.set(room);
  };
  change({});

  /** @param {string} code */
  async function moveTo(code) {
    if (code !== room.code) await leaveFor(game, inRoom(location.href, code));
  }

  /** @param {string} code */
  function enter(code) {
    history.replaceState(history.state, "", inRoom(location.href, code));
    change({ code, link: inviteLink(location.href, code), service: "connecting" });
    trouble(game.call("connect.join", { service: serviceUrl(), room: code }) ?? null);
  }

  async function openOwnRoom() {
    for (let waitMs = FIRST_RETRY_MS; room.code === null; waitMs *= 2) {
      try {
        enter(await askForRoom("rooms"));
      } catch (error) {
        change({ service: "offline" });
        trouble(`${/** @type {Error} */ (error).message} ${MEANWHILE}`);
        await sleep(Math.min(waitMs, SLOWEST_RETRY_MS));
      }
    }
  }

  let toldOfWebRtc = Boolean(window.RTCPeerConnection);
  game.on("connect.status", (/** @type {Status} */ status) => {
    change({ service: status.service, isPublic: status.public });
    if (status.service === "offline") {
      trouble(`${status.refusal ?? UNREACHABLE} ${MEANWHILE}`, { patient: true });
    } else {
      trouble(status.no_path && NO_PATH[status.no_path]);
    }
    if (status.service === "online" && !toldOfWebRtc) {
      toldOfWebRtc = true;
      services.toast(NO_WEBRTC, { kind: "warning", id: "connect" });
    }
  });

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

/** @param {number} ms */
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
