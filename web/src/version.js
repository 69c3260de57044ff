// Which build this is: the bundler names the directory for a hash of every file.

/** @param {string} text An address of this build, or a page that loads it. */
export const versionIn = (text) => /.*\bapp-([0-9a-f]+)\//.exec(text)?.[1] ?? null;

export const VERSION = versionIn(import.meta.url) ?? "unbundled";
