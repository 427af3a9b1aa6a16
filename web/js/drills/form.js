// The Doppelganger drill's question, and its own part of a grade.

import { tableOf } from "../answers/table.js";
import { button, h } from "../dom.js";
import { percent, points } from "../format.js";

function choiceOf({ name, symbol, level = 0, speed, attacks, eaten, wields }, index, answer) {
  const facts = [`level ${level}`, `speed ${speed}`, wields && "wields"]
    .filter(Boolean)
    .join(" · ");
  const face = [
    h("span.monster", { "aria-hidden": "true" }, symbol),
    h(
      "span",
      {},
      h("strong", {}, name),
      eaten && h("span.chip.won", {}, "eaten"),
      h("small", {}, facts),
      h("small", {}, attacks),
    ),
  ];
  return button(face, () => answer(name), { id: `choice-${index}`, class: "choice" });
}

function question({ scenario, pack, foe, choices }, answer) {
  return [
    h(
      "p.scene",
      {},
      `You are a level ${scenario.hero.level} Doppelganger without polymorph control, wielding ${pack[0].description}. Your foe: `,
      h("strong", {}, foe.species),
      `, with ${foe.hp} HP and AC ${foe.armorClass}.`,
    ),
    h(
      "div.choices",
      {},
      choices.map((choice, index) => choiceOf(choice, index, answer)),
    ),
  ];
}

function comparison({ forms, answer }) {
  const titles = ["you get it", "damage a turn", "it kills you", "expected points"];
  const row = ({ name, success, damage = 0, death, points: expected }) => ({
    cells: [
      name === answer ? `${name} (yours)` : name,
      percent(success),
      damage.toFixed(1),
      percent(death),
      points(expected),
    ],
  });
  const columns = [{ title: "form" }, ...titles.map((title) => ({ title, rightAligned: true }))];
  return tableOf(
    { columns, rows: forms.map(row) },
    { id: "worths", sortable: true, bars: ["expected points"] },
  );
}

export const formDrill = {
  label: "Doppelganger",
  round: "foe",
  parNote: "what the best choices so far expect",
  title: ({ round, rounds, foe }) => `Foe ${round} of ${rounds} · ${foe.species}`,
  question,
  comparison,
};
