// Starts the page: checks the browser, loads the game behind a loading bar, installs each feature.

import * as connect from "./connect/index.js";
import * as controls from "./controls/index.js";
import { loadGame } from "./game.js";
import * as replays from "./replays/index.js";
import { createServices } from "./services.js";
import * as sound from "./sound/index.js";
import { byId, dismiss } from "./ui/dom.js";

/** @typedef {import("./services.js").Services} Services */
/** @type {{ install: (game: import("./game.js").Game, services: Services) => unknown }[]} */
const FEATURES = [connect, controls, sound, replays];

const query = new URLSearchParams(location.search);
const services = createServices(query);
const bar = /** @type {HTMLProgressElement} */ (byId("loading-bar"));
const game = await loadGame({
  options: { name: services.name.get(), query: Object.fromEntries(query) },
  onProgress: (loadedBytes) => (bar.value = loadedBytes / Number(document.body.dataset.wasmBytes)),
});
for (const feature of FEATURES) feature.install(game, services);
void dismiss(byId("loading"));
