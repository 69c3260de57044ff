// Where the signalling service is: at one address, or in several regions that each list them all.

import { sleep } from "../sleep.js";
import { deviceStore, versioned } from "../storage.js";
import { pageAddress } from "./address.js";

/**
 * @typedef {object} Region
 * @property {string} name Empty for a service that has no regions.
 * @property {string} url Ends in a slash.
 */

const ANSWER_WAIT_MS = 4000;
/** Once one region has been measured, a dead or distant one is waited for only this much longer. */
const MEASURING_GRACE_MS = 300;
/** The first round trip also opens the connection, and the fastest counts. */
const ROUND_TRIPS = 3;

/** @type {Promise<Region[]> | null} */
let listed = null;

/** Beside the page, unless a static host's copy of it names other places. */
function namedServices() {
  const named = document.querySelector('meta[name="moonspire-service"]')?.getAttribute("content");
  const addresses = named?.match(/[^\s,]+/g) ?? ["."];
  return addresses.map((address) => new URL(address.replace(/\/?$/, "/"), pageAddress(location.href)).href);
}

/** Ends in a slash. */
export const serviceUrl = () => namedServices()[0];

/**
 * @param {unknown} value
 * @returns {value is Region[]}
 */
function isRegionList(value) {
  return Array.isArray(value) && value.every((it) => typeof it?.name === "string" && /^https?:/.test(it.url));
}

/** The last list that was heard, for a visit on which the page's own region is dead. */
function remembered() {
  const key = `moonspire.regions ${serviceUrl()}`;
  return versioned(deviceStore, { key, version: 1, field: "regions", fits: isRegionList });
}

/** The service's other addresses, as far as they are known without asking. */
export function fallbackServices() {
  const known = [...namedServices(), ...(remembered().read() ?? []).map(({ url }) => url)];
  return [...new Set(known)].slice(1);
}

/**
 * @param {string} url
 * @returns {Promise<any>}
 */
async function getJson(url) {
  return (await fetch(url, { signal: AbortSignal.timeout(ANSWER_WAIT_MS) })).json();
}

/**
 * The operator's list. A service that has none, or does not answer, counts as one region.
 * @returns {Promise<Region[]>}
 */
export async function listRegions() {
  const ask = async (/** @type {string} */ url) => {
    const { regions } = await getJson(`${url}api/regions`);
    if (!isRegionList(regions)) throw new Error(`${url} lists no regions`);
    if (regions.length > 0 || remembered().read()) remembered().write(regions);
    return regions;
  };
  listed ??= Promise.any([serviceUrl(), ...fallbackServices()].map(ask)).catch(() => {
    listed = null;
    return [];
  });
  const regions = await listed;
  return regions.length > 0 ? regions : [{ name: "", url: serviceUrl() }];
}

/** The regions by their round trip from here. Those that did not answer in time come last. */
export async function nearestFirst() {
  const regions = await listRegions();
  if (regions.length === 1) return regions;
  const measured = regions.map((region) => ({ region, roundTripMs: ANSWER_WAIT_MS }));
  const measurements = measured.map(async (entry) => {
    for (let trip = 0; trip < ROUND_TRIPS; trip++) {
      const startMs = performance.now();
      await getJson(`${entry.region.url}api/regions`);
      entry.roundTripMs = Math.min(entry.roundTripMs, performance.now() - startMs);
    }
  });
  const grace = () => sleep(MEASURING_GRACE_MS);
  await Promise.race([Promise.allSettled(measurements), Promise.any(measurements).then(grace, () => {})]);
  return measured.sort((a, b) => a.roundTripMs - b.roundTripMs).map(({ region }) => region);
}

/**
 * Each region's answer to a GET, in the order given, less those that fail.
 * @param {Region[]} regions
 * @param {string} route
 */
export async function askEach(regions, route) {
  const answers = await Promise.allSettled(regions.map(({ url }) => getJson(url + route)));
  return answers.flatMap((answer) => (answer.status === "fulfilled" && answer.value ? [answer.value] : []));
}
