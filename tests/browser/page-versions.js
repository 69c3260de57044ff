// A copy of the built page that a test can publish new versions of, without building again.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const ENTRY_FILES = ["index.html", "sw.js", "manifest.webmanifest"];

export function copyOfPage(t, page) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "moonspire-page-"));
  t.after(() => fs.rmSync(dir, { recursive: true }));
  const entries = ENTRY_FILES.map((name) => [name, fs.readFileSync(path.join(page, name), "utf8")]);
  const [original] = entries[0][1].match(/app-[0-9a-f]+(?=\/)/);
  let count = 0;
  let version = null;

  /** Replaces the site with another version, as the bundler does, and returns its directory's name. */
  function publish() {
    const last = version;
    version = `app-${(++count).toString(16).padStart(12, "0")}`;
    fs.cpSync(path.join(page, original), path.join(dir, version), { recursive: true });
    for (const [name, text] of entries) {
      fs.writeFileSync(path.join(dir, `${name}.new`), text.replaceAll(original, version));
      fs.renameSync(path.join(dir, `${name}.new`), path.join(dir, name));
    }
    if (last) fs.rmSync(path.join(dir, last), { recursive: true });
    return version;
  }
  return { dir, version: publish(), publish };
}
