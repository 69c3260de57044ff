// The last few hundred things that were logged or thrown, for a bug report.

const MOST_LINES = 300;
const MOST_LETTERS = 2000;

/** @type {string[]} */
const lines = [];

/** @type {(level: string, ...parts: unknown[]) => void} */
export function record(level, ...parts) {
  const text = parts.map(describe).join(" ").slice(0, MOST_LETTERS);
  lines.push(`${(performance.now() / 1000).toFixed(2)} ${level} ${text}`);
  if (lines.length > MOST_LINES) lines.shift();
}

export const recentLog = () => [...lines];

/** @param {unknown} value */
export function describe(value) {
  if (value instanceof Error) {
    const stack = value.stack ?? "";
    return stack.includes(value.message) ? stack : `${value}\n${stack}`;
  }
  try {
    return typeof value === "string" ? value : String(JSON.stringify(value));
  } catch {
    return Object.prototype.toString.call(value);
  }
}

export function startRecording() {
  for (const level of /** @type {const} */ (["log", "info", "warn", "error"])) {
    const print = console[level].bind(console);
    console[level] = (...parts) => {
      record(level, ...parts);
      print(...parts);
    };
  }
  addEventListener("error", (event) => record("uncaught", event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => record("unhandled", event.reason));
}
