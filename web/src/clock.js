// The match's clock.

/** Less than this is taken for the two clocks' own drift and coarseness. */
const SLEEP_MS = 1000;

/**
 * Milliseconds that never go back, and that count the time for which the device slept: on some
 * systems `performance.now()` stands still then, and the peer must know that it was away.
 * @returns {() => number}
 */
export function createClock() {
  let sleptMs = 0;
  let lastOffsetMs = Date.now() - performance.now();
  return () => {
    const nowMs = performance.now();
    const offsetMs = Date.now() - nowMs;
    if (offsetMs - lastOffsetMs > SLEEP_MS) sleptMs += offsetMs - lastOffsetMs;
    lastOffsetMs = offsetMs;
    return nowMs + sleptMs;
  };
}
