// Where the things under test are.

import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const MOONSPIRE = process.env.MOONSPIRE_PROGRAM ?? path.join(TARGET, "debug", "moonspire");
export const PAGE = process.env.MOONSPIRE_PAGE ?? path.join(TARGET, "page");

/** The program named by an environment variable, or else the first of `names` on the PATH. */
export function findProgram(variable, names) {
  const folders = process.env.PATH.split(path.delimiter);
  const found =
    process.env[variable] ??
    names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH; install it, or set ${variable}`);
  return found;
}
