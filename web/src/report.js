// "Report a bug": saves one page that holds everything a developer needs. Nothing is uploaded.

import { pageAddress } from "./connect/address.js";
import { describeDevice } from "./device/support.js";
import { describe, recentLog } from "./log.js";
import { replaysForReport } from "./replays/index.js";
import { status } from "./status.js";
import { openDialog } from "./ui/dialog.js";
import { byId, h } from "./ui/dom.js";
import { keepDraft } from "./ui/drafts.js";
import { button, note } from "./ui/fields.js";
import { saveFile } from "./ui/share.js";
import { VERSION } from "./version.js";

const FORMAT = 1;
const MOST_LETTERS = 5000;
const SCREENSHOT_WIDTH_PX = 1280;
const SCREENSHOT_QUALITY = 0.85;

/**
 * @param {import("./services.js").Services} services
 * @param {() => import("./game.js").Game | null} currentGame It also works with no game running.
 */
export function installReport(services, currentGame) {
  services.menus.define("report", async () => {
    // Taken now: by the time the player has finished typing, the moment has passed.
    const facts = gatherFacts(services, currentGame());
    const picture = screenshot(currentGame());
    const words = h("textarea", { rows: 4, maxlength: MOST_LETTERS, dir: "auto" });
    const forgetDraft = keepDraft("report", words);
    const save = async () => {
      const name = `moonspire-bug-${facts.time.replace(/\D/g, "").slice(0, 14)}.html`;
      saveFile(services, name, reportFile({ ...facts, words: words.value }, await picture));
      forgetDraft();
      dialog.close();
      services.toast(`Saved ${name}. Send it to whoever runs this site.`);
    };
    const dialog = openDialog(
      services.menus,
      { id: "report", title: "Report a bug", focus: words },
      h("label", {}, "What happened, and what did you expect?", words),
      note(
        "This saves one file with your words, a screenshot, the log, your device and settings, " +
          "and the match with its names and room code. Nothing is uploaded.",
      ),
      button("Save report", save, { kind: "primary", icon: "download" }),
    );
  });
}

/**
 * @param {import("./services.js").Services} services
 * @param {import("./game.js").Game | null} game
 */
function gatherFacts(services, game) {
  /** A report is wanted most when parts of the game are broken. */
  const attempt = (/** @type {() => unknown} */ gather) => {
    try {
      return gather() ?? null;
    } catch (error) {
      return { unavailable: describe(error) };
    }
  };
  return {
    format: FORMAT,
    version: VERSION,
    time: new Date().toISOString(),
    failure: services.failure.get(),
    status: attempt(status),
    device: attempt(describeDevice),
    settings: services.settings.all(),
    network: attempt(() => game?.call("debug.network")),
    trace: attempt(() => game?.call("peer.trace")),
    log: recentLog(),
    replay: attempt(() => replaysForReport().replay),
    live_replay: attempt(() => replaysForReport().live_replay),
  };
}

/**
 * A WebGL canvas can be read only in the animation frame that drew it. The game asks for each of
 * those first, so this runs just after.
 * @param {import("./game.js").Game | null} game
 * @returns {Promise<string | null>} A data URL.
 */
async function screenshot(game) {
  let timeMs;
  do timeMs = await new Promise(requestAnimationFrame);
  while (game?.panic === null && game.drawnAtMs !== timeMs);
  try {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("game"));
    const scale = Math.min(1, SCREENSHOT_WIDTH_PX / canvas.width);
    const [width, height] = [canvas.width, canvas.height].map((px) => Math.round(px * scale));
    const copy = h("canvas", { width, height });
    copy.getContext("2d")?.drawImage(canvas, 0, 0, width, height);
    return copy.toDataURL("image/jpeg", SCREENSHOT_QUALITY);
  } catch {
    return null;
  }
}

/**
 * A page that opens anywhere, with no script in it. `#facts` holds the same as JSON, for tools.
 * @param {ReturnType<typeof gatherFacts> & { words: string }} facts
 * @param {string | null} picture
 */
function reportFile(facts, picture) {
  const title = "Moonspire bug report";
  const site = pageAddress(location.href);
  /** @type {(replay: unknown, label: string) => HTMLElement | false} */
  const link = (replay, label) =>
    typeof replay === "string" && h("p", {}, h("a", { href: `${site}#replay=${replay}` }, label));
  const page = h(
    "html",
    { lang: "en" },
    h(
      "head",
      {},
      h("meta", { charset: "utf-8" }),
      h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
      h("title", {}, title),
      h("style", {}, "pre { white-space: pre-wrap; overflow-wrap: anywhere } img { max-width: 100% }"),
    ),
    h(
      "body",
      {},
      h("h1", {}, title),
      h("pre", { dir: "auto" }, facts.words || "(no description)"),
      picture && h("img", { src: picture, alt: "The game when the report was made" }),
      link(facts.replay, "Watch the replay"),
      link(facts.live_replay, "Watch what the room was doing when the report was made"),
      h("pre", { id: "facts" }, JSON.stringify(facts, null, 2)),
    ),
  );
  const markup = new XMLSerializer().serializeToString(page);
  return new Blob(["<!doctype html>\n", markup], { type: "text/html" });
}
