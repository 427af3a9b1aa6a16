// Chances against charges, as lines.

import { fold, h, svg } from "../dom.js";
import { percent } from "../format.js";
import { tableOf } from "./table.js";

const HEIGHT = 230;
const MARGIN = { left: 44, right: 14, top: 22, bottom: 38 };
const TOPS = [0.004, 0.02, 0.04, 0.08, 0.2, 0.4, 0.6, 0.8, 1];
const COLOURS = 5;

function plot({ names, points, held }, width) {
  const most = points.at(-1).charges;
  const top = TOPS.find((one) => points.every(({ chances }) => Math.max(...chances) <= one)) ?? 1;
  const x = (charges) => MARGIN.left + (charges / most) * (width - MARGIN.left - MARGIN.right);
  const y = (chance) =>
    HEIGHT - MARGIN.bottom - (chance / top) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const gridLine = (chance) => [
    svg("line", { class: "grid-line", x1: x(0), x2: x(most), y1: y(chance), y2: y(chance) }),
    svg(
      "text",
      { x: x(0) - 8, y: y(chance) + 4, "text-anchor": "end" },
      `${Number((100 * chance).toFixed(1))}%`,
    ),
  ];
  const label = (at, text, height) =>
    svg("text", { x: x(at), y: height, "text-anchor": "middle" }, text);
  const series = (name, index) =>
    svg(
      "g",
      { class: `series series-${index % COLOURS}` },
      svg("polyline", {
        points: points.map((it) => `${x(it.charges)},${y(it.chances[index])}`).join(" "),
      }),
      points.map(({ charges, chances }) =>
        svg(
          "circle",
          { cx: x(charges), cy: y(chances[index]), r: 3.5 },
          svg("title", {}, `${name}, with ${charges}: ${percent(chances[index])}`),
        ),
      ),
    );
  const [from, to] = [x(held.least) - 7, x(held.most) + 7];
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": "Chances against charges",
    },
    svg("rect", {
      class: "held",
      x: from,
      width: to - from,
      y: y(top),
      height: y(0) - y(top),
      rx: 4,
    }),
    label((held.least + held.most) / 2, "you", 14),
    [0, 1, 2, 3, 4].map((quarter) => gridLine((top * quarter) / 4)),
    points.map(({ charges }) => label(charges, String(charges), y(0) + 18)),
    label(most / 2, "charges", HEIGHT - 4),
    names.map(series),
  );
}

/** Each of `points` has `charges`, and `chances` by `names`. `held` is the range that the player has. */
export function chartOf(data, width) {
  const { names, points } = data;
  const table = {
    columns: ["charges", ...names].map((title) => ({ title, rightAligned: true })),
    rows: points.map(({ charges, chances }) => ({
      cells: [String(charges), ...chances.map((it) => percent(it))],
    })),
  };
  return [
    plot(data, width),
    h(
      "p.legend",
      {},
      names.map((name, index) => h(`span.key.series-${index % COLOURS}`, {}, name)),
    ),
    fold("chart-figures", "As a table", false, tableOf(table, { id: "chart-table" })),
  ];
}
