import { PATIENCE_MS, until } from "./wait.js";

/** One open page of the game, in Chromium or Firefox. */
export class Player {
  /** Exceptions that the page did not catch. */
  errors = [];
  log = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(String(error.stack ?? error)));
    page.on("console", (message) => this.log.push(message.text()));
  }

  status() {
    return this.page.evaluate(() => window.moonspire?.status() ?? { phase: "loading", players: [] });
  }

  /** This player's own entry in `status().players`. */
  async me() {
    return (await this.status()).players.find((player) => player.you);
  }

  call(topic, value) {
    return this.page.evaluate((call) => window.moonspire.internals.call(...call), [topic, value]);
  }

  /** Waits until `condition` holds of `status()`, and returns that status. */
  until(what, condition, options) {
    const check = async () => {
      const status = await this.status();
      if (condition(status)) return status;
      if (status.phase === "error") throw new Error(`waiting until ${what}: ${status.error}`);
    };
    return until(what, check, { explain: () => this.describe(), ...options });
  }

  /** Waits until `count` connected players, this one among them, are in the room. */
  sees(count) {
    return this.until(`${count} players are in the room`, ({ players }) => {
      const present = players.filter((player) => player.connected);
      return present.length === count && present.some((player) => player.you);
    });
  }

  async describe() {
    const status = { ...(await this.status()), checksums: undefined };
    return [JSON.stringify(status), ...this.errors, ...this.log.slice(-15)].join("\n");
  }

  /** Closes the tab as a user would, so that the page says goodbye. */
  close() {
    return this.page.close({ runBeforeUnload: true });
  }
}

/**
 * Opens the game at `url` with the switches in `query`, by default `render=off`, and waits until it
 * has loaded. Given a browser it uses storage of its own; given a context it shares that one's.
 * `init` runs in the page before its own scripts, and `context` is for Playwright's `newContext`.
 */
export async function openPlayer(browser, url, query = {}, { context, init, wait = true } = {}) {
  const address = new URL(url);
  for (const [name, value] of Object.entries({ render: "off", ...query })) {
    if (value !== null) address.searchParams.set(name, value);
  }
  const storage = browser.newContext
    ? await browser.newContext({
        viewport: { width: 640, height: 360 },
        serviceWorkers: "block",
        ...context,
      })
    : ((await browser.createBrowserContext?.()) ?? browser);
  const player = new Player(await storage.newPage());
  player.page.setDefaultTimeout(PATIENCE_MS);
  if (init) await (player.page.addInitScript?.(init) ?? player.page.evaluateOnNewDocument(init));
  await player.page.goto(address.href, { timeout: PATIENCE_MS });
  if (wait) await player.until("the game has loaded", ({ phase }) => phase !== "loading");
  return player;
}

/** Waits until all have checksums for `count` ticks after `afterTick`, and fails if any differ. */
export async function checksumsAgree(players, afterTick, count = 2) {
  const compare = async () => {
    const tables = (await Promise.all(players.map((player) => player.status()))).map(
      (status) => status.checksums,
    );
    const shared = Object.keys(tables[0]).filter(
      (tick) => tick > afterTick && tables.every((table) => tick in table),
    );
    const split = shared.find((tick) => tables.some((table) => table[tick] !== tables[0][tick]));
    if (split) throw new Error(`checksums differ at ${split}: ${tables.map((each) => each[split])}`);
    return shared.length >= count;
  };
  await until(`all have ${count} checksums after tick ${afterTick}`, compare, {
    explain: async () => (await Promise.all(players.map((player) => player.describe()))).join("\n"),
  });
}
