// Room codes and links, as plain functions of text.

/** The same rule as the service's. */
const CODE = /^[a-z0-9-]{4,64}$/;

/** How a short link's path ends. `Id` in game/store has the same digits. */
const SHORT_PATH = /\/r\/[\da-hjkmnp-tv-z]{12}$/;
const SHORT_LINK = /(https?:\/\/[^\s<>"#?]*?\/)(?:r|api\/replays)\/([\da-hjkmnp-tv-z]{12})(?![\da-z])/i;

/** What the service makes up. There are too many for a near miss to be another room's code. */
export const GENERATED_CODE = /^([a-z\d]+-){4,}\d\d$/;

/** Whether it names one of quick play's rooms. @param {string} code */
export const isPublicCode = (code) => code.startsWith("public-");

export const CODE_RULE =
  "A room code is 4 to 64 letters, digits and hyphens, such as amber-otter-quilt-moon-42.";

/**
 * A code as people type and paste it: in any case, with spaces for hyphens, with the punctuation of
 * a sentence around it, or with the invisible marks that chat programs add.
 * @param {string} text
 * @returns {string | null} `null` if it is malformed.
 */
export function readCode(text) {
  const code = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/^[\p{P}\p{S}\s]+|[\p{P}\p{S}\s]+$/gu, "")
    .replace(/[\s_.,\p{Pd}]+/gu, "-");
  return CODE.test(code) ? code : null;
}

/**
 * @param {string} typed A code, an invite link, or a message with a link in it.
 * @returns {string | null}
 */
export function readCodeOrLink(typed) {
  const inLink = mendLink(typed).match(/[?&;]room=([^&#\s]*)/i)?.[1];
  return readCode(inLink === undefined ? typed : (new URLSearchParams(`=${inLink}`).get("") ?? ""));
}

/**
 * Puts back the `#`, `?` and `=` that a chat app escaped, once or more, in a replay link or an invite.
 * @param {string} link
 */
export function mendLink(link) {
  return link
    .replace(/(#|%(25)*23)replay(=|%(25)*3D)/i, "#replay=")
    .replace(/(\?|%(25)*3F)room(=|%(25)*3D)/i, "?room=");
}

/**
 * Where the game is, for a page that may have been opened by a short link. It has no query or fragment.
 * @param {string} page
 */
export function pageAddress(page) {
  const { origin, pathname } = new URL(page);
  return origin + pathname.replace(SHORT_PATH, "/");
}

/**
 * @param {string} text A short link to a stored replay, or a message with one in it.
 * @returns {{ site: string, id: string } | null}
 */
export function readShortLink(text) {
  const [, site, id] = (!/#replay=/i.test(mendLink(text)) && SHORT_LINK.exec(text.replace(/\p{Cf}/gu, ""))) || [];
  return id ? { site, id: id.toLowerCase() } : null;
}

/**
 * The link for friends, which carries none of this player's own switches.
 * @param {string} page The page's address.
 * @param {string} code
 */
export function inviteLink(page, code) {
  return new URL(`?room=${code}`, pageAddress(page)).href;
}

/**
 * The page's own address, in another room and without its replay.
 * @param {string} page
 * @param {string} code
 */
export function inRoom(page, code) {
  const address = new URL(page);
  address.searchParams.set("room", code);
  address.searchParams.delete("embed");
  address.pathname = address.pathname.replace(SHORT_PATH, "/");
  address.hash = "";
  return address.href;
}

/**
 * Whether an address carries a replay, in which case its page joins no room.
 * @param {string} hash
 */
export const isReplayLink = (hash) => /^#replay(=|%3D)/i.test(hash);

/**
 * Whether an address names a replay, by a long link or a short one.
 * @param {string} page
 */
export function isReplayPage(page) {
  const { pathname, hash } = new URL(page);
  return isReplayLink(hash) || SHORT_PATH.test(pathname);
}
