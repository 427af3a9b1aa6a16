// Laying out a pack for one zap.

import { glyph } from "../answers/map.js";
import { button, h, redraw } from "../dom.js";
import { countOf } from "../format.js";

const SQUARES = 8;

function spell({ stack, units }) {
  return `${units < Number(stack.units) ? units : ""}${stack.letter}`;
}

class Board {
  // Top first, as in a layout.
  #piles = Array.from({ length: SQUARES }, () => []);
  #square = 0;

  constructor(pack, answer) {
    this.pack = pack;
    this.answer = answer;
    this.element = h("div.board", {
      id: "board",
      tabindex: "-1",
      onkeydown: (event) => this.#onKey(event),
    });
    this.#draw();
  }

  #left(stack) {
    const laid = this.#piles.flat().filter((portion) => portion.stack === stack);
    return laid.reduce((left, { units }) => left - units, Number(stack.units));
  }

  #drop(stack, count) {
    const units = Math.min(count, this.#left(stack));
    if (stack.whyHeld || units < 1) return;
    this.#piles[this.#square].unshift({ stack, units });
    this.#draw();
  }

  #choose(square) {
    this.#square = square;
    this.#draw();
  }

  #onKey(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const stack = this.pack.find(({ letter }) => letter === event.key);
    if (stack) this.#drop(stack, Infinity);
    else if (event.key >= "1" && event.key <= String(SQUARES)) this.#choose(event.key - 1);
    else if (event.key === "Enter" && event.target === this.element)
      this.element.querySelector("#zap").click();
    else return;
    event.preventDefault();
  }

  #line() {
    const square = (pile, index) =>
      button(
        [glyph(pile[0]?.stack.symbol ?? "."), h("small", {}, String(index + 1))],
        () => this.#choose(index),
        {
          id: `square-${index + 1}`,
          "aria-pressed": String(index === this.#square),
          "aria-label": `Square ${index + 1}, with ${countOf(pile.length, "stack")}`,
        },
      );
    return h("div.line-of-piles", {}, h("span.hero", {}, glyph("@")), this.#piles.map(square));
  }

  #laid() {
    const portion = (pile, one) => {
      const takeBack = () => {
        pile.splice(pile.indexOf(one), 1);
        this.#draw();
      };
      const label = `Take back ${one.units} of ${one.stack.description}`;
      return button([glyph(one.stack.symbol), ` ${spell(one)} ×`], takeBack, {
        class: "chip",
        title: label,
        "aria-label": label,
      });
    };
    const square = (pile, index) =>
      pile.length > 0 &&
      h(
        "div.chips",
        {},
        h("span.label", {}, `Square ${index + 1}`),
        pile.map((one) => portion(pile, one)),
      );
    return h("div.laid", { "aria-live": "polite" }, this.#piles.map(square));
  }

  #stack(stack) {
    const left = this.#left(stack);
    const drop = (count) =>
      button(
        count < left ? String(count) : left > 1 ? `all ${left}` : "drop",
        () => this.#drop(stack, count),
        {
          id: `drop-${stack.letter}-${count < left ? count : "all"}`,
          "aria-label": `Drop ${count} of ${stack.description} on square ${this.#square + 1}`,
        },
      );
    const counts = Array.from({ length: left }, (_, index) => index + 1);
    return h(
      "li",
      { class: (left === 0 || stack.whyHeld) && "spent" },
      glyph(stack.symbol),
      h("span.line", {}, `${stack.letter} - ${stack.description}`),
      stack.treasure && h("span.warning", {}, "treasure"),
      h("span.drops", {}, stack.whyHeld ? "" : left === 0 ? "laid" : counts.map(drop)),
    );
  }

  #draw() {
    const used = this.#piles.slice(0, this.#piles.findLastIndex((pile) => pile.length > 0) + 1);
    const layout = used.map((pile) => pile.map(spell).join(" ")).join("; ");
    const hadFocus = this.element.contains(document.activeElement);
    redraw(
      this.element,
      h(
        "ul.drill-pack",
        {},
        this.pack.map((stack) => this.#stack(stack)),
      ),
      h(
        "div.floor",
        {},
        this.#line(),
        this.#laid(),
        h(
          "p.actions",
          {},
          button("Zap", () => this.answer(layout), {
            id: "zap",
            class: "primary",
            disabled: !layout,
          }),
          button("Stop here", () => this.answer("stop"), { id: "stop" }),
        ),
        h(
          "p.hint",
          {},
          `Choose a square, and drop things on it. Or press 1 to ${SQUARES}, then items' letters, and Enter to zap.`,
        ),
      ),
    );
    // The button that was pressed may be gone.
    if (hadFocus && !this.element.contains(document.activeElement))
      this.element.focus({ preventScroll: true });
  }
}

/** `answer` gets the layout. */
export function boardOf(pack, answer) {
  return new Board(pack, answer).element;
}
