// What one polymorph may cost the hero.

import { assumptionsCard, blocksOf, tile, tiles } from "../answers/report.js";
import { card, dropDown, field, h, textBox } from "../dom.js";
import { figurePercent } from "../format.js";
import { explain } from "../rpc.js";
import { state, update } from "../state.js";

// Each with its label, and its part of the request.
const SOURCES = {
  potion: ["quaffing an uncursed potion", { source: "potion" }],
  blessed: ["quaffing a blessed potion", { source: "potion", buc: "blessed" }],
  cursed: ["quaffing a cursed potion", { source: "potion", buc: "cursed" }],
  wand: ["zapping a wand", { source: "wand" }],
  spell: ["casting the spell", { source: "spell" }],
  trap: ["stepping on a trap", { source: "trap" }],
  corpse: ["eating a chameleon", { source: "corpse" }],
  sink: ["quaffing toxic wastes from a sink", { source: "sink" }],
  youpoly: ["#youpoly", { youpoly: true }],
};

function question() {
  const { source, answer: form } = state.risk;
  const options = Object.entries(SOURCES).map(([key, [label]]) => [key, label]);
  return card(
    "What do I risk?",
    h(
      "div.grid.wider",
      {},
      field(
        "By",
        dropDown(options, source, (said) => update("risk", { source: said }), {
          id: "risk-source",
        }),
      ),
      field(
        "My answer, if asked for a form",
        textBox(form, (said) => update("risk", { answer: said }), {
          id: "risk-answer",
          "data-field": "answers",
          list: "species",
          placeholder: "no form",
        }),
      ),
    ),
  );
}

async function answer({ scenario }, signal) {
  const [, how] = Object.hasOwn(SOURCES, state.risk.source)
    ? SOURCES[state.risk.source]
    : SOURCES.potion;
  const answers = state.risk.answer ? [state.risk.answer] : [];
  const { risk, report } = await explain({ risk: { scenario, answers, ...how } }, signal);
  const chance = (label, figure, tone) =>
    tile(label, figurePercent(figure), {
      share: figure.value ?? 0,
      tone: figure.value > 0 && tone,
    });
  return [
    tiles(
      chance("death", risk.death, "bad"),
      risk.stoning?.value > 0 && chance("turning to stone", risk.stoning, "bad"),
      risk.refused?.value > 0 && chance("nothing happens", risk.refused),
      chance("a new form", risk.newForm),
      chance("a lower level", risk.levelLost, "bad"),
      chance("equipment destroyed", risk.anyDestroyed, "bad"),
    ),
    card(
      report.title,
      blocksOf(report, "", { id: "risk", sortable: true, titles: ["outcome", "chance"] }),
    ),
    assumptionsCard(risk.assumptions),
  ];
}

export const risk = { title: "Risk", question, answer };
