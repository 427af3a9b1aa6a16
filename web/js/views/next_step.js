// Pasting again after a zap.

import { card, checkBox, h, redraw } from "../dom.js";
import { withoutBlanks } from "../format.js";
import { keepInHistory } from "../link.js";
import { errorBox } from "../panel.js";
import { call, RpcError } from "../rpc.js";
import { state, update } from "../state.js";

function holyWaterOf(plan) {
  const portions = [...(plan.piles ?? []).flatMap((pile) => pile.portions), ...(plan.kept ?? [])];
  const byStack = new Map(portions.filter((it) => it.holyWater).map((it) => [it.id, it.holyWater]));
  return [...byStack.values()].reduce((sum, potions) => sum + potions, 0);
}

// How much of each supply an item shows.
const SHOWN = {
  charges: (item) => item.name === "wand of polymorph" && item.charges,
  holyWater: (item) =>
    item.name === "potion of water" && item.buc === "BUC_BLESSED" && item.quantity,
  potions: (item) => item.name === "potion of polymorph" && item.quantity,
};

/** By how much the supply is less in the later paste. Undefined if the pastes don't tell. */
function fallOf(supply, before, after) {
  const total = ({ items = [] }) =>
    items.reduce((sum, item) => sum + Number(SHOWN[supply](item) || 0), 0);
  const hidesCharges = (item) => item.name === "wand of polymorph" && item.charges === undefined;
  if (total(before) === 0 || (supply === "charges" && after.items.some(hidesCharges))) return;
  return Math.max(total(before) - total(after), 0);
}

/**
 * The options after the step. What the pastes don't show is taken to have gone as planned. A letter
 * that was laid or released may be another item's now.
 */
function carriedOver(plan, saysZapped, before, parsed) {
  const { layout: _layout, spend: _spend, ...options } = state.polypile.options;
  const less = (name, used) => {
    if (Number(options[name]) > 0) options[name] = String(Math.max(options[name] - used, 0));
  };
  const zaps = fallOf("charges", before, parsed) || Number(saysZapped);
  less("charges", zaps);
  less("holyWater", fallOf("holyWater", before, parsed) ?? (zaps > 0 ? holyWaterOf(plan) : 0));
  less("potions", fallOf("potions", before, parsed) ?? (zaps === 0 && plan.dip ? 1 : 0));
  if (zaps === 0 && plan.identify) less("identify", 1);
  if (zaps > 0 && plan.minCharges !== plan.maxCharges)
    options.zapped = String(Number(options.zapped ?? 0) + zaps);
  const held = new Set((parsed.scenario.hero?.carried ?? []).map((item) => item.letter));
  options.keep = Array.from(options.keep ?? "")
    .filter((letter) => held.has(letter))
    .join("");
  return withoutBlanks(options);
}

export function nextStepCard(plan, reading) {
  let hasZapped = !plan.dip && !plan.identify;
  const box = h("textarea", {
    id: "next-paste",
    rows: 3,
    wrap: "off",
    required: true,
    spellcheck: "false",
    "aria-label": "Your inventory now",
    placeholder: "Pick everything up, and paste your inventory here.",
  });
  const fault = h("div");
  const onsubmit = async (event) => {
    event.preventDefault();
    const after = { ...reading.known, ruleset: reading.start.ruleset };
    try {
      const parsed = await call("Rules/Parse", { text: box.value, after });
      if (!parsed.items)
        throw new RpcError({ message: "That shows no items. Paste your whole inventory." });
      state.polypile.options = carriedOver(plan, hasZapped, reading.parsed, parsed);
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      return redraw(fault, errorBox(error));
    }
    keepInHistory();
    update("situation", { text: box.value, after, fixes: {} });
    document.getElementById("view").focus();
  };
  const zapped = checkBox("I have zapped once since", hasZapped, (is) => {
    hasZapped = is;
  });
  return card(
    "Then paste again",
    h(
      "form",
      { onsubmit },
      box,
      fault,
      h("p.actions", {}, h("button.primary", { id: "next-step" }, "Plan the next step"), zapped),
      h("p.hint", {}, "The hero, your discoveries and your corrections carry over."),
    ),
  );
}
