// The state as the fragment of an address, which a browser sends to no server.

import { withoutBlanks } from "./format.js";
import { blankState } from "./state.js";

const MOST_BYTES = 4 << 20;
const QUESTION_PARTS = ["situation", "polypile", "forms", "risk", "pet"];

async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const reader = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    text += piece.value;
    if (text.length > MOST_BYTES) throw new RangeError("too long");
  }
  return text;
}

function kindOf(value) {
  return Array.isArray(value) ? "list" : value === null ? "null" : typeof value;
}

function adopt(part, given = {}) {
  for (const [name, blank] of Object.entries(part)) {
    const value = given[name] ?? blank;
    const hasHoles = Array.isArray(value) && value.includes(null);
    if (kindOf(value) !== kindOf(blank) || hasHoles) throw new TypeError(name);
    part[name] = value;
  }
}

/** A drill's link is short, and has its answers only if `withAnswers`. */
export async function toFragment(state, withAnswers) {
  if (state.tab === "practise") {
    const { answers, ...drill } = state.practise;
    const query = new URLSearchParams(withoutBlanks(drill));
    for (const answer of withAnswers ? answers : []) query.append("answer", answer);
    return `#practise?${query}`;
  }
  const question = (from) =>
    JSON.stringify(Object.fromEntries(QUESTION_PARTS.map((part) => [part, from[part]])));
  const isBlank = question(state) === question(blankState());
  return `#${state.tab}${isBlank ? "" : `?q=${await pack(question(state))}`}`;
}

/** Lets Back return to the page as it is now. */
export function keepInHistory() {
  history.pushState(null, "", location.href);
}

/** The parts of the state that the fragment has. It throws if that is damaged. */
export async function fromFragment(fragment) {
  const [tab, ...rest] = fragment.slice(1).split("?");
  const query = new URLSearchParams(rest.join("?"));
  const blank = blankState();
  const parts = { tab };
  if (tab === "practise" && query.has("seed")) {
    adopt(blank.practise, { ...Object.fromEntries(query), answers: query.getAll("answer") });
    parts.practise = blank.practise;
  } else if (query.has("q")) {
    const given = JSON.parse(await unpack(query.get("q")));
    for (const part of QUESTION_PARTS) {
      adopt(blank[part], given[part]);
      parts[part] = blank[part];
    }
  }
  return parts;
}
