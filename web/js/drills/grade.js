// How an answer, and a whole drill, went.

import { blocksOf, tile, tiles } from "../answers/report.js";
import { tableOf } from "../answers/table.js";
import { card, h } from "../dom.js";
import { percent, points, sentence, signed } from "../format.js";

// Less than this is shown as 0.
const LEAST_REGRET = 0.005;

export function scoreTiles({ par, regret = 0, luck = 0, points: won, skill }, isOver, { parNote }) {
  const element = tiles(
    tile("skill", skill === undefined ? "–" : percent(skill), {
      share: skill ?? 0,
      tone: "good",
      note: "of par, whatever the dice did",
    }),
    tile("par", points(par), { note: parNote }),
    tile("your choices", signed(-regret), {
      tone: regret >= LEAST_REGRET && "bad",
      note: "regret",
    }),
    tile("the dice", signed(luck), { note: "luck" }),
    tile(isOver ? "points" : "standing", points(won), { note: "those three together" }),
  );
  element.id = "score";
  return element;
}

function verdict({ regret = 0, regretInterval: interval, reasons }) {
  const isBest = regret < LEAST_REGRET;
  const isSure = !interval || regret < (interval.low ?? 0) || regret > interval.high;
  return h(
    "div.verdict",
    { class: isBest ? "good" : "bad" },
    h("strong", {}, isBest ? "No regret" : `Regret ${points(regret)}`),
    !isBest &&
      !isSure &&
      h("small", {}, `95% interval ${points(interval.low)} to ${points(interval.high)}`),
    (!isBest || regret === 0) &&
      h(
        "ul",
        {},
        reasons.map((reason) => h("li", {}, sentence(reason))),
      ),
  );
}

export function gradeCard(grade, drill, ...actions) {
  const element = card(
    drill.title(grade.question),
    verdict(grade),
    h(
      "div.story",
      { id: "story" },
      blocksOf(grade.story),
      h("p.luck", {}, `The dice: ${signed(grade.luck)}`),
    ),
    h("p.actions", {}, actions),
    drill.comparison(grade),
  );
  element.id = "grade";
  return element;
}

export function summaryCard({ grades, finalPack }, drill, ...actions) {
  const columns = [drill.round, "your answer", "the best"].map((title) => ({ title }));
  columns.push(...["regret", "luck"].map((title) => ({ title, rightAligned: true })));
  const row = ({ question, answer, bestAnswer, regret = 0, luck }) => ({
    cells: [
      question.foe?.species ?? String(question.round),
      answer,
      regret > 0 || answer === bestAnswer ? bestAnswer : "as good",
      points(regret),
      signed(luck),
    ],
  });
  const line = ({ letter, description }) => h("li.line", {}, `${letter} - ${description}`);
  const element = card(
    "The drill is over",
    tableOf({ columns, rows: grades.map(row) }, { id: "rounds" }),
    finalPack && [h("h3", {}, "You are left with"), h("ul.outline", {}, finalPack.map(line))],
    h("p.actions", {}, actions),
  );
  element.id = "summary";
  return element;
}
