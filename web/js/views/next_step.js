// Pasting again after a zap.

import { card, checkBox, h, redraw } from "../dom.js";
import { withoutBlanks } from "../format.js";
import { errorBox } from "../panel.js";
import { call, RpcError } from "../rpc.js";
import { state, update } from "../state.js";

function holyWaterOf(plan) {
  const portions = [...(plan.piles ?? []).flatMap((pile) => pile.portions), ...(plan.kept ?? [])];
  const byStack = new Map(portions.filter((it) => it.holyWater).map((it) => [it.id, it.holyWater]));
  return [...byStack.values()].reduce((sum, potions) => sum + potions, 0);
}

/** The options after the step. A letter that was laid or released may be another item's now. */
function carriedOver(plan, hasZapped, parsed) {
  const { layout: _layout, spend: _spend, ...options } = state.polypile.options;
  const less = (name, used) => {
    if (Number(options[name]) > 0) options[name] = String(Math.max(options[name] - used, 0));
  };
  if (hasZapped) {
    less("charges", 1);
    less("holyWater", holyWaterOf(plan));
    if (plan.minCharges !== plan.maxCharges)
      options.zapped = String(Number(options.zapped ?? 0) + 1);
  } else {
    less(plan.identify ? "identify" : "potions", plan.identify || plan.dip ? 1 : 0);
  }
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
      state.polypile.options = carriedOver(plan, hasZapped, parsed);
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      return redraw(fault, errorBox(error));
    }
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
