// The panel's Settings tab, and the sound pop-out.

import { installPrompt, offlineState } from "./device/install.js";
import { h, setText } from "./ui/dom.js";
import { button, choice, note, row, slider, toggle } from "./ui/fields.js";
import { region } from "./ui/regions.js";
import { VERSION } from "./version.js";

/** @typedef {import("./services.js").Services} Services */

const OFFLINE_TEXT = {
  unavailable: "Installing and offline play need a secure (https) address.",
  saving: "Saving the game for offline play…",
  saved: "Saved on this device: it opens offline, against bots.",
  outdated: "An older version is saved for offline play. The next visit tries to save this one.",
  failed: "The game could not be saved for offline play. Check that this site may store data.",
};

/** @type {[ReturnType<Services["saved"]["quality"]["get"]>, string][]} */
const QUALITIES = [
  ["auto", "Auto"],
  ["lowest", "Least"],
  ["low", "Low"],
  ["medium", "Medium"],
  ["high", "High"],
];

/**
 * @param {import("./game.js").Game} game
 * @param {Services} services
 * @param {import("./signal.js").Signal<boolean> | null} fullscreen
 */
export function installPreferences(game, services, fullscreen) {
  const { panel, menus, saved } = services;
  followQuality(game, services);
  saved.frameCap.watch((cap) => game.call("view.frame_cap", cap === "none" ? null : Number(cap)));
  /** @param {AbortSignal} until */
  const soundFields = (until) => [
    toggle("Mute", saved.muted, { until }),
    slider("Volume", saved.volume, { until }),
    slider("Music", saved.music, { until }),
    slider("Voices", saved.voices, { until }),
  ];

  menus.define("sound", () => {
    if (menus.capturing.get()) return;
    const life = new AbortController();
    const popOut = h(
      "div",
      { id: "sound", class: "card", role: "dialog", "aria-label": "Sound" },
      soundFields(life.signal),
    );
    menus.open(popOut).closed.addEventListener("abort", () => life.abort());
  });

  panel.addSection({ tab: "settings", title: "Sound", order: 10, build: soundFields });
  panel.addSection({
    tab: "settings",
    title: "Display",
    order: 20,
    build: (until) => [
      fullscreen
        ? toggle("Fullscreen", fullscreen, { until })
        : note("For fullscreen in this browser, add the game to your home screen."),
      choice("Graphics", saved.quality, QUALITIES, { until }),
      choice("Frame rate", saved.frameCap, [["30", "30"], ["60", "60"], ["none", "No limit"]], { until }),
      choice(
        "Motion",
        saved.motion,
        [["system", "Auto"], ["reduced", "Reduced"], ["full", "Full"]],
        { until },
      ),
    ],
  });
  panel.addSection({
    tab: "settings",
    title: "This game",
    order: 90,
    build: (until) => about(services, until),
  });

  addCanvasButtons(services);
}

/**
 * A `quality` switch in the address holds until the player picks another.
 * @param {import("./game.js").Game} game
 * @param {Services} services
 */
function followQuality(game, { query, draws, saved: { quality } }) {
  let untouched = query.has("quality") || quality.get() === "auto";
  quality.watch((value) => {
    if (!untouched && draws) game.call("render.quality", value);
    untouched = false;
  });
}

/**
 * @param {Services} services
 * @param {AbortSignal} until
 */
function about({ menus, saved, settings, name, toast }, until) {
  const offline = note();
  offlineState.watch((state) => setText(offline, OFFLINE_TEXT[state]), until);
  const install = button("Install as an app", () => installPrompt.get()?.(), { icon: "download" });
  installPrompt.watch((prompt) => (install.hidden = !prompt), until);
  const unsaved = note("This browser is not saving settings, so changes last until the tab closes.");
  settings.saving.watch((saving) => (unsaved.hidden = saving), until);
  const reset = () => {
    // Undo cannot take back an address that the room has seen, or what an open microphone let it hear.
    const undo = settings.reset(saved.hideAddress, saved.microphoneMode);
    name.set(name.get());
    toast("Settings are back to their defaults.", { action: { label: "Undo", run: undo } });
  };
  return [
    install,
    row(button("Report a bug", () => menus.run("report"), { icon: "bug" }), button("Reset settings", reset)),
    unsaved,
    offline,
    note(`Version ${VERSION}`),
  ];
}

/**
 * The keyboard's and the screen reader's way to the two buttons that the canvas draws.
 * @param {Services} services
 */
function addCanvasButtons({ menus, draws }) {
  const buttons = h(
    "nav",
    { id: "canvas-buttons", "aria-label": "Game", class: !draws && "drawn-here" },
    button("Menu", () => menus.run("menu"), { icon: "menu", iconOnly: true }),
    button("Sound", () => menus.run("sound"), { icon: "sound", iconOnly: true }),
  );
  region("buttons").append(buttons);
}
