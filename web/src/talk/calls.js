// Who is in a call with whom. Each page tells each other whether it speaks and whether it listens.
// Once a pair has something to carry, the lower id calls, and calls again whenever that breaks.

import { signal } from "../signal.js";
import { Call } from "./call.js";
import { rateLimit } from "./limits.js";

/** @typedef {import("./company.js").Contact} Contact */
/** @typedef {{ speaks: boolean, listens: boolean, canCall: boolean }} Stance */
/**
 * @typedef {object} Line What there is between this page and one other.
 * @property {Contact} contact
 * @property {Stance | null} theirs
 * @property {string} told Our own stance, as they last had it.
 * @property {Call | null} call
 * @property {number} failures Since a call last connected.
 * @property {number} dialledAtMs
 * @property {number} healthyAtMs When it last either worked or was not needed.
 * @property {boolean} hasNoPath
 */
/** @typedef {ReturnType<typeof createCalls>} Calls */

const REVIEW_MS = 1000;
/** A pair that has waited this long for a call is told that it has no path. */
const NO_PATH_AFTER_MS = 10_000;
const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 60_000;
/** Chromium allows a page 500 connections, which the game needs too. So no peer may have us make many. */
const CALLS_MADE = { burst: 5, everyMs: 10_000 };
const CALLS_ANSWERED = { ...CALLS_MADE, burst: 8 };

/**
 * @param {import("../game.js").Game} game
 * @param {import("./company.js").Company} company
 * @param {import("./microphone.js").Microphone} microphone
 * @param {(contact: Contact) => number} gainOf
 */
export function createCalls(game, company, microphone, gainOf) {
  /** Set anew after each review. */
  const lines = signal(/** @type {Line[]} */ ([]));
  /** @type {Map<Contact, Line>} */
  const byContact = new Map();
  const [mayDial, mayAnswer] = [CALLS_MADE, CALLS_ANSWERED].map(rateLimit);
  let callsMade = 0;

  /** @param {Contact} contact */
  const isCaller = (contact) => company.own.get().id < contact.id;
  const usableIce = () => {
    const { ice } = company.own.get();
    return window.RTCPeerConnection && ice?.policy !== "relay_only" ? ice : null;
  };

  /** @param {Line} line */
  function hangUp(line) {
    line.call?.close();
    line.call = null;
  }

  /** @type {(line: Line, number: number) => Call | null} */
  function startCall(line, number) {
    hangUp(line);
    /** @type {import("./call.js").Signaller} */
    const tell = (step) => {
      const text = game.call("talk.filter", "sdp" in step ? { description: step.sdp } : { candidate: step.candidate });
      if (text) company.send(line.contact, { kind: step.kind, call: number, text });
    };
    const ice = usableIce();
    try {
      line.call = ice && new Call(number, ice, tell, review);
    } catch (error) {
      console.warn("No voice call could be made:", error);
    }
    return line.call;
  }

  /** @type {(line: Line, nowMs: number) => void} */
  function reviewLine(line, nowMs) {
    const { contact, theirs } = line;
    const sent = microphone.tracks.get()?.sent ?? null;
    const ours = { speaks: sent !== null, listens: gainOf(contact) > 0, canCall: usableIce() !== null };
    if (line.told !== JSON.stringify(ours) && company.send(contact, { kind: "stance", ...ours })) {
      line.told = JSON.stringify(ours);
    }
    if (!theirs) return;

    const isNeeded = (ours.speaks && theirs.listens) || (theirs.speaks && ours.listens);
    const isPossible = ours.canCall && theirs.canCall;
    // Only the caller gives up, so that the two never wait for each other.
    if (!isPossible || (isCaller(contact) && line.call?.isBroken)) hangUp(line);
    const waitMs = Math.min(FIRST_RETRY_MS * (2 ** line.failures - 1), SLOWEST_RETRY_MS);
    const isDue = isNeeded && isPossible && !line.call && nowMs - line.dialledAtMs >= waitMs;
    if (isDue && isCaller(contact) && mayDial(contact)) {
      Object.assign(line, { dialledAtMs: nowMs, failures: line.failures + 1 });
      void startCall(line, ++callsMade)?.offer();
    }
    line.call?.send(theirs.listens ? sent : null);

    if (line.call?.isConnected) line.failures = 0;
    if (line.call?.isConnected || !isNeeded) line.healthyAtMs = nowMs;
    line.hasNoPath = isNeeded && (!isPossible || nowMs - line.healthyAtMs > NO_PATH_AFTER_MS);
  }

  function review() {
    for (const [contact, line] of byContact) {
      if (company.contacts.get().includes(contact)) {
        reviewLine(line, performance.now());
      } else {
        hangUp(line);
        byContact.delete(contact);
      }
    }
    lines.set([...byContact.values()]);
  }

  /** @type {(kind: string, handler: (line: Line, message: import("./company.js").Message) => void) => void} */
  const on = (kind, handler) =>
    company.on(kind, (from, message) => {
      const line = byContact.get(from);
      if (line) handler(line, message);
      review();
    });

  company.onMeeting((contact) => {
    byContact.get(contact)?.call?.close();
    const healthyAtMs = performance.now();
    byContact.set(contact, { contact, theirs: null, told: "", call: null, failures: 0, dialledAtMs: 0, healthyAtMs, hasNoPath: false });
    review();
  });
  on("stance", (line, { speaks, listens, canCall }) => {
    line.theirs = { speaks: speaks === true, listens: listens === true, canCall: canCall === true };
  });
  on("description", (line, { call, text }) => {
    if (typeof call !== "number" || typeof text !== "string") return;
    if (!isCaller(line.contact)) void (mayAnswer(line.contact) && startCall(line, call)?.answer(text));
    else if (call === line.call?.number) void line.call.onAnswer(text);
  });
  on("candidate", (line, { call, text }) => {
    if (line.call && call === line.call.number && typeof text === "string") line.call.onCandidate(text);
  });
  on("hang_up", hangUp);

  // A call that was made in the open does not outlast "Hide my address".
  let policy = company.own.get().ice?.policy;
  company.own.watch(({ ice }) => {
    if (ice?.policy === policy) return;
    policy = ice?.policy;
    for (const line of byContact.values()) {
      hangUp(line);
      company.send(line.contact, { kind: "hang_up" });
    }
  });
  company.contacts.watch(review);
  microphone.tracks.watch(review);
  setInterval(review, REVIEW_MS);

  return { lines, review };
}
