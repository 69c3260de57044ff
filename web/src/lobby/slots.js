// Where other features add to the lobby. They push as they are installed, which is before the lobby is.

/** @typedef {import("../ui/dom.js").Child | import("../ui/dom.js").Child[]} Built */
/** @typedef {(player: import("../signal.js").Signal<Bridge.PlayerView>, until: AbortSignal) => Built} ForPlayer */

export const slots = {
  /** Small marks in each player's row. @type {ForPlayer[]} */
  marks: [],
  /** Fields in the dialog that a player's crest opens. @type {ForPlayer[]} */
  fields: [],
};
