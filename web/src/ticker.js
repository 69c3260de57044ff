// A worker that wakes the page to run the match. A hidden tab's own timers slow to one a second,
// and it gets no animation frames; a worker's timers keep time.

const PERIOD_MS = 5;

// The page asks for each wake-up after the last, so that none pile up behind a slow frame.
self.onmessage = () => setTimeout(() => self.postMessage(null), PERIOD_MS);
