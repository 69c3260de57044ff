// Room codes and links, as plain functions of text.

/** The same rule as the service's. */
const CODE = /^[a-z0-9-]{4,64}$/;

export const CODE_RULE =
  "A room code is 4 to 64 letters, digits and hyphens, such as amber-otter-quilt-moon-42.";

/**
 * A code as someone heard it read aloud: in any case, and with spaces for hyphens.
 * @param {string} text
 * @returns {string | null} `null` if it is malformed.
 */
export function readCode(text) {
  const code = text
    .trim()
    .toLowerCase()
    .replace(/[\s\u2010-\u2015]+/g, "-");
  return CODE.test(code) ? code : null;
}

/**
 * @param {string} typed A code, or a whole invite link.
 * @returns {string | null}
 */
export function readCodeOrLink(typed) {
  const query = typed.match(/\?([^#\s]*)/)?.[1];
  return readCode(query === undefined ? typed : (new URLSearchParams(query).get("room") ?? ""));
}

/**
 * The link for friends, which carries none of this player's own switches.
 * @param {string} page The page's address.
 * @param {string} code
 */
export function inviteLink(page, code) {
  return new URL(`?room=${code}`, page).href;
}

/**
 * The page's own address, in another room.
 * @param {string} page
 * @param {string} code
 */
export function inRoom(page, code) {
  const address = new URL(page);
  address.searchParams.set("room", code);
  return address.href;
}
