// The server's reports, and the parts that every answer has.

import { button, card, h } from "../dom.js";
import { mapOf } from "./map.js";
import { tableOf } from "./table.js";

function outlineOf({ title, lines = [] }) {
  const line = ({ text, depth }, index) => h("li", { "--depth": depth, "--index": index }, text);
  return [title && h("h3", {}, title), h("ul.outline", {}, lines.map(line))];
}

/** The blocks of one section, such as "OUTLOOK". `options` are for its tables. */
export function blocksOf(report, section = "", options = {}) {
  const draw = ({ sentence, table, outline, map }, index) => {
    if (table) return tableOf(table, { ...options, id: `${options.id ?? section}-${index}` });
    if (outline) return outlineOf(outline);
    return map ? mapOf(map.lines) : h("p", {}, sentence);
  };
  const wanted = section ? `REPORT_SECTION_${section}` : undefined;
  return (report.blocks ?? []).filter((block) => block.section === wanted).map(draw);
}

/** A headline figure. `share` draws a bar, and `tone` is "good" or "bad". */
export function tile(label, value, { note, share, tone } = {}) {
  return h(
    "div.tile",
    { class: tone },
    h("span.label", {}, label),
    h("strong", {}, value),
    share !== undefined && h("span.meter", { "--share": share }),
    note && h("small", {}, note),
  );
}

export function tiles(...children) {
  return h("div.tiles", {}, children);
}

function goToHero() {
  document.getElementById("hero").open = true;
  document.getElementById("hero-ruleset").focus();
}

export function assumptionsCard(assumptions = []) {
  return (
    assumptions.length > 0 &&
    card(
      "This answer assumes",
      h(
        "ul.notes",
        {},
        assumptions.map((text) => h("li", {}, text)),
      ),
      button("Correct the hero or the pack", goToHero, { class: "link" }),
    )
  );
}
