// A piece of the game's map.

import { h } from "../dom.js";

const CLASSES = {
  ")": "weapon",
  "[": "armor",
  "=": "ring",
  '"': "amulet",
  "(": "tool",
  "%": "food",
  "!": "potion",
  "?": "scroll",
  "+": "spellbook",
  "/": "wand",
  $: "coin",
  "*": "gem",
  "@": "hero",
};

export function glyph(symbol) {
  return h("span.glyph", { "data-class": CLASSES[symbol], "aria-hidden": "true" }, symbol);
}

/** The table beside it says the same in words. */
export function mapOf(lines) {
  const rows = lines.map((line) => [Array.from(line, glyph), "\n"]);
  return h(
    "pre.map",
    { role: "img", "aria-label": "The line of piles, as the map shows it" },
    rows,
  );
}
