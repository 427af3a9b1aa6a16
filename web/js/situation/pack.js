// The items that were understood. Correcting one rewrites its line of the paste.

import { button, h, textBox } from "../dom.js";
import { enumWords } from "../format.js";
import { state, update } from "../state.js";

const BLESSINGS = ["blessed", "uncursed", "cursed"];

function withContents(items = []) {
  return items.flatMap((item) => (item ? [item, ...withContents(item.contents)] : []));
}

function linesOf({ hero = {}, piles = [] }) {
  const held = [hero.wielded, hero.offhand, ...(hero.worn ?? []), ...(hero.carried ?? [])];
  const lying = piles.flatMap((pile) => pile.items ?? []);
  return withContents([...held, ...lying]).map((item) => item.text ?? "");
}

/** Pairs each item with its words, if its row of the paste has them just so. */
function locate({ items = [], scenario }, rows) {
  const lines = linesOf(scenario).sort((one, other) => other.length - one.length);
  return items.map((item) => {
    const row = rows[item.line - 1] ?? "";
    const fits = (line) =>
      line && row.includes(line) && (!item.letter || line.startsWith(item.letter));
    const isAlone = items.filter((other) => other.line === item.line).length === 1;
    return { item, words: isAlone || item.letter ? lines.find(fits) : undefined };
  });
}

function describe(item) {
  return [
    item.letter && `${item.letter} -`,
    item.quantity > 1 && item.quantity,
    item.buc !== "BUC_UNKNOWN" && enumWords(item.buc),
    item.artifact ?? item.name ?? `${item.appearance ?? ""} ${item.objectClass}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function remarks(item) {
  return [
    !item.name && `unidentified ${item.objectClass}`,
    item.inside && "in a container",
    item.pile && "on the floor",
    item.unread && `not understood: ${item.unread}`,
  ]
    .filter(Boolean)
    .map((text) => h("span.doubt", {}, text));
}

function row({ item, words }, index, rows, showLine) {
  const rewrite = (text) => {
    const line = rows[item.line - 1].replace(words, () => text);
    update("situation", { text: rows.with(item.line - 1, line).join("\n") });
  };
  const bless = (word) => {
    const insert = (_, letter = "", count = "") =>
      `${letter}${/^an? /.test(count) ? (word === "uncursed" ? "an " : "a ") : count}${word} `;
    rewrite(words.replace(/^(\S [-+] )?(an? |the |\d+ )?/, insert));
  };
  const id = `item-${index}`;
  const blessings = BLESSINGS.map((word) =>
    button(word[0].toUpperCase(), () => bless(word), {
      title: word,
      "aria-label": `${words} is ${word}`,
    }),
  );
  const isUnknown = item.buc === "BUC_UNKNOWN" && item.objectClass !== "coin";
  return h(
    "li",
    { "data-class": item.objectClass },
    words
      ? textBox(words, rewrite, { id, "aria-label": `Line ${item.line}`, title: describe(item) })
      : button(describe(item), () => showLine(item.line), {
          id,
          class: "link",
          title: "Show its line",
        }),
    remarks(item),
    isUnknown && h("span.doubt", {}, "blessing unknown", words && blessings),
  );
}

/** `showLine` selects a line of the paste, by its number. */
export function packList(parsed, showLine) {
  const rows = state.situation.text.split("\n");
  const unread = (parsed.skipped ?? []).filter((line) => line.mayMatter);
  const skipped = ({ line, text }) =>
    h(
      "li",
      {},
      button(`Line ${line}: ${text}`, () => showLine(line), { class: "link" }),
    );
  return [
    h(
      "ul.pack",
      {},
      locate(parsed, rows).map((entry, index) => row(entry, index, rows, showLine)),
    ),
    unread.length > 0 && [h("h3", {}, "Not understood"), h("ul.unread", {}, unread.map(skipped))],
  ];
}
