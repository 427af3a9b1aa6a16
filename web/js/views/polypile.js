// What to lay where, and what to expect.

import { chartOf } from "../answers/chart.js";
import { assumptionsCard, blocksOf, tile, tiles } from "../answers/report.js";
import { button, card, fold, h } from "../dom.js";
import { countOf, percent } from "../format.js";
import { Panel } from "../panel.js";
import { call, explain } from "../rpc.js";
import { exampleButtons } from "../situation/paste.js";
import { state } from "../state.js";
import { nextStepCard } from "./next_step.js";
import { planRequest, polypileQuestion, setOptions } from "./polypile_question.js";

const MOST_POINTS = 10;
const LEAST_CHARTED_CHARGES = 8;

function wantsOf(plan) {
  return plan.wants.slice(0, state.polypile.wants.length);
}

function headline(plan) {
  const want = ({ name, chanceOfMore = 0, whyNot }) =>
    tile(name, percent(chanceOfMore), {
      share: chanceOfMore,
      note: whyNot ?? "chance of a new one",
    });
  const deadliest = plan.fights?.reduce((one, other) =>
    (other.deathChance ?? 0) > (one.deathChance ?? 0) ? other : one,
  );
  const golem = plan.golemChance ?? 0;
  const note =
    golem > 0 &&
    deadliest?.deathChance > 0.01 &&
    `the worst, ${deadliest.species}, would kill you ${percent(deadliest.deathChance)} of the time`;
  return tiles(
    wantsOf(plan).map(want),
    plan.piles &&
      tile("a golem", golem > 0 ? percent(golem) : "~0%", {
        share: golem,
        tone: golem > 0 && "bad",
        note: note || "risk, over all the zaps",
      }),
  );
}

function keptCard({ kept = [] }, { items = [] }) {
  const release = (letter) => setOptions({ spend: (state.polypile.options.spend ?? "") + letter });
  const reasons = Map.groupBy(kept, (portion) => portion.reason);
  const stack = ({ letter, description, spendable }) =>
    h(
      "li",
      {},
      h("span.line", {}, letter && `${letter} - `, description),
      spendable &&
        letter &&
        button("release", () => release(letter), {
          class: "link",
          "aria-label": `Let ${description} be zapped`,
        }),
    );
  const group = ([reason, portions]) => [
    h("dt", {}, reason),
    h("dd", {}, h("ul", {}, portions.map(stack))),
  ];
  // What could be mistaken for fodder comes first.
  const groups = [...reasons].sort(
    ([, one], [, other]) => Number(other[0].spendable ?? 0) - Number(one[0].spendable ?? 0),
  );
  const bagged = items.filter((item) => item.inside).length;
  return (
    kept.length + bagged > 0 &&
    card(
      "Keep out, and why",
      bagged > 0 &&
        h(
          "p.caution",
          { id: "bagged" },
          `The plan leaves ${countOf(bagged, "item")} in containers. Take out what may be zapped, and paste again.`,
        ),
      h("dl.kept", { id: "kept" }, groups.map(group)),
    )
  );
}

/** Each point is a plan of its own, since the best first zap depends on how many are to follow. */
async function chart(request, plan, width, signal) {
  const held = { least: plan.minCharges ?? 0, most: plan.maxCharges ?? 0 };
  const most = Math.max(LEAST_CHARTED_CHARGES, held.most);
  const step = Math.ceil(most / MOST_POINTS);
  const points = [];
  let plays = Infinity;
  for (let charges = most; charges > -step; charges -= step) {
    const asked = {
      ...request,
      layout: "",
      charges: Math.max(charges, 0),
      noCharges: charges <= 0,
    };
    const reply = await call("Planner/Plan", asked, signal);
    points.unshift({
      charges: asked.charges,
      chances: wantsOf(reply).map((it) => it.chanceOfMore ?? 0),
    });
    if (reply.piles) plays = Math.min(plays, reply.trials);
  }
  return [
    chartOf({ names: wantsOf(plan).map((it) => it.name), points, held }, width),
    plays < Infinity &&
      h(
        "p.hint",
        {},
        `Each point is the best plan for that many, played at least ${countOf(plays, "time")}.`,
      ),
  ];
}

function chartCard(request, plan, signal) {
  const panel = new Panel("chart");
  const view = document.getElementById("view");
  panel.element.append(h("p.hint.placeholder", {}, "Planning for each number of charges…"));
  signal.addEventListener("abort", () => panel.stop());
  panel.show((own) => chart(request, plan, Math.max(view.clientWidth - 40, 280), own));
  return card("Chance of a new one, by charges", panel.element);
}

async function whatToCollect(scenario, signal) {
  const ask = ({ text }) => explain({ fodder: { scenario, want: { text } } }, signal);
  const replies = await Promise.all(state.polypile.wants.map(ask));
  return replies.map(({ report }, index) => [
    h("h3", {}, report.title),
    blocksOf(report, "", { id: `fodder-${index}` }),
  ]);
}

function collectCard(scenario) {
  const panel = new Panel("fodder");
  const details = fold("collect", "What should I collect?", false, panel.element);
  details.addEventListener(
    "toggle",
    () => details.open && panel.show((signal) => whatToCollect(scenario, signal)),
  );
  return card("", details);
}

function welcome() {
  return card(
    "What will that wand of polymorph do?",
    h(
      "p",
      {},
      "Paste your inventory, say what you hope for, and see what to lay on which square, what to keep out of the beam, and your chances.",
    ),
    h("p.actions", {}, h("span.label", {}, "See it for"), exampleButtons("welcome")),
  );
}

async function answer(reading, signal) {
  const hasWants = state.polypile.wants.length > 0;
  if (!state.situation.text.trim()) return [welcome(), hasWants && collectCard(reading.scenario)];
  if (!hasWants) return h("p.hint", {}, "Add a want, and the plan appears here.");
  const request = planRequest(reading.scenario);
  const { plan, report } = await explain({ plan: request }, signal);
  const steps = card(`The plan · ${report.title}`, blocksOf(report, "", { id: "steps" }));
  steps.id = "plan";
  return [
    headline(plan),
    plan.review && card("Your layout", blocksOf(report, "REVIEW")),
    steps,
    keptCard(plan, reading.parsed),
    !plan.stopReason && nextStepCard(plan, reading),
    wantsOf(plan).some((want) => !want.whyNot) && chartCard(request, plan, signal),
    card("", fold("outlook", "The outlook in figures", false, blocksOf(report, "OUTLOOK"))),
    collectCard(reading.scenario),
    assumptionsCard(plan.assumptions),
  ];
}

export const polypile = { title: "Polypile", question: polypileQuestion, answer };
