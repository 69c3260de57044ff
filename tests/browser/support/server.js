import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { MOONSPIRE, PAGE } from "./programs.js";

/** Starts `moonspire serve` until the test ends. Gives its `url`, `newRoom()` and `stop()`. */
export async function startServer(t, { bind = "127.0.0.1:0", page = PAGE, args = [] } = {}) {
  const child = spawn(MOONSPIRE, ["serve", "--bind", bind, "--page", page, ...args]);
  let log = "";
  child.stderr.on("data", (text) => (log = (log + text).slice(-4000)));
  const exited = once(child, "close");
  const stop = async (signal = "SIGKILL") => {
    child.kill(signal);
    await exited;
  };
  t.after(() => stop());

  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/https?:\/\/\S+/)?.[0].replace(/\/?$/, "/");
    if (!url) continue;
    child.stdout.resume();
    const newRoom = async () => {
      const response = await fetch(`${url}api/rooms`, { method: "POST" });
      return (await response.json()).code;
    };
    return { url, newRoom, stop };
  }
  await exited;
  throw new Error(`moonspire serve ended before it listened: ${log}`);
}
