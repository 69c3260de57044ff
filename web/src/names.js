// The player's name: a ready-made one at first, then whatever they type, in any script.

import { signal } from "./signal.js";

/** The rules' own bounds. Cutting here first keeps a letter and its accents together. */
const MAX_BYTES = 72;
const MAX_CODE_POINTS = 24;

const FIRST_WORDS = `Amber Ashen Bold Brisk Dusk Ember Frost Gale Iron Keen Lucky Misty Night Quick
  Silent Silver Sly Star Storm Swift Tide Wild`.split(/\s+/);
const SECOND_WORDS = `Badger Crane Falcon Fox Hare Heron Lynx Marten Moth Otter Owl Petrel Raven
  Seal Stag Tern Viper Wolf Wren`.split(/\s+/);

export function randomName() {
  const pick = (/** @type {string[]} */ words) => words[Math.floor(Math.random() * words.length)];
  return `${pick(FIRST_WORDS)} ${pick(SECOND_WORDS)}`;
}

/**
 * Tidies a typed name. Joiners stay, since Persian, Indic scripts and emoji need them; controls
 * and direction overrides go. It is cut between whole letters. An invisible name becomes empty.
 * @param {string} typed
 */
export function cleanName(typed) {
  const tidy = typed
    .slice(0, MAX_BYTES * 8)
    .normalize("NFC")
    .replace(/\s+/gu, " ")
    .replace(/[\p{Cc}\p{Cs}\u200b\u202a-\u202e\u2066-\u2069]/gu, "")
    .trim();
  const letters = Intl.Segmenter
    ? Array.from(new Intl.Segmenter().segment(tidy), (piece) => piece.segment)
    : Array.from(tidy);
  let name = "";
  for (const letter of letters) {
    const longer = name + letter;
    if ([...longer].length > MAX_CODE_POINTS) break;
    if (new TextEncoder().encode(longer).length > MAX_BYTES) break;
    name = longer;
  }
  const visible = /[^\s\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u.test(name);
  return visible ? name.trim() : "";
}

/**
 * A name in the link is for this tab only, so a shared link never renames anyone for good.
 * @param {import("./signal.js").Signal<string>} saved
 * @param {string | null} fromLink
 * @returns {import("./signal.js").Signal<string>}
 */
export function defineName(saved, fromLink) {
  if (!cleanName(saved.get())) saved.set(randomName());
  const name = signal(cleanName(fromLink ?? "") || cleanName(saved.get()));
  return {
    ...name,
    set(typed) {
      const cleaned = cleanName(typed);
      if (!cleaned) return;
      saved.set(cleaned);
      name.set(cleaned);
    },
  };
}
