import { button, h, textBox } from "../dom.js";

/**
 * A list of names, each with a value. An entry has `text` and `value`, and `commit` gets the new
 * list. `list` names the completions, `field` the list in the request, and `noun` one entry.
 */
export function valueList({
  id,
  label,
  entries,
  commit,
  list,
  field,
  noun,
  placeholder,
  firstValue = "1",
}) {
  const add = (typed) => {
    const [text, value = firstValue] = typed.split("=").map((part) => part.trim());
    if (text) commit([...entries.filter((other) => other.text !== text), { text, value }]);
  };
  const entry = ({ text, value }, index) => {
    const revalue = (said) => commit(entries.with(index, { text, value: said || firstValue }));
    const remove = () => {
      document.getElementById(id).focus();
      commit(entries.toSpliced(index, 1));
    };
    const retype = () => {
      const adder = document.getElementById(id);
      adder.value = value === firstValue ? text : `${text} = ${value}`;
      adder.dataset.typing = "yes";
      remove();
    };
    return h(
      "span.chip.valued",
      { "data-field": `${field}[${index}]`, "data-label": `${noun} ${index + 1}` },
      button(String(text), retype, { class: "name", title: "Change it" }),
      textBox(value, revalue, {
        id: `${id}-${index}`,
        inputmode: "decimal",
        title: "What each is worth to you",
        "aria-label": `Value of ${text}`,
      }),
      button("×", remove, { "aria-label": `Remove ${text}` }),
    );
  };
  return h(
    "div.chips",
    {},
    entries.map(entry),
    textBox("", add, { id, list, placeholder, "aria-label": label, class: "adder" }),
  );
}
