import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { MOONSPIRE, PAGE } from "./programs.js";

/** Runs `moonspire` until the test ends. Gives the `url` that it prints, `log()` and `stop()`. */
export async function startProgram(t, args) {
  const child = spawn(MOONSPIRE, args);
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const exited = once(child, "close");
  const stop = async (signal = "SIGKILL") => {
    child.kill(signal);
    return (await exited)[0];
  };
  t.after(() => stop());

  for await (const line of createInterface({ input: child.stdout })) {
    child.stdout.resume();
    return { url: line, stop, log: () => log };
  }
  await exited;
  throw new Error(`moonspire ${args[0]} ended before it printed a link: ${log}`);
}

/** Starts `moonspire serve` until the test ends. Gives its `url`, `newRoom()` and `stop()`. */
export async function startServer(t, { bind = "127.0.0.1:0", page = PAGE, args = [] } = {}) {
  const program = await startProgram(t, ["serve", "--bind", bind, "--page", page, ...args]);
  const url = program.url.replace(/\/?$/, "/");
  const newRoom = async () => {
    const response = await fetch(`${url}api/rooms`, { method: "POST" });
    return (await response.json()).code;
  };
  return { url, newRoom, stop: program.stop };
}
