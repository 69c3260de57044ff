// Moves the focus about a menu by direction, as a gamepad or the arrow keys ask.

/** Going up or down, the next row always wins over a better aligned one beyond it. */
const COST_PER_PX = { ahead: 100, aside: 3 };
/** A control that overlaps the focused one by this much still counts as beyond it. */
const OVERLAP_PX = 2;
/** What lies above and below the part of a menu that scrolls. @type {Record<string, string>} */
const BEYOND_PANE = { up: "[role=tab]", down: ".toast *" };

/** @param {HTMLElement} menu */
export function focusables(menu) {
  /** @type {NodeListOf<HTMLElement>} */
  const all = menu.querySelectorAll("button, input, select, textarea, summary, a, [tabindex='0']");
  return [...all].filter(
    (element) =>
      !element.matches(":disabled, [inert] *, details:not([open]) > :not(summary) *") &&
      element.getClientRects().length > 0,
  );
}

/**
 * Keeps Tab inside a modal menu.
 * @param {HTMLElement} menu
 * @param {KeyboardEvent} event
 */
export function trapTab(menu, event) {
  const stops = focusables(menu).filter(
    (element) => element.tabIndex >= 0 && !element.matches("[type=radio]:not(:checked)"),
  );
  const [edge, across] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  if (document.activeElement === edge || !menu.contains(document.activeElement)) {
    event.preventDefault();
    across?.focus();
  }
}

/**
 * @param {HTMLElement} menu
 * @param {Exclude<import("./menus.js").Move, "back">} move
 */
export function moveFocus(menu, move) {
  const all = focusables(menu);
  const from = all.find((element) => element === document.activeElement);
  if (move === "previous" || move === "next") return changeTab(menu, move === "next" ? 1 : -1);
  if (!from) return all[0]?.focus();
  if (move === "accept" && from instanceof HTMLSelectElement) {
    // A gamepad cannot work the browser's own list, so each press picks the next option.
    from.selectedIndex = (from.selectedIndex + 1) % from.length;
    return void from.dispatchEvent(new Event("change", { bubbles: true }));
  }
  if (move === "accept") return from.click();
  const sideways = move === "left" || move === "right";
  const sign = move === "right" || move === "down" ? 1 : -1;
  if (sideways && from.matches("[role=tab]")) return changeTab(menu, sign);
  if (sideways && from instanceof HTMLInputElement && from.type === "range") {
    from.stepUp(sign);
    for (const type of ["input", "change"]) from.dispatchEvent(new Event(type, { bubbles: true }));
    return;
  }
  // Controls scrolled out of sight lie under the tabs, so look within the scrolled part first.
  const pane = from.closest("[role=tabpanel]") ?? menu;
  const others = all.filter((other) => other !== from && other.tabIndex >= 0);
  const inPane = others.filter((other) => pane.contains(other));
  const beyond = sideways ? undefined : others.find((other) => other.matches(BEYOND_PANE[move]));
  const to = from.matches("[role=tab]") && move === "down"
    ? others.find((other) => other.closest("[role=tabpanel]"))
    : (nearest(from, inPane, sideways, sign) ?? beyond);
  to?.focus({ preventScroll: true });
  to?.scrollIntoView({ block: "nearest" });
}

/** @type {(menu: HTMLElement, step: number) => void} */
function changeTab(menu, step) {
  const tabs = focusables(menu).filter((element) => element.matches("[role=tab]"));
  const current = tabs.findIndex((tab) => tab.getAttribute("aria-selected") === "true");
  const tab = tabs.at((current + step) % tabs.length);
  tab?.click();
  tab?.focus();
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement[]} candidates
 * @param {boolean} sideways
 * @param {number} sign
 */
function nearest(from, candidates, sideways, sign) {
  /** @param {HTMLElement} element */
  const spans = (element) => {
    // A switch is as wide as its whole row, so that it is never stepped past.
    const box = (element.closest("label") ?? element).getBoundingClientRect();
    const [across, down] = [[box.left, box.right], [box.top, box.bottom]];
    return sideways ? { along: across, aside: down } : { along: down, aside: across };
  };
  const start = spans(from);
  let best;
  let leastCost = Infinity;
  for (const candidate of candidates) {
    const { along, aside } = spans(candidate);
    const ahead = sign > 0 ? along[0] - start.along[1] : start.along[0] - along[1];
    const drift = Math.max(0, aside[0] - start.aside[1], start.aside[0] - aside[1]);
    if (ahead < -OVERLAP_PX || (sideways && drift > 0)) continue;
    const cost = sideways ? ahead : ahead * COST_PER_PX.ahead + drift * COST_PER_PX.aside;
    if (cost < leastCost) [best, leastCost] = [candidate, cost];
  }
  return best;
}
