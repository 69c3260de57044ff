// The scrub bar, with rounds, hits and deaths marked along it.

import { fill, h } from "../ui/dom.js";
import { clock } from "./wording.js";

/** A jump to a mark lands this long before it, so that the blow is seen coming. */
const LEAD_TICKS = 75;
/** More than this many would be a smear. Rounds and gaps are then drawn alone. */
const MOST_MARKS = 300;

/**
 * @param {number} ticks
 * @param {(tick: number) => void} seek
 */
export function createTimeline(ticks, seek) {
  /** @type {Bridge.ReplayReport["marks"]} */
  let marks = [];
  let dragging = false;
  const slider = h("input", { type: "range", min: 0, max: ticks, value: 0, "aria-label": "Position" });
  const track = h("div", { class: "replay-marks", "aria-hidden": "true" });
  const band = h("b", { hidden: true });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  slider.addEventListener("pointerdown", () => {
    dragging = true;
    const release = new AbortController();
    release.signal.addEventListener("abort", () => (dragging = false));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => release.abort(), { signal: release.signal });
  });
  const landing = (/** @type {typeof marks[0]} */ { tick, kind }) => (kind === "round" ? tick : Math.max(0, tick - LEAD_TICKS));
  const percent = (/** @type {number} */ tick) => `${(100 * tick) / Math.max(1, ticks)}%`;

  return {
    element: h("div", { class: "replay-timeline" }, h("div", { class: "replay-band" }, band), track, slider),

    /** @param {import("./span.js").Span | null} span */
    shade(span) {
      band.hidden = !span;
      if (span) Object.assign(band.style, { left: percent(span.from), width: percent(span.to - span.from) });
    },

    /** @param {number} tick */
    show(tick) {
      if (!dragging) slider.valueAsNumber = tick;
      slider.style.setProperty("--filled", percent(tick));
      slider.setAttribute("aria-valuetext", `${clock(tick)} of ${clock(ticks)}`);
    },

    /** @param {typeof marks} found */
    mark(found) {
      marks = found;
      const drawn = marks.filter(({ kind }) => marks.length <= MOST_MARKS || kind === "round" || kind === "gap");
      fill(
        track,
        drawn.slice(0, MOST_MARKS).map((mark) => {
          const pin = h("i", { class: mark.kind, title: `${clock(mark.tick)} ${mark.text}`, onclick: () => seek(landing(mark)) });
          pin.style.left = percent(mark.tick);
          return pin;
        }),
      );
    },

    /**
     * Goes to just before the next or the previous mark.
     * @param {number} tick
     * @param {1 | -1} direction
     */
    jump(tick, direction) {
      const landings = marks.map(landing).sort((a, b) => direction * (a - b));
      // While playing, the mark just landed on is already a little behind.
      const margin = direction > 0 ? 0 : LEAD_TICKS / 2;
      seek(landings.find((each) => direction * (each - tick) > margin) ?? (direction > 0 ? ticks : 0));
    },
  };
}
