// Playing by key presses, and reading the room.

import { until } from "./wait.js";

/** Near enough for a sweep, whose lunge closes the rest. */
const SWEEP_RANGE_M = 2.5;

export const named = ({ players }, name) => players.find((player) => player.name === name);

/** Waits until all of `players` are in one term, `leastTerm` or later, and returns its host. */
export function hostOf(players, leastTerm = 0) {
  const settled = async () => {
    const statuses = await Promise.all(players.map((player) => player.status()));
    const hosts = players.filter((_, index) => statuses[index].role === "host");
    const inOneTerm = statuses.every(({ term }) => term >= leastTerm && term === statuses[0].term);
    return inOneTerm && hosts.length === 1 && hosts[0];
  };
  return until("they have one host", settled, {
    explain: async () => (await Promise.all(players.map((player) => player.describe()))).join("\n"),
  });
}

/** Locks on, walks up and sweeps until the player called `name` is hurt. Returns their status. */
export async function landHit(attacker, name) {
  const { keyboard } = attacker.page;
  const ticksPass = async (ticks) => {
    const { confirmed_tick, predicted_tick } = await attacker.status();
    const last = Math.max(confirmed_tick, predicted_tick) + ticks;
    await attacker.until("time passes", (status) => status.confirmed_tick >= last);
  };
  const press = async () => {
    const status = await attacker.status();
    const [me, victim] = [status.players.find((player) => player.you), named(status, name)];
    // A page that was starved of time for seconds is dropped, and comes back by itself.
    if (!me || !victim) return;
    if (victim.hits_taken > 0) return victim;
    if (me.target !== victim.seat) {
      await keyboard.up("KeyW");
      await keyboard.press(me.target === null ? "KeyQ" : "KeyE");
      await ticksPass(10);
    } else if (Math.hypot(me.x - victim.x, me.z - victim.z) > SWEEP_RANGE_M) {
      await keyboard.down("KeyW");
    } else {
      await keyboard.up("KeyW");
      await keyboard.press("KeyL");
      await ticksPass(70);
    }
  };
  const victim = await until(`${name} is hit`, press, { explain: () => attacker.describe() });
  await keyboard.up("KeyW");
  return victim;
}
