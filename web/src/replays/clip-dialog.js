// Making a clip: its choices, its progress and the finished video. The work is in `../clips/`, which
// is fetched only now.

import { fixViewport } from "../controls/viewport.js";
import { signal } from "../signal.js";
import { takeSound } from "../sound/index.js";
import { fill, h, setText } from "../ui/dom.js";
import { button, choice, note, row } from "../ui/fields.js";
import { saveFile, share } from "../ui/share.js";
import { dialog } from "./dialogs.js";
import { fileName } from "./files.js";
import { seconds, TICKS_PER_SECOND } from "./wording.js";

const LONGEST_TICKS = 20 * TICKS_PER_SECOND;
/** The choices last as long as the page. */
const upright = signal(false);
const quick = signal(/** @type {boolean | null} */ (null));

/** Why no clip can be made here, if none can. @param {boolean} draws */
function obstacle(draws) {
  if (!draws) return "A clip needs the picture, which is turned off.";
  if (!isSecureContext) return "Browsers make videos only on an https address, and this one is not. Save the replay's file, and open it on one.";
  if (typeof VideoEncoder === "undefined" || typeof AudioEncoder === "undefined") {
    return "This browser cannot make videos with sound. Open the moment's link in a newer one.";
  }
  return null;
}

/**
 * @param {import("../game.js").Game} game
 * @param {import("../services.js").Services} services
 * @param {{ span: import("./span.js").Span, played: Date, until: AbortSignal }} options `until` is the replay's life.
 */
export function showClip(game, services, { span, played, until }) {
  const [from, to] = [span.from, Math.min(span.to, span.from + LONGEST_TICKS)];
  const body = h("div", { class: "replay-clip" });
  const { element, closed } = dialog(services, "Clip", () => [body], until);
  /** @type {(step: string, ...children: import("../ui/dom.js").Child[]) => void} */
  const show = (step, ...children) => {
    element.dataset.step = step;
    fill(body, children);
    body.querySelector("button")?.focus();
  };

  function ask(problem = "") {
    show(
      "choosing",
      choice("Shape", upright, [[false, "Landscape"], [true, "Upright"]], { until: closed }),
      choice("Picture", quick, [[false, "Sharp"], [true, "Quick"]], { until: closed }),
      note(to < span.to ? `A clip has the first ${seconds(to - from)} of this moment,` : `${seconds(to - from)},`, " with sound, as the camera has it now."),
      h("p", { class: "note problem", role: "alert" }, problem),
      row(button("Make the clip", make, { kind: "primary", icon: "film" })),
    );
  }

  async function make() {
    const work = new AbortController();
    const cancel = () => work.abort();
    closed.addEventListener("abort", cancel, { signal: work.signal });
    const bar = h("progress", { max: 1, value: 0, "aria-label": "Making the clip" });
    const percent = h("span", { class: "reading" }, "0%");
    const onProgress = (/** @type {number} */ done) => setText(percent, `${Math.floor(100 * (bar.value = done))}%`);
    show("filming", row(bar, percent, button("Cancel", cancel)));
    try {
      /** @type {typeof import("../clips/index.js")} */
      const { makeClip } = await import(new URL("../clips/index.js", import.meta.url).href).catch(() => {
        throw new Error("Its code did not load. Check the connection, then reload the page.");
      });
      const order = { from, to, upright: upright.get(), quick: Boolean(quick.get()), music: services.saved.music.get() };
      offer(await makeClip({ game, fixViewport, takeSound }, order, { onProgress, signal: work.signal }));
    } catch (error) {
      if (!closed.aborted) ask(work.signal.aborted ? "" : `The clip could not be made. ${error instanceof Error ? error.message : error}`);
    }
  }

  /** @param {Blob} clip */
  function offer(clip) {
    const file = new File([clip], fileName(played, `-${Math.floor(from / TICKS_PER_SECOND)}s.${clip.type.split("/")[1]}`), { type: clip.type });
    const src = URL.createObjectURL(file);
    closed.addEventListener("abort", () => URL.revokeObjectURL(src));
    const save = () => saveFile(services, file.name, file);
    const send = async () => (await share({ files: [file] })) || save();
    const canSend = navigator.canShare?.({ files: [file] });
    const video = h("video", { src, controls: true, autoplay: true, loop: true, playsinline: true, "aria-label": "The clip" });
    video.muted = services.saved.muted.get();
    video.volume = services.saved.volume.get();
    show(
      "done",
      video,
      row(
        canSend && button("Share clip", send, { kind: "primary", icon: "share" }),
        button("Save clip", save, { kind: canSend ? "plain" : "primary", icon: "download" }),
      ),
      note(`${seconds(to - from)} · ${(file.size / 1e6).toFixed(1)} MB · ${file.type === "video/mp4" ? "MP4" : "WebM"}`),
    );
  }

  const cause = obstacle(services.draws);
  if (cause) return show("choosing", note(cause));
  if (quick.get() === null) quick.set(game.call("render.status")?.quality === "lowest");
  game.call("replay.control", { playing: false });
  ask();
}
