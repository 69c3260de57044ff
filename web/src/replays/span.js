// The stretch of a replay that the viewer plays, shares and films, and the row that trims it.

import { signal } from "../signal.js";
import { h, setText } from "../ui/dom.js";
import { button } from "../ui/fields.js";
import { clock, seconds, TICKS_PER_SECOND } from "./wording.js";

/** @typedef {{ from: number, to: number, title?: string }} Span */

/** A new span's length, which is sure to fit a link, and how much of it lies before the picture. */
const USUAL_TICKS = 10 * TICKS_PER_SECOND;
const BEFORE_TICKS = 7 * TICKS_PER_SECOND;
const SHORTEST_TICKS = TICKS_PER_SECOND / 2;

/**
 * @param {number} ticks The replay's length.
 * @param {() => number} position
 * @param {() => void} makeClip
 */
export function createSpan(ticks, position, makeClip) {
  const chosen = signal(/** @type {Span | null} */ (null));
  const from = (/** @type {number} */ tick) => {
    const start = Math.max(0, Math.min(tick, ticks - USUAL_TICKS));
    return { from: start, to: Math.min(ticks, start + USUAL_TICKS) };
  };

  // An end that passes the other one takes it along.
  function startHere() {
    const from = Math.max(0, Math.min(position(), ticks - SHORTEST_TICKS));
    const to = chosen.get()?.to ?? 0;
    chosen.set({ from, to: to - from >= SHORTEST_TICKS ? to : Math.min(ticks, from + USUAL_TICKS) });
  }
  function endHere() {
    const to = Math.min(ticks, Math.max(position(), SHORTEST_TICKS));
    const from = chosen.get()?.from ?? ticks;
    chosen.set({ from: to - from >= SHORTEST_TICKS ? from : Math.max(0, to - USUAL_TICKS), to });
  }

  const label = h("p");
  const element = h(
    "div",
    { class: "replay-span", role: "group", "aria-label": "Moment" },
    label,
    Object.assign(button("Start here", startHere), { title: "Start the moment here ([)" }),
    Object.assign(button("End here", endHere), { title: "End the moment here (])" }),
    button("Make a clip", makeClip, { kind: "primary" }),
    button("Clear the moment", () => chosen.set(null), { kind: "quiet", icon: "close", iconOnly: true }),
  );
  chosen.watch((span) => {
    element.hidden = !span;
    if (span) setText(label, `${span.title ?? `${clock(span.from)} to ${clock(span.to)}`} · ${seconds(span.to - span.from)}`);
  });

  return {
    element,
    chosen,
    startHere,
    endHere,
    /** The chosen span, or else what has just been seen. @returns {Span} */
    orNearby: () => chosen.get() ?? from(position() - BEFORE_TICKS),
  };
}
