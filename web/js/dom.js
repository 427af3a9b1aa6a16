// Builds elements. A string always becomes text, and never markup.

const SVG = "http://www.w3.org/2000/svg";
// Anything shorter may be an inventory letter or a class symbol.
const LEAST_COMPLETED = 3;

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** `tag` may have classes, as "p.hint" does. Children that are false or empty are left out. */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = fill(document.createElement(name), attributes, children);
  element.classList.add(...classes);
  return element;
}

export function svg(name, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, name), attributes, children);
}

/** Replaces the children. The focus, and what is half typed, go to the element with the same id. */
export function redraw(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...present(children));
  const heir = focused?.id && document.getElementById(focused.id);
  if (!heir) return;
  if (focused.dataset.typing) {
    heir.value = focused.value;
    heir.dataset.typing = "yes";
  }
  heir.focus({ preventScroll: true });
  if (focused.type === "text") heir.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

export function card(title, ...children) {
  return h("section.card", {}, title && h("h2", {}, title), children);
}

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

/** The only one of the box's completions that has a word starting so, or else the text as typed. */
function completed(box) {
  const whole = box.value.trim();
  // A value may follow the name.
  const typed = whole.split("=")[0].trim();
  if (!box.list || typed.length < LEAST_COMPLETED) return whole;
  const fits = Array.from(box.list.options, ({ value }) => value).filter((name) =>
    ` ${name}`.toLowerCase().includes(` ${typed.toLowerCase()}`),
  );
  return fits.length === 1 ? fits[0] + whole.slice(typed.length) : whole;
}

/** `commit` gets the trimmed text, on Enter or on leaving the box. */
export function textBox(value, commit, attributes = {}) {
  const box = h("input", {
    type: "text",
    value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
  const finish = () => {
    if (!box.dataset.typing) return;
    delete box.dataset.typing;
    commit(completed(box));
  };
  box.addEventListener("input", (event) => {
    box.dataset.typing = "yes";
    // A completion has been picked.
    if (box.list && [undefined, "insertReplacementText"].includes(event.inputType)) finish();
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && finish());
  // A redraw takes the focus too, and the box is gone by the next task.
  box.addEventListener("blur", () => setTimeout(() => box.isConnected && finish()));
  return box;
}

/** Each option is a value, or a value and its label. */
export function dropDown(options, value, commit, attributes = {}) {
  const option = (entry) => {
    const [key, label] = Array.isArray(entry) ? entry : [entry, entry];
    return h("option", { value: key, selected: key === value }, label);
  };
  const onchange = (event) => commit(event.target.value);
  return h("select", { onchange, ...attributes }, options.map(option));
}

export function checkBox(label, checked, commit, attributes = {}) {
  const onchange = (event) => commit(event.target.checked);
  const box = h("input", { type: "checkbox", checked, onchange, ...attributes });
  return h("label.check", {}, box, label);
}

const openFolds = new Map();

/** A <details> that stays as the player left it, through redraws. */
export function fold(id, summary, isOpen, ...children) {
  const ontoggle = (event) => openFolds.set(id, event.target.open);
  const attributes = { id, open: openFolds.get(id) ?? isOpen, ontoggle };
  return h("details", attributes, h("summary", { id: `${id}-summary` }, summary), children);
}
