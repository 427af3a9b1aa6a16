import { button, h, redraw } from "./dom.js";
import { RpcError } from "./rpc.js";

/**
 * A message starts with the path of the request's field. If a control has the start of that as its
 * `data-field`, marks the control and gives its label instead.
 */
function blame(message) {
  // One about the JSON itself starts with the part of the request that holds the question.
  const [, path, cause] =
    /^(?:(?:plan|forms|risk|pet|drill)\.)?([\w.[\]]+): (.*)/s.exec(message) ?? [];
  const control = [...document.querySelectorAll("[data-field]")].find(({ dataset }) =>
    [".", "["].some((next) => `${path}.`.startsWith(dataset.field + next)),
  );
  if (!control) return message;
  control.setAttribute("aria-invalid", "true");
  const label = control.dataset.label ?? control.labels[0].firstChild.textContent;
  return `${label}: ${cause}`;
}

export function errorBox(error, retry) {
  const mayPass = error.code !== "invalid_argument" && retry;
  return h(
    "div.error",
    { role: "alert" },
    h("p", {}, blame(error.message)),
    mayPass && button("Try again", retry),
  );
}

/** A part of the page that shows the answer to its latest question, and never to an earlier one. */
export class Panel {
  #asking = new AbortController();

  constructor(id) {
    this.element = h("div.panel", { id });
  }

  /** `draw` gets an AbortSignal, and resolves to what is to be shown. */
  async show(draw) {
    this.stop();
    const { signal } = this.#asking;
    this.element.setAttribute("aria-busy", "true");
    let content;
    try {
      content = await draw(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof RpcError)) reportError(error);
      content = errorBox(error, () => this.show(draw));
    }
    if (signal.aborted) return;
    redraw(this.element, content);
    this.element.removeAttribute("aria-busy");
  }

  /** Its question is outdated, and the next is not yet known. */
  stop() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.element.setAttribute("aria-busy", "true");
  }
}
