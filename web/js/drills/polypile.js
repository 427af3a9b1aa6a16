// The polypile drill's question, and its own part of a grade.

import { glyph } from "../answers/map.js";
import { h } from "../dom.js";
import { countOf } from "../format.js";
import { boardOf } from "./board.js";

function question({ wants, pack }, answer) {
  const want = ({ name, value, unitsNow = 0 }) =>
    h(
      "span.chip",
      { class: unitsNow > 0 && "won" },
      name,
      h("b", {}, String(value)),
      unitsNow > 0 && `have ${unitsNow}`,
    );
  return [
    h("div.chips", {}, h("span.label", {}, "You want"), wants.map(want)),
    boardOf(pack, answer),
  ];
}

function pilesOf(title, piles) {
  const portion = ({ letter, description }) => h("li.line", {}, `${letter} - ${description}`);
  const pile = ({ distance, symbol, portions }) => [
    h("dt", {}, `${distance} `, glyph(symbol)),
    h("dd", {}, h("ul", {}, portions.map(portion))),
  ];
  return h(
    "div",
    {},
    h("h3", {}, title),
    piles ? h("dl.piles", {}, piles.map(pile)) : h("p", {}, "Stop."),
  );
}

function comparison({ piles, bestPiles, regret }) {
  return h(
    "div.halves",
    {},
    pilesOf("Yours", piles),
    regret > 0 && pilesOf("The planner's", bestPiles),
  );
}

export const polypileDrill = {
  label: "Polypile",
  round: "zap",
  parNote: "what the best play expects",
  title: ({ round, rounds }) => `Zap ${round} · ${countOf(rounds - round + 1, "charge")} left`,
  question,
  comparison,
};
