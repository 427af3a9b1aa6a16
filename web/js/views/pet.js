// What a pet may become, and when to stop.

import { assumptionsCard, blocksOf } from "../answers/report.js";
import { card, dropDown, field, h, textBox } from "../dom.js";
import { withoutBlanks } from "../format.js";
import { explain } from "../rpc.js";
import { state, update } from "../state.js";
import { valueList } from "./values.js";

function question() {
  const box = (name, path, attributes) =>
    textBox(state.pet[name], (said) => update("pet", { [name]: said }), {
      id: `pet-${name}`,
      "data-field": path,
      ...attributes,
    });
  const source = dropDown(
    ["wand", "spell", "trap"],
    state.pet.source,
    (said) => update("pet", { source: said }),
    {
      id: "pet-source",
    },
  );
  return card(
    "Should I change my pet?",
    h(
      "div.grid.wide",
      {},
      field(
        "Species",
        box("species", "monster.species", { list: "species", placeholder: "such as large dog" }),
      ),
      field("Level", box("level", "monster.level", { placeholder: "its species'" })),
      field("By", source),
      field("Tries", box("tries", "tries", { placeholder: "5" })),
    ),
    field("It wears, with commas between", box("gear", "monster.worn", { placeholder: "nothing" })),
    valueList({
      id: "pet-value",
      label: "Give a species a value",
      field: "values",
      noun: "Value",
      entries: state.pet.values,
      commit: (values) => update("pet", { values }),
      list: "species",
      placeholder: "Give a species a value of your own",
      firstValue: "30",
    }),
    h(
      "p.hint",
      {},
      "The advice goes by value. Unless you give one, a species' value is its difficulty in the game.",
    ),
  );
}

async function answer({ scenario, start }, signal) {
  const { species, level, gear, source, tries, values } = state.pet;
  if (!species && !start.monster)
    return h("p.hint", {}, "Say what your pet is, and the advice appears here.");
  const worn = gear.split(/[,;]/).filter((text) => text.trim());
  const monster = species ? withoutBlanks({ species, level, worn, tame: true }) : scenario.monster;
  const request = withoutBlanks({
    scenario: { ...scenario, monster },
    source,
    tries,
    values: values.map(({ text, value }) => ({ species: text, value })),
  });
  const { pet, report } = await explain({ pet: request }, signal);
  const advice = card(
    report.title,
    blocksOf(report, "", { id: "pet", sortable: true, bars: ["value", "expected value"] }),
  );
  advice.classList.add("verdict-first");
  return [advice, assumptionsCard(pet.assumptions)];
}

export const pet = { title: "Pet", question, answer };
