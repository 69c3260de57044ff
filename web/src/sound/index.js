/** @param {import("../game.js").Game} _game */
export function install(_game) {}
