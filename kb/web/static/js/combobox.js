// A text field with suggestions, which the arrow keys go through.

import { fill, h, newId } from "./dom.js";

/** `find(text)` gives the options, and `show(option)` one's content. Enter with none highlighted is left to the form. */
export function combobox(input, { find, show, onchoose, firstByDefault = false }) {
  const list = h("ul.options", { id: newId(), role: "listbox", "aria-label": "Suggestions", hidden: true });
  let options = [];
  let active = -1;
  let asked = 0;

  function open(found) {
    options = found;
    const item = (option) => h("li", { id: newId(), role: "option", onclick: () => choose(option) }, show(option));
    fill(list, options.map(item));
    list.hidden = !options.length;
    input.ariaExpanded = !list.hidden;
    highlight(firstByDefault && options.length ? 0 : -1);
  }

  function close() {
    asked += 1;
    open([]);
  }

  function highlight(index) {
    active = index;
    [...list.children].forEach((item, at) => (item.ariaSelected = at === index));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
    list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  function choose(option) {
    close();
    onchoose(option);
  }

  input.addEventListener("input", async () => {
    const turn = ++asked;
    const found = input.value.trim() ? await Promise.resolve(find(input.value)).catch(() => []) : [];
    if (turn === asked) open(found);
  });
  input.addEventListener("keydown", (event) => {
    // While an input method composes Chinese or Japanese, these keys are its own.
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && active < 0) return close();
    if (list.hidden) return;
    if (step) highlight(((active + 1 + step + options.length + 1) % (options.length + 1)) - 1);
    else if (event.key === "Enter") choose(options[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false, autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);
  return h(".combobox", input, list);
}
