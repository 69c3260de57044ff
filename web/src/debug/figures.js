// Tables of figures for the debug menu.

import { h } from "../ui/dom.js";

/** @param {unknown} value */
function figure(value) {
  if (typeof value !== "number") return String(value ?? "none");
  return Number.isInteger(value) || Math.abs(value) >= 100 ? value.toFixed(0) : value.toFixed(1);
}

/**
 * @param {string} heading
 * @param {[string, Bridge.Spread][]} rows
 */
export function spreadTable(heading, rows) {
  const headings = [h("bdi", {}, heading), "mean", "least", "most"];
  return h(
    "table",
    { class: "figures" },
    h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text))),
    rows.map(([name, { mean, least, most }]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, name),
        [mean, least, most].map((value) => h("td", {}, figure(value))),
      ),
    ),
  );
}

/** @param {Record<string, unknown>} values */
export function factList(values) {
  const facts = Object.entries(values).map(([name, value]) =>
    h("div", {}, h("dt", {}, name.replaceAll("_", " ")), h("dd", {}, figure(value))),
  );
  return h("dl", { class: "facts" }, facts);
}
