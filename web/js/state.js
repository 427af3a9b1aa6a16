// All that the player has said, which is what a link holds.

export function blankState() {
  return {
    tab: "polypile",
    // `after` is the game as earlier pastes left it. `fixes` are the player's corrections.
    situation: { text: "", after: {}, fixes: {} },
    polypile: { wants: [], worths: [], options: {} },
    forms: { features: [], foe: "", eat: "", name: "" },
    risk: { source: "potion", answer: "" },
    pet: { species: "", level: "", gear: "", source: "wand", tries: "", values: [] },
    practise: { kind: "polypile", ruleset: "", seed: "", answers: [] },
  };
}

export const state = blankState();

const changes = new EventTarget();

/** Changes some fields of one part, such as "risk". */
export function update(part, fields) {
  Object.assign(state[part], fields);
  changes.dispatchEvent(new CustomEvent("change", { detail: part }));
}

export function onUpdate(listener) {
  changes.addEventListener("change", (event) => listener(event.detail));
}
