// Talk in the menus: the microphone's settings, and each person's mark, volume and mute.

import { quoted } from "../lobby/model.js";
import { slots } from "../lobby/slots.js";
import { signal } from "../signal.js";
import { fill, h, setText } from "../ui/dom.js";
import { choice, note, slider, toggle } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { noPathSentence } from "./notices.js";
import { LOUDEST } from "./volumes.js";

/** @typedef {import("./index.js").Talk} Talk */
/** @typedef {import("./company.js").Contact} Contact */

/** The meter's range, in dBFS. */
const QUIETEST_DB = -60;
/** @type {Record<string, [import("../ui/icons.js").IconName, string]>} */
const MARKS = {
  muted: ["muted", "Muted"],
  speaking: ["waves", "Speaking"],
  unreachable: ["microphone_off", "No voice connection"],
  on: ["microphone", "Voice on"],
};

/** @param {Talk} talk */
export function installSections(talk) {
  const { panel } = talk.services;
  panel.addSection({ tab: "settings", title: "Voice", order: 12, build: (until) => voiceFields(talk, until) });
  panel.addSection({ tab: "room", title: "Voices and chat", order: 45, build: (until) => everyonesFields(talk, until) });
  slots.marks.push((player, until) => mark(talk, player, until));
  slots.fields.push((player, until) => {
    const contact = contactIn(talk, player.get().seat);
    return contact && personFields(talk, contact, until);
  });
}

/** @type {(talk: Talk, seat: number) => Contact | undefined} */
const contactIn = ({ company }, seat) => company.contacts.get().find(({ seats }) => seats.includes(seat));
/** @type {(talk: Talk, contact?: Contact) => import("./calls.js").Line | undefined} */
const lineTo = ({ calls }, contact) => calls.lines.get().find((line) => line.contact === contact);

/** @type {(talk: Talk, until: AbortSignal) => HTMLElement[]} */
function voiceFields({ services: { saved }, microphone, playback }, until) {
  const meter = h("meter", { min: QUIETEST_DB, max: 0 });
  playback.ownLevel.watch((level) => (meter.value = Math.max(QUIETEST_DB, 20 * Math.log10(level))), until);
  return [
    toggle("Let the room hear me", microphone.isOn, { until }),
    choice("Speak by", saved.microphoneMode, [["open", "Open mic"], ["push", "Push to talk"]], { until }),
    devicePicker(saved.microphone, microphone, until),
    h("label", { class: "field slider" }, h("span", { class: "caption" }, "Your level"), meter),
  ];
}

/**
 * A browser names its devices only once one is in use.
 * @param {import("../signal.js").Signal<string>} chosen
 * @param {import("./microphone.js").Microphone} microphone
 * @param {AbortSignal} until
 */
function devicePicker(chosen, microphone, until) {
  const list = h("select", { onchange: () => chosen.set(list.value) });
  const field = h("label", { class: "field slider", hidden: true }, h("span", { class: "caption" }, "Input"), list);
  const refresh = async () => {
    const devices = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
    const named = devices.filter(({ kind, label, deviceId }) => kind === "audioinput" && label && deviceId !== "default");
    const options = named.map(({ deviceId, label }) => h("option", { value: deviceId, selected: deviceId === chosen.get() }, label));
    fill(list, h("option", { value: "" }, "Default"), options);
    field.hidden = named.length === 0;
  };
  microphone.tracks.watch(refresh, until);
  navigator.mediaDevices?.addEventListener("devicechange", refresh, { signal: until });
  return field;
}

/** @type {(talk: Talk, until: AbortSignal) => HTMLElement[]} */
function everyonesFields(talk, until) {
  const { company, consent } = talk;
  const agree = toggle("Hear voices in this public room", consent.hearsStrangers, { until });
  consent.isPublic.watch((isPublic) => (agree.hidden = !isPublic), until);
  const list = h("div", { class: "voices" });
  /** Kept between updates, so that an arrival never takes a slider from under a finger. @type {Map<Contact, AbortController>} */
  const rows = new Map();
  const nobody = note("Each person who joins gets a volume and a mute here.");
  company.contacts.watch((contacts) => {
    for (const [contact, life] of rows) if (!contacts.includes(contact) && rows.delete(contact)) life.abort();
    for (const contact of contacts.filter((it) => !rows.has(it))) {
      const life = new AbortController();
      const row = list.appendChild(personFields(talk, contact, life.signal));
      // A closing menu keeps its rows while it slides away.
      life.signal.addEventListener("abort", () => until.aborted || row.remove());
      rows.set(contact, life);
    }
    nobody.hidden = contacts.length > 0;
  }, until);
  until.addEventListener("abort", () => rows.forEach((life) => life.abort()));
  return [agree, list, nobody];
}

/** @type {(talk: Talk, contact: Contact, until: AbortSignal) => HTMLElement} */
function personFields(talk, contact, until) {
  const { volumes, calls, company } = talk;
  const { person } = contact;
  /** @type {<K extends "volume" | "muted">(key: K) => import("../signal.js").Signal<import("./volumes.js").Volume[K]>} */
  const setting = (key) => {
    const value = signal(volumes.of(person)[key]);
    volumes.all.watch(() => value.set(volumes.of(person)[key]), until);
    return { ...value, set: (next) => volumes.change(person, { [key]: next }) };
  };
  const mute = toggle("Mute", setting("muted"), { until });
  const volume = slider("Volume", setting("volume"), { max: LOUDEST, step: 0.1, until });
  const trouble = h("p", { class: "note problem" });
  company.contacts.watch(() => {
    fill(/** @type {Element} */ (mute.querySelector(".caption")), "Mute ", h("bdi", {}, contact.name));
    /** @type {Element} */ (volume.querySelector("input")).ariaLabel = `Volume of ${contact.name}`;
  }, until);
  calls.lines.watch(() => setText(trouble, lineTo(talk, contact)?.hasNoPath ? noPathSentence(quoted(contact.name)) : ""), until);
  return h("div", {}, mute, volume, trouble);
}

/** @type {(talk: Talk, player: import("../signal.js").Signal<Bridge.PlayerView>, until: AbortSignal) => HTMLElement} */
function mark(talk, player, until) {
  const { company, volumes, calls, microphone, playback } = talk;
  const element = h("span", { role: "img", hidden: true });
  const update = () => {
    const { seat } = player.get();
    const contact = contactIn(talk, seat);
    const line = lineTo(talk, contact);
    const holds = {
      muted: contact && volumes.of(contact.person).muted,
      speaking: playback.speakingSeats.get().includes(seat),
      unreachable: line?.hasNoPath,
      on: company.own.get().seats.includes(seat) ? microphone.tracks.get() : line?.theirs?.speaks,
    };
    const state = Object.entries(holds).find(([, value]) => value)?.[0];
    element.hidden = !state;
    if (!state || element.classList.contains(state)) return;
    const [picture, label] = MARKS[state];
    Object.assign(element, { className: `talk-mark ${state}`, title: label, ariaLabel: label });
    element.replaceChildren(icon(picture));
  };
  for (const input of [player, calls.lines, playback.speakingSeats]) input.watch(update, until);
  return element;
}
