// The forms that the hero can ask for.

import { assumptionsCard, blocksOf } from "../answers/report.js";
import { button, card, checkBox, field, h, textBox } from "../dom.js";
import { withoutBlanks } from "../format.js";
import { Panel } from "../panel.js";
import { explain } from "../rpc.js";
import { state, update } from "../state.js";

const FEATURES = [
  ["hands", "hands"],
  ["wields", "wields"],
  ["keeps armor", "keeps my armour"],
  ["unencumbered", "unburdened"],
  ["flies", "flies"],
  ["swims", "swims"],
  ["phases", "phases"],
  ["eggs", "lays eggs"],
  ["eats metal", "eats metal"],
  ["cures stoning", "cures stoning"],
  ["cures sliming", "cures sliming"],
];

const ORDER =
  "The surest forms come first, and among them those with the most HP, until you click a title.";

function question() {
  const { features, foe, eat, name } = state.forms;
  const feature = ([key, label], index) => {
    const toggle = (isOn) =>
      update("forms", {
        features: isOn ? [...features, key] : features.filter((it) => it !== key),
      });
    return checkBox(label, features.includes(key), toggle, { id: `feature-${index}` });
  };
  const box = (key, value, attributes) =>
    textBox(value, (said) => update("forms", { [key]: said }), {
      id: `forms-${key}`,
      "data-field": key,
      ...attributes,
    });
  return card(
    "What should I become?",
    h("div.chips.toggles", {}, FEATURES.map(feature)),
    h(
      "div.grid.wide",
      {},
      field("To fight", box("foe", foe, { list: "species", placeholder: "a typical foe" })),
      field("To eat", box("eat", eat, { list: "objects", placeholder: "letter or item" })),
      field("Just this form", box("name", name, { list: "species", placeholder: "any" })),
    ),
  );
}

function warningOf(form) {
  if (form.petrifiesHero || form.deathInMelee > 0 || form.meal?.death > 0) return "may kill you";
  return form.failure > 0.5 && "mostly fails";
}

function caution({ unchanging, lacksControl }) {
  const why = unchanging
    ? "You are unchanging, so you can take none of these yet."
    : lacksControl && "You have no known polymorph control, so the game won't let you choose.";
  return why && h("p.caution", { id: "caution" }, why);
}

function askRisk(name, reading) {
  const source = reading.start.hero.race === "doppelganger" ? "youpoly" : state.risk.source;
  update("risk", { answer: name, source });
  location.hash = "#risk";
}

async function describe(asked, name, reading, signal) {
  const { forms, report } = await explain({ forms: { ...asked, name } }, signal);
  const risk = button("What do I risk by asking for it?", () => askRisk(name, reading));
  const details = card(
    report.title,
    blocksOf(report, "", { id: "form" }),
    !forms.forms[0].forbidden && h("p.actions", {}, risk),
  );
  return { details, forms };
}

async function answer(reading, signal) {
  const { features, foe, eat, name } = state.forms;
  const asked = withoutBlanks({ scenario: reading.scenario, foe, eat });
  if (name) {
    const { details, forms } = await describe(asked, name, reading, signal);
    return [caution(forms), details, assumptionsCard(forms.assumptions)];
  }
  const { forms, report } = await explain({ forms: { ...asked, features } }, signal);
  const chosen = new Panel("form-details");
  const show = async (species) => {
    await chosen.show(async (own) => (await describe(asked, species, reading, own)).details);
    chosen.element.tabIndex = -1;
    chosen.element.focus();
  };
  const options = {
    id: "forms",
    sortable: true,
    remarksBelow: true,
    bars: ["damage", "HP"],
    lowIsBest: ["AC", "fails", "cost"],
    labelOf: (text) => button(text, () => show(text), { class: "link" }),
    warningOf: (index) => warningOf(forms.forms[index]),
  };
  return [
    caution(forms),
    card(
      report.title,
      blocksOf(report, "", options),
      forms.forms?.length > 1 && h("p.hint", {}, ORDER),
    ),
    chosen.element,
    assumptionsCard(forms.assumptions),
  ];
}

export const forms = { title: "Forms", question, answer };
