// The games' names for things, for completion.

import { h, redraw } from "./dom.js";
import { call } from "./rpc.js";

const replies = new Map();

async function lookUp(method, request = {}) {
  const key = JSON.stringify([method, request]);
  if (!replies.has(key)) replies.set(key, await call(`Rules/${method}`, request));
  return replies.get(key);
}

export async function games() {
  return (await lookUp("ListRulesets")).rulesets;
}

const lists = {
  objects: h("datalist", { id: "objects" }),
  species: h("datalist", { id: "species" }),
};
let offered = null;

/** Fills the lists that a box names with list="objects" or list="species". */
export async function offerNamesOf(ruleset) {
  const [{ objects }, { species }] = await Promise.all([
    lookUp("ListObjects", { ruleset }),
    lookUp("ListSpecies", { ruleset }),
  ]);
  if (offered === ruleset) return;
  offered = ruleset;
  const options = (rows) => rows.map(({ name }) => h("option", { value: name }));
  redraw(lists.objects, options(objects));
  redraw(lists.species, options(species));
  document.body.append(lists.objects, lists.species);
}
