// Numbers and names as the page shows them.

// An exact sum of chances can fall this short of 1.
const ROUNDING = 1e-12;

/** Only what is impossible is 0%, and only what is certain 100%. */
export function percent(chance = 0) {
  if (chance <= 0) return "0%";
  if (chance > 1 - ROUNDING) return "100%";
  if (chance < 0.001) return "<0.1%";
  if (chance > 0.999) return ">99.9%";
  return `${(100 * chance).toFixed(chance < 0.0995 || chance > 0.99 ? 1 : 0)}%`;
}

/** A Figure's chance, after a "~" if it was sampled. */
export function figurePercent(figure = {}) {
  return (figure.interval ? "~" : "") + percent(figure.value);
}

export function points(value = 0) {
  return Math.abs(value) < 0.005 ? "0" : value.toFixed(2).replace("-", "−");
}

export function signed(value = 0) {
  return (value >= 0.005 ? "+" : "") + points(value);
}

export function countOf(count, noun) {
  return `${Number(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/** "polymorph control" for INTRINSIC_POLYMORPH_CONTROL. */
export function enumWords(name = "") {
  return name.toLowerCase().split("_").slice(1).join(" ");
}

/** Leaves out what is blank, since a request must not have it. */
export function withoutBlanks(object) {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => (value ?? "") !== ""));
}
