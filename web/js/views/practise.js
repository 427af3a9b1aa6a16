// The drills. The server deals and grades; this keeps only the seed and the answers.

import { games } from "../catalog.js";
import { button, card, dropDown, field, fold, h, redraw, textBox } from "../dom.js";
import { formDrill } from "../drills/form.js";
import { gradeCard, scoreTiles, summaryCard } from "../drills/grade.js";
import { polypileDrill } from "../drills/polypile.js";
import { withoutBlanks } from "../format.js";
import { call } from "../rpc.js";
import { state, update } from "../state.js";

const DRILLS = { polypile: polypileDrill, form: formDrill };

let rulesets = [];

function restart(fields) {
  update("practise", { answers: [], ...fields });
}

function question() {
  const { kind, ruleset, seed } = state.practise;
  const open = rulesets.filter(({ races }) => kind !== "form" || races.includes("doppelganger"));
  const kindButton = ([key, { label }]) =>
    button(label, () => restart({ kind: key, ruleset: "", seed: "" }), {
      id: `drill-${key}`,
      "aria-pressed": String(key === kind),
    });
  const named = open.map(({ name, gameVersion }) => [name, gameVersion]);
  return h(
    "div.drill-bar",
    {},
    h(
      "div.segments",
      { role: "group", "aria-label": "Drill" },
      Object.entries(DRILLS).map(kindButton),
    ),
    field(
      "Game",
      dropDown(named, ruleset, (said) => restart({ ruleset: said }), { id: "drill-game" }),
    ),
    field(
      "Seed",
      textBox(seed, (said) => restart({ seed: said }), {
        id: "drill-seed",
        "data-field": "seed",
        inputmode: "numeric",
      }),
    ),
    button("New deal", () => restart({ seed: "" }), { id: "new-deal" }),
  );
}

function questionCard(asked, drill) {
  const { answers } = state.practise;
  // A second click, before the grade has come, gives the same answers again.
  const answer = (text) => update("practise", { answers: [...answers, text] });
  const element = card(
    drill.title(asked),
    h("p.hint", {}, asked.task.join(" ")),
    drill.question(asked, answer),
  );
  element.id = "drill-question";
  return element;
}

function standing(reply, drill) {
  const stage = h("div", { id: "stage", tabindex: "-1" });
  const next = () =>
    reply.question
      ? questionCard(reply.question, drill)
      : summaryCard(
          reply,
          drill,
          button("New deal", () => restart({ seed: "" }), { id: "deal-again", class: "primary" }),
          button("The same again", () => restart({})),
        );
  const goOn = () => {
    redraw(stage, next());
    (stage.querySelector("#board") ?? stage).focus({ preventScroll: true });
    document.getElementById("score").scrollIntoView({ block: "nearest" });
  };
  const last = reply.grades?.at(-1);
  const label = reply.question ? `Next ${drill.round}` : "See how it went";
  stage.append(
    last ? gradeCard(last, drill, button(label, goOn, { id: "go-on", class: "primary" })) : next(),
  );
  return [
    scoreTiles(reply.score, !reply.question, drill),
    stage,
    card(
      "",
      fold(
        "drill-assumed",
        "The grading assumes",
        false,
        h(
          "ul.notes",
          {},
          reply.assumptions.map((it) => h("li", {}, it)),
        ),
      ),
    ),
  ];
}

async function answer(_reading, signal) {
  const { kind, ruleset, seed, answers } = state.practise;
  const isNew = rulesets.length === 0;
  rulesets = await games();
  if (!seed || !ruleset) {
    const { drill } = await call("Trainer/Deal", withoutBlanks({ kind, ruleset, seed }), signal);
    return update("practise", { ruleset: drill.ruleset, seed: drill.seed ?? "0" });
  }
  if (isNew) return update("practise", {});
  const reply = await call("Trainer/Grade", { drill: { kind, ruleset, seed }, answers }, signal);
  return standing(
    reply,
    reply.grades?.[0].forms || reply.question?.foe ? formDrill : polypileDrill,
  );
}

/** Moves on to what the player is to read or do next, unless a setting is being changed. */
function onShown() {
  if (document.activeElement.closest(".drill-bar .field")) return;
  const next = document.getElementById("go-on") ?? document.getElementById("board");
  next?.focus({ preventScroll: true });
  if (next?.id === "go-on") document.getElementById("score").scrollIntoView({ block: "nearest" });
}

export const practise = { title: "Practise", question, answer, onShown, standsAlone: true };
