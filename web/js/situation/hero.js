// The game and the hero, as boxes that can be corrected.

import { button, checkBox, dropDown, field, fold, h, textBox } from "../dom.js";
import { enumWords } from "../format.js";
import { state, update } from "../state.js";
import { ATTRIBUTES, showStrength } from "./reading.js";

const NUMBERS = [
  ["level", "Level"],
  ["hp", "HP"],
  ["maxHp", "Max HP"],
  ["energy", "Pw"],
  ["maxEnergy", "Max Pw"],
  ["nutrition", "Nutrition"],
];

// Those that a player would think of here. A pasted enlightenment gives any other.
const INTRINSICS = [
  "polymorph control",
  "polymorphitis",
  "unchanging",
  "magic resistance",
  "poison resistance",
  "stoning resistance",
  "fire resistance",
  "cold resistance",
  "shock resistance",
  "sleep resistance",
  "acid resistance",
  "sickness resistance",
  "magical breathing",
  "levitation",
  "flying",
  "sustain ability",
  "regeneration",
  "speed",
  "telepathy",
];

function fix(name, value) {
  const { [name]: _, ...others } = state.situation.fixes;
  const isBlank = !value || value.length === 0;
  update("situation", { fixes: isBlank ? others : { ...others, [name]: value } });
}

/** Marks where the value came from: the player, the text, or a default. */
function marked(name, label, isShown, control) {
  const source = name in state.situation.fixes ? "yours" : isShown ? "read" : "assumed";
  const labelled = field(label, control);
  labelled.classList.add(source);
  control.id = `hero-${name}`;
  control.title = { yours: "As you said", read: "From the paste", assumed: "Assumed" }[source];
  return labelled;
}

function typed(name, label, value, isShown, attributes) {
  const text = state.situation.fixes[name] ?? value ?? "";
  return marked(
    name,
    label,
    isShown,
    textBox(text, (said) => fix(name, said), attributes),
  );
}

function chosen(name, label, options, value, isShown) {
  const mine = state.situation.fixes[name];
  const all = mine || !value ? [["", "(as read)"], ...options] : options;
  return marked(
    name,
    label,
    isShown,
    dropDown(all, mine ?? value, (said) => fix(name, said)),
  );
}

function luckOf({ luckRange, luck = 0 }) {
  if (!luckRange) return String(luck);
  return luckRange.min === luckRange.max
    ? String(luckRange.min)
    : `${luckRange.min}..${luckRange.max}`;
}

function list(name, label, shown, adder) {
  const mine = state.situation.fixes[name] ?? [];
  const remove = (entry) =>
    fix(
      name,
      mine.filter((other) => other !== entry),
    );
  const removable = (entry) =>
    button(`${entry} ×`, () => remove(entry), {
      class: "chip yours",
      "aria-label": `Remove ${entry}`,
    });
  const add = (entry) => entry && fix(name, [...new Set([...mine, entry])]);
  return h(
    "div.chips",
    {},
    h("span.label", {}, label),
    shown.map((entry) => h("span.chip", {}, entry)),
    mine.map(removable),
    adder(add, { id: `hero-${name}`, "aria-label": `Add to ${label}` }),
  );
}

function identity(reading, rulesets) {
  const { start = {}, parsed, game = rulesets[0] } = reading;
  const hero = start.hero ?? {};
  const shown = parsed?.scenario.hero ?? {};
  const named = rulesets.map(({ name, gameVersion }) => [name, gameVersion]);
  return h(
    "div.grid.wide",
    {},
    chosen("ruleset", "Game", named, start.ruleset, parsed?.namesGame),
    chosen("role", "Role", game.roles, hero.role, shown.role),
    chosen("race", "Race", game.races, hero.race, shown.race),
    chosen("gender", "Sex", ["male", "female"], enumWords(hero.gender), shown.gender),
    chosen(
      "alignment",
      "Alignment",
      ["lawful", "neutral", "chaotic"],
      enumWords(hero.alignment),
      shown.alignment,
    ),
    typed("form", "Form", hero.form?.species, parsed?.scenario.hero, {
      list: "species",
      placeholder: "natural",
    }),
  );
}

function numbers({ start = {}, parsed }) {
  const hero = start.hero ?? {};
  const shown = parsed?.scenario.hero ?? {};
  const attribute = (name) => {
    const value = hero.attributes?.[name];
    const text = name === "str" && value ? showStrength(value) : value;
    return typed(name, name[0].toUpperCase() + name.slice(1), text, shown.attributes?.[name]);
  };
  return h(
    "div.grid",
    {},
    NUMBERS.map(([name, label]) => typed(name, label, hero[name], name in shown)),
    ATTRIBUTES.map(attribute),
    typed("luck", "Luck", luckOf(shown), shown.luckRange || shown.luck),
    typed("depth", "Depth", start.depth, parsed?.scenario.depth),
  );
}

function speciesAdder(add, attributes) {
  return textBox("", add, { ...attributes, list: "species", placeholder: "add…" });
}

function further({ start = {}, parsed }) {
  const { hero: shown = {}, genocided = [] } = parsed?.scenario ?? {};
  const hero = start.hero ?? {};
  const box = (name, label, blank, attributes) =>
    typed(name, label, hero[name] ?? blank, name in shown, attributes);
  return fold(
    "hero-further",
    "More facts",
    false,
    h(
      "div.grid.wide",
      {},
      box("protection", "Divine protection", 0),
      box("unlistedWeight", "Weight not listed", 0),
      box("alignmentRecord", "Alignment record", 0),
      box("lycanthropy", "Lycanthropy", "", { list: "species", placeholder: "none" }),
    ),
    list("genocided", "Genocided", genocided, speciesAdder),
    list("materials", "Materials", [], (add, attributes) =>
      textBox("", add, { ...attributes, placeholder: "ring of hunger = iron" }),
    ),
  );
}

/** `reading` is empty if the paste couldn't be read, which a correction here may mend. */
export function heroForm(reading, rulesets) {
  const shown = reading.parsed?.scenario.hero ?? {};
  const { fixes } = state.situation;
  const hasLabels = reading.parsed?.items?.some((item) => item.called);
  return [
    identity(reading, rulesets),
    numbers(reading),
    h("p.hint", {}, "Attributes are your own, without what equipment adds."),
    list("intrinsics", "Intrinsics", (shown.intrinsics ?? []).map(enumWords), (add, attributes) =>
      dropDown([["", "add…"], ...INTRINSICS], "", add, attributes),
    ),
    reading.start?.hero.race === "doppelganger" &&
      list("eaten", "Eaten", shown.eaten ?? [], speciesAdder),
    (hasLabels || fixes.ignoreLabels) &&
      checkBox(
        "Doubt what I have called things",
        Boolean(fixes.ignoreLabels),
        (is) => fix("ignoreLabels", is),
        {
          id: "hero-labels",
        },
      ),
    further(reading),
    h(
      "p.legend",
      {},
      h("span.read", {}, "from the paste"),
      h("span.assumed", {}, "assumed"),
      h("span.yours", {}, "as you said"),
      Object.keys(fixes).length > 0 &&
        button("Undo all", () => update("situation", { fixes: {} }), { class: "link" }),
    ),
  ];
}
