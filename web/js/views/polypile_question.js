// What the player wants of a polypile, and has to spare.

import { button, card, field, fold, h, textBox } from "../dom.js";
import { withoutBlanks } from "../format.js";
import { state, update } from "../state.js";
import { valueList } from "./values.js";

const USUAL_WANTS = [
  "magic marker",
  "bag of holding",
  "ring of conflict",
  "speed boots",
  "scroll of enchant armor",
];

// By the names of the request's fields.
const SUPPLIES = [
  ["charges", "Charges", "the wand's"],
  ["holyWater", "Holy water to use", "0"],
  ["identify", "Identify", "by scrolls"],
];
const FURTHER = [
  ["potions", "Polymorph potions", "the pack's"],
  ["restoreAbility", "Restore ability", "the pack's"],
  ["zapped", "Zaps given, if unseen", "0"],
  ["keep", "Never zap", "letters"],
  ["spend", "Zap after all", "letters"],
  ["golemPrice", "Price of a golem", "by strength"],
  ["layout", "Grade my layout", "a b; 2c"],
];

export function setOptions(fields) {
  update("polypile", { options: withoutBlanks({ ...state.polypile.options, ...fields }) });
}

export function planRequest(scenario) {
  const { wants, worths, options } = state.polypile;
  return { ...options, scenario, wants, worths, noCharges: options.charges === "0" };
}

function option([name, label, placeholder]) {
  const value = state.polypile.options[name] ?? "";
  const path = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return field(
    label,
    textBox(value, (said) => setOptions({ [name]: said }), {
      id: `plan-${name}`,
      "data-field": path,
      placeholder,
    }),
  );
}

export function polypileQuestion() {
  const { wants, worths, options } = state.polypile;
  const usual = (text) =>
    button(`+ ${text}`, () => update("polypile", { wants: [{ text, value: "1" }] }), {
      class: "chip",
    });
  const hasFurther = worths.length > 0 || FURTHER.some(([name]) => name in options);
  return card(
    "What do you want?",
    valueList({
      id: "want",
      label: "Add a want",
      field: "wants",
      noun: "Want",
      entries: wants,
      commit: (entries) => update("polypile", { wants: entries }),
      list: "objects",
      placeholder: "Add an item, such as magic marker",
    }),
    wants.length === 0
      ? h("div.chips", {}, USUAL_WANTS.map(usual))
      : h(
          "p.hint",
          {},
          "The number is what each is worth to you. “2 magic markers” wants no more than two.",
        ),
    h("div.grid.wide", {}, SUPPLIES.map(option)),
    fold(
      "plan-further",
      hasFurther ? "More options (some are set)" : "More options",
      false,
      h("div.grid.wide", {}, FURTHER.map(option)),
      valueList({
        id: "worth",
        label: "Add something that is worth keeping",
        field: "worths",
        noun: "Worth",
        entries: worths,
        commit: (entries) => update("polypile", { worths: entries }),
        list: "objects",
        placeholder: "What I have is worth something, such as unicorn horn",
      }),
    ),
  );
}
