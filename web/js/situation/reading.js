// What the server makes of the paste and the player's corrections.

import { games, offerNamesOf } from "../catalog.js";
import { withoutBlanks } from "../format.js";
import { call } from "../rpc.js";

export const ATTRIBUTES = ["str", "dex", "con", "int", "wis", "cha"];

// The schema counts on from 18 through 18/01 to 18/**, and then through 19 to 25.
export function showStrength(value) {
  if (value <= 18) return String(value);
  if (value > 118) return String(value - 100);
  return value === 118 ? "18/**" : `18/${String(value - 18).padStart(2, "0")}`;
}

function readStrength(text) {
  const [, part] = /^18\/(\d{1,3}|\*\*)$/.exec(text) ?? [];
  if (part) return part === "**" ? 118 : 18 + Number(part);
  return Number(text) > 18 && Number(text) <= 25 ? 100 + Number(text) : text;
}

function readLuck(text) {
  const [min, max = min] = text.replaceAll("−", "-").split(/\s*(?:\.\.|to)\s*/);
  return { min, max };
}

function correctedHero(given, { luck, form, intrinsics = [], eaten = [], ...rest }) {
  const hero = structuredClone(given ?? {});
  for (const [name, text] of Object.entries(rest)) {
    const value = name === "str" ? readStrength(text) : text;
    if (ATTRIBUTES.includes(name)) hero.attributes = { ...hero.attributes, [name]: value };
    else hero[name] = value;
  }
  if (luck) Object.assign(hero, { luck: 0, luckRange: readLuck(luck) });
  if (form) hero.form = { ...hero.form, species: form };
  hero.intrinsics = [...(hero.intrinsics ?? []), ...intrinsics];
  hero.eaten = [...(hero.eaten ?? []), ...eaten];
  return hero;
}

function readMaterial(text) {
  const [name, material = ""] = text.split(/\s*[=:]\s*/);
  return { name, material };
}

/** Lays the corrections over a scenario. What can't be right is left for the server to refuse. */
function corrected(scenario, fixes) {
  const { ruleset, depth, ignoreLabels, genocided = [], materials = [], ...ofHero } = fixes;
  return {
    ...scenario,
    ...withoutBlanks({ ruleset, depth, ignoreLabels }),
    genocided: [...(scenario.genocided ?? []), ...genocided],
    shuffledMaterials: [...(scenario.shuffledMaterials ?? []), ...materials.map(readMaterial)],
    hero: correctedHero(scenario.hero, ofHero),
  };
}

function parse({ text, after, fixes }, signal) {
  // A status line may show that there is a form, but not which.
  const known = after.hero ? after : fixes.form && corrected({}, { form: fixes.form });
  const request = withoutBlanks({ text, ruleset: fixes.ruleset, role: fixes.role, after: known });
  return call("Rules/Parse", request, signal);
}

/**
 * Resolves to `scenario`, for every question; `parsed`, which has what the text showed; `start`,
 * which has the defaults too; `known`, for the next paste to follow; and the `assumptions`.
 */
export async function read(situation, signal) {
  const { text, after, fixes } = situation;
  const parsed = text.trim() || after.hero ? await parse(situation, signal) : { scenario: {} };
  const known = corrected(parsed.scenario, fixes);
  const scenario = after.hero ? known : corrected(text.trim() ? { text } : {}, fixes);
  const [{ endState: start, assumptions = [] }, rulesets] = await Promise.all([
    call("Rules/Apply", { scenario, seed: 0, omitEvents: true }, signal),
    games(),
  ]);
  await offerNamesOf(start.ruleset);
  signal.throwIfAborted();
  return {
    scenario,
    parsed,
    start,
    known,
    game: rulesets.find(({ name }) => name === start.ruleset),
    assumptions: [...new Set([...(parsed.assumptions ?? []), ...assumptions])],
  };
}
