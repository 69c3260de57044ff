// Starts the page: checks the browser, loads the game behind a loading bar, installs each feature.

import "./status.js";

import { mendLink, readCode } from "./connect/address.js";
import * as connect from "./connect/index.js";
import * as controls from "./controls/index.js";
import * as debug from "./debug/index.js";
import { isWatching } from "./debug/watch.js";
import { saveForOffline } from "./device/install.js";
import { takeSpareCopy } from "./download.js";
import { installFullscreen } from "./device/screen.js";
import { hasWebAssembly, probeGraphics, warnIfOutdated } from "./device/support.js";
import { loadGame } from "./game.js";
import { finishLoading, showDownload, showWarming } from "./loading.js";
import * as lobby from "./lobby/index.js";
import { startRecording } from "./log.js";
import { installPreferences } from "./preferences.js";
import * as problems from "./problems.js";
import * as replays from "./replays/index.js";
import { installReport } from "./report.js";
import { claimSeat } from "./seat.js";
import { createServices } from "./services.js";
import * as sound from "./sound/index.js";
import * as talk from "./talk/index.js";
import { byId } from "./ui/dom.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./services.js").Services} Services */

/** @type {{ install: (game: Game, services: Services) => unknown }[]} */
const FEATURES = [connect, controls, sound, replays, talk, lobby, debug];
/** Storing the offline copy takes about a second, which the first move should not wait for. */
const OFFLINE_COPY_AFTER_MS = 2000;

document.body.dataset.started = "";
startRecording();
history.replaceState(history.state, "", mendLink(location.href));
const services = createServices(new URLSearchParams(location.search));
/** @type {Game | null} */
let running = null;
problems.reportFailuresInStatus(services);
installReport(services, () => running);
void start();

async function start() {
  const { draws } = services;
  try {
    if (!hasWebAssembly()) return services.fail(problems.NO_WEBASSEMBLY);
    if (draws && !probeGraphics()) return services.fail(problems.NO_WEBGL2);

    const seat = await claimSeat(readCode(services.query.get("room") ?? ""));
    const query = Object.fromEntries(services.query);
    const options = { name: services.name.get(), seat_secret: seat.secret, query };
    running = await loadGame({ options, onProgress: showDownload });
    installAll(running, seat);
    if (draws) await showWarming(running, services.failure);
    // These pages save nothing, so they let go of the megabytes that were kept for it.
    if (isWatching(services.query) || services.query.has("embed")) takeSpareCopy();
    else setTimeout(() => void saveForOffline(), OFFLINE_COPY_AFTER_MS);
  } catch (error) {
    services.fail(running ? problems.panicFailure(error) : problems.loadFailure(error));
  } finally {
    finishLoading(draws ? running : null);
  }
}

/**
 * @param {Game} game
 * @param {Awaited<ReturnType<typeof claimSeat>>} seat
 */
function installAll(game, seat) {
  warnIfOutdated(services);
  problems.watchForProblems(game, services);
  installPreferences(game, services, installFullscreen(services));

  /** @type {string | null} */
  let secret = null;
  const keepSeat = () => {
    const code = services.room.get()?.code;
    if (code && secret) seat.keep(code, secret);
  };
  services.room.watch(keepSeat);
  game.on("seat.secret", (next) => {
    secret = next;
    keepSeat();
  });

  // The next tab must take up the removed key, or it would be let in as a new person.
  game.on("peer.notice", ({ kind }) => kind === "removed" && seat.release());

  for (const feature of FEATURES) feature.install(game, services);
  byId("game").focus();
}
