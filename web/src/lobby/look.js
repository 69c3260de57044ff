// Choosing a helmet and a colour. The rules settle who gets one that two players want.

import { h, setText } from "../ui/dom.js";
import { choice, note } from "../ui/fields.js";
import { drawing } from "../ui/icons.js";
import { echoed } from "./echo.js";
import { me, quoted } from "./model.js";

/** @typedef {import("./model.js").Lobby} Lobby */
/** @typedef {import("../services.js").Services} Services */
/**
 * @template T
 * @typedef {import("../signal.js").Signal<T>} Signal
 */

/**
 * The game asks for this look in every room that the player enters.
 * @type {(game: import("../game.js").Game, services: Services) => void}
 */
export function followLook(game, { saved }) {
  saved.look.watch(({ helmet, colour }) => {
    game.call("lobby.wear", helmet === undefined || colour === undefined ? null : { helmet, colour });
  });
}

/**
 * @param {Lobby} lobby
 * @param {Services} services
 * @param {() => Bridge.PlayerView | undefined} wearer
 * @param {AbortSignal} until
 */
export function lookFields(lobby, { saved }, wearer, until) {
  const { looks } = lobby.choices;
  const read = () => wearer()?.wish ?? wearer()?.look ?? { helmet: 0, colour: 0, ...saved.look.get() };
  const send = (/** @type {Bridge.Look} */ look) => {
    const player = wearer();
    // Those who share the device have no settings of their own.
    if (player && player !== me(lobby.view.get())) lobby.commandFor(player.seat, { wear: look });
    else saved.look.set(look);
  };
  const wish = echoed(lobby.view, read, send, until);

  /** @type {(label: string, part: keyof Bridge.Look, picture: (badge: Bridge.Badge) => HTMLElement) => HTMLElement} */
  const picker = (label, part, picture) =>
    choice(
      label,
      partOf(wish, part),
      looks.map((badge, index) => [index, picture(badge)]),
      { kind: "swatches" },
    );
  /** @type {(name: string, shape?: Node) => HTMLElement} */
  const swatch = (name, shape) => h("i", { role: "img", "aria-label": name, title: name }, shape);
  const helmets = picker("Helmet", "helmet", ({ crest_name, icon }) =>
    swatch(crest_name, drawing(icon, "0 0 48 48", "crest-shape")),
  );
  const colours = picker("Colour", "colour", ({ colour_name, css }) => {
    const dot = swatch(colour_name);
    dot.style.setProperty("--colour", css);
    return dot;
  });
  wish.watch(({ colour }) => helmets.style.setProperty("--colour", looks[colour].css));

  const clash = note();
  clash.role = "status";
  lobby.view.watch(({ players }) => setText(clash, describeClash(looks, players, wearer())), until);
  return [helmets, colours, clash];
}

/** @type {(look: Signal<Bridge.Look>, part: keyof Bridge.Look) => Signal<number>} */
const partOf = (look, part) => ({
  get: () => look.get()[part],
  set: (value) => look.set({ ...look.get(), [part]: value }),
  watch: (listener) => look.watch((value) => listener(value[part])),
});

/** @type {(looks: Bridge.Badge[], players: Bridge.PlayerView[], wearer?: Bridge.PlayerView) => string} */
function describeClash(looks, players, wearer) {
  if (!wearer?.wish) return "";
  const { wish, look } = wearer;
  const parts = /** @type {const} */ ([["helmet", "crest_name"], ["colour", "colour_name"]]);
  const sentences = parts.map(([part, naming]) => {
    const rival = players.find((player) => player !== wearer && player.look[part] === wish[part]);
    if (!rival || look[part] === wish[part]) return "";
    return `${quoted(rival.name)} has ${looks[wish[part]][naming]}, so here you wear ${looks[look[part]][naming]}.`;
  });
  return sentences.filter(Boolean).join(" ");
}
