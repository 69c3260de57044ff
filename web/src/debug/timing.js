// How long the main thread and the GPU spend on each frame.

import { byId, fill, h } from "../ui/dom.js";
import { note } from "../ui/fields.js";
import { factList, spreadTable } from "./figures.js";

const KEPT_FRAMES = 120;

function samples() {
  /** @type {number[]} */
  const values = [];
  return {
    /** @param {number} value */
    add(value) {
      if (values.push(value) > KEPT_FRAMES) values.shift();
    },
    spread: () =>
      values.length > 0 && {
        mean: values.reduce((sum, value) => sum + value) / values.length,
        least: Math.min(...values),
        most: Math.max(...values),
      },
  };
}

/** @type {(context: import("./index.js").Context) => import("./index.js").Section} */
export function timingSection({ game, services: { draws } }) {
  const figures = h("div", { class: "debug-body" });
  const [interval, frame, ticks, gpu] = [samples(), samples(), samples(), samples()];
  let timesGpu = false;
  return {
    title: "CPU and GPU time",
    build(until) {
      /** @type {{ timeMs: number, tickMs: number, frameMs: number } | null} */
      let last = null;
      /** @type {ReturnType<typeof gpuTimer> | undefined} */
      let timer;
      const stop = game.on("frame", (timeMs) => {
        if (last) {
          interval.add(timeMs - last.timeMs);
          frame.add(game.work.frameMs - last.frameMs);
          ticks.add(game.work.tickMs - last.tickMs);
        }
        last = { timeMs, ...game.work };
        // Asking for the context before the renderer has would settle its attributes wrongly.
        if (timer === undefined && draws && game.call("render.status")?.state === "ready") {
          timer = gpuTimer(gpu.add);
          timesGpu = timer !== null;
        }
        timer?.();
      });
      until.addEventListener("abort", stop);
      return [figures];
    },
    refresh() {
      const rows = Object.entries({
        "Between frames": interval,
        "CPU, view": frame,
        "CPU, match": ticks,
        GPU: gpu,
      }).flatMap(([name, series]) => {
        const spread = series.spread();
        return spread ? [/** @type {[string, typeof spread]} */ ([name, spread])] : [];
      });
      fill(
        figures,
        spreadTable("ms a frame", rows),
        !timesGpu && note("This browser does not offer GPU time."),
        factList({
          memory_MB: game.memory.buffer.byteLength / 1e6,
          ...(draws && game.call("render.status")),
        }),
      );
    },
  };
}

/**
 * @param {(ms: number) => void} report
 * @returns {(() => void) | null} Call it just before a frame is drawn. `null` without the extension.
 */
function gpuTimer(report) {
  const gl = /** @type {HTMLCanvasElement} */ (byId("game")).getContext("webgl2");
  const extension = gl?.getExtension("EXT_disjoint_timer_query_webgl2");
  if (!gl || !extension) return null;
  /** @type {WebGLQuery | null} */
  let query = null;
  return () => {
    if (query) {
      if (gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE) === false) return;
      const nanoseconds = gl.getQueryParameter(query, gl.QUERY_RESULT);
      if (nanoseconds && !gl.getParameter(extension.GPU_DISJOINT_EXT)) report(nanoseconds / 1e6);
      gl.deleteQuery(query);
    }
    query = gl.createQuery();
    if (!query) return;
    gl.beginQuery(extension.TIME_ELAPSED_EXT, query);
    // A microtask runs once the frame's callback has returned.
    queueMicrotask(() => gl.endQuery(extension.TIME_ELAPSED_EXT));
  };
}
