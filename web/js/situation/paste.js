// The side of the page that says what game is being asked about.

import { games } from "../catalog.js";
import { button, card, fold, h } from "../dom.js";
import { countOf } from "../format.js";
import { keepInHistory } from "../link.js";
import { errorBox, Panel } from "../panel.js";
import { RpcError } from "../rpc.js";
import { blankState, state, update } from "../state.js";
import { heroForm } from "./hero.js";
import { packList } from "./pack.js";
import { read } from "./reading.js";

const TYPING_PAUSE_MS = 700;

const EXAMPLES = [
  {
    label: "a Valkyrie",
    file: "valkyrie.txt",
    wants: [
      { text: "magic marker", value: "10" },
      { text: "ring of conflict", value: "6" },
      { text: "scroll of enchant armor", value: "2" },
    ],
  },
  {
    label: "a Doppelganger",
    file: "doppelganger.txt",
    wants: [
      { text: "ring of free action", value: "10" },
      { text: "potion of gain level", value: "3" },
    ],
    source: "youpoly",
  },
];

/** Nothing that was said of the last hero, or of its letters, holds for the next. */
function startAfresh(text) {
  if (state.situation.text.trim()) keepInHistory();
  state.polypile.options = {};
  Object.assign(state.forms, { eat: "", name: "" });
  update("situation", { ...blankState().situation, text });
}

async function showExample({ file, wants, source = "potion" }) {
  const text = await (await fetch(`examples/${file}`)).text();
  Object.assign(state.polypile, { wants: structuredClone(wants), worths: [] });
  state.risk.source = source;
  state.pet.species ||= "large dog";
  startAfresh(text);
}

export function exampleButtons(prefix) {
  return EXAMPLES.map((example, index) =>
    button(example.label, () => showExample(example), { id: `${prefix}-${index}` }),
  );
}

const box = h("textarea", {
  id: "paste",
  rows: 7,
  wrap: "off",
  spellcheck: "false",
  autocapitalize: "off",
  "aria-label": "Pasted screens",
  placeholder:
    "Your inventory and status lines,\nany whole screens, or a dumplog.\n\n^X and \\ tell it more.",
});

let typing = null;
let replacesAll = false;

box.addEventListener("beforeinput", () => {
  replacesAll ||=
    box.value.trim() !== "" && box.selectionEnd - box.selectionStart >= box.value.trim().length;
});
box.addEventListener("input", (event) => {
  const commit = () => {
    typing = null;
    if (replacesAll || !box.value.trim()) startAfresh(box.value);
    else update("situation", { text: box.value });
    replacesAll = false;
  };
  clearTimeout(typing);
  typing = setTimeout(commit, event.inputType === "insertFromPaste" ? 0 : TYPING_PAUSE_MS);
});

function showLine(number) {
  const rows = box.value.split("\n");
  const start = rows.slice(0, number - 1).reduce((sum, row) => sum + row.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (rows[number - 1] ?? "").length);
  box.scrollTop = ((number - 3) * box.scrollHeight) / rows.length;
}

function heroSummary({ start }) {
  if (!start) return "Game and hero";
  const { level, race, role, form } = start.hero;
  return `Level ${level} ${race} ${role}${form ? `, in ${form.species} form` : ""}`;
}

function understood(reading, rulesets) {
  const isRoomy = matchMedia("(min-width: 60rem)").matches;
  const { parsed, assumptions = [] } = reading;
  const count = parsed?.items?.length ?? 0;
  const hasUnread = parsed?.skipped?.some((line) => line.mayMatter);
  return [
    card("", fold("hero", heroSummary(reading), isRoomy, heroForm(reading, rulesets))),
    (count > 0 || hasUnread) &&
      card("", fold("pack", `${countOf(count, "item")} read`, isRoomy, packList(parsed, showLine))),
    state.situation.text.trim() !== "" &&
      assumptions.length > 0 &&
      card(
        "",
        fold(
          "assumed",
          `${countOf(assumptions.length, "assumption")} about the paste`,
          false,
          h(
            "ul.notes",
            {},
            assumptions.map((text) => h("li", {}, text)),
          ),
        ),
      ),
  ];
}

const result = new Panel("understood");

export const situationElement = h(
  "div",
  {},
  card(
    "Paste your game",
    box,
    button("Clear", () => startAfresh(""), { id: "clear", class: "link" }),
    h("p.actions", {}, h("span.label", {}, "Or try"), exampleButtons("example")),
  ),
  result.element,
);

/** Reads the paste anew. `onRead` gets the reading, or null if there is a fault to mend first. */
export function refreshSituation(onRead) {
  if (typing === null && box.value !== state.situation.text) box.value = state.situation.text;
  result.show(async (signal) => {
    let rulesets = null;
    try {
      rulesets = await games();
      const reading = await read(state.situation, signal);
      onRead(reading);
      return understood(reading, rulesets);
    } catch (error) {
      signal.throwIfAborted();
      onRead(null);
      if (!(error instanceof RpcError) || !rulesets) throw error;
      const game = rulesets.find(({ name }) => name === state.situation.fixes.ruleset);
      return [errorBox(error, () => refreshSituation(onRead)), understood({ game }, rulesets)];
    }
  });
}
