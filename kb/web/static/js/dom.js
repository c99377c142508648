// Building elements. Strings become text nodes, and nothing is ever parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";

/** `h("a.button", {href, onclick}, "text", [children])`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [name, ...classes] = selector.split(".");
  return build(document.createElement(name || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [name, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, name), classes, rest);
}

function build(element, classes, rest) {
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, rest);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const [key, one] of Object.entries(value)) element.style.setProperty(key, one);
    else if (name === "value" || name === "checked") element[name] = value;
    else if (name.startsWith("aria-") || typeof value !== "boolean") element.setAttribute(name, value);
    else element.toggleAttribute(name, value);
  }
  return element;
}

/** Replaces an element's children. Whatever is falsy is left out, so that `condition && child` works. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function joined(items, separator) {
  return items.flatMap((item, index) => (index ? [separator, item] : [item]));
}

let ids = 0;
export const newId = () => `id-${++ids}`;

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
