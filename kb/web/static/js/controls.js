// The small controls that every screen uses.

import { fill, h, newId, svg } from "./dom.js";

const ICONS = {
  check: "m4 10.5 4 4 8-9",
  cross: "m5 5 10 10M15 5 5 15",
  pencil: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  search: "M9 15A6 6 0 1 0 9 3a6 6 0 0 0 0 12zM13.5 13.5 17 17",
  upload: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4",
  download: "M10 3v10M6 9l4 4 4-4M3 13v4h14v-4",
  chevron: "m8 5 5 5-5 5",
  moon: "M16.5 12A7 7 0 0 1 8 3.5 7 7 0 1 0 16.5 12z",
  swap: "M3 7h13l-3-3M17 13H4l3 3",
};
const TOAST_MILLISECONDS = 8000;

export const icon = (name) =>
  svg("svg.glyph", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export const button = (content, onclick, kind = "", attributes = {}) =>
  h(`button${kind}`, { type: "button", onclick, ...attributes }, content);

export const iconButton = (name, label, onclick) =>
  button(icon(name), onclick, ".quiet.icon", { "aria-label": label, title: label });

export function field(label, control) {
  const input = control.matches("input, select, textarea") ? control : control.querySelector("input");
  return h(".field", h("label", { for: (input.id ||= newId()) }, label), control);
}

export const checkbox = (label, attributes) =>
  h("label.check", h("input", { type: "checkbox", ...attributes }), h("span", label));

/** Each option is a value and its text. */
export function select(options, value, onchange, attributes = {}) {
  const element = h("select", { ...attributes, onchange: () => onchange?.(element.value) });
  return setOptions(element, options, value);
}

export function setOptions(element, options, value = element.value) {
  fill(
    element,
    options.map(([its, text]) => h("option", { value: its }, text)),
  );
  element.selectedIndex = Math.max(
    0,
    options.findIndex(([its]) => its === value),
  );
  return element;
}

/** The server marks commands with backticks. */
export const message = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export function notice(kind, ...content) {
  const parts = content.map((part) => (typeof part === "string" ? h("p", message(part)) : part));
  return h(`.notice.${kind}`, { role: kind === "error" ? "alert" : null }, parts);
}

export const empty = (title, ...content) =>
  h(
    ".empty",
    h("h2", title),
    content.map((part) => (typeof part === "string" ? h("p", message(part)) : part)),
  );

export const waiting = (text) => h("p.waiting", { role: "status" }, h("span.spinner"), text);

export const meter = (share) =>
  h("span.meter", { "aria-hidden": true }, h("span", { style: { width: `${share * 100}%` } }));

/** Shows that something is on its way, and then it or the failure. A later call for the same element wins. */
export async function load(element, text, make) {
  const mark = (element.loadMark = {});
  const slow = setTimeout(
    () => element.loadMark === mark && fill(element, waiting(text)),
    element.firstChild ? 300 : 0,
  );
  const content = await make().catch((error) => error.name !== "AbortError" && notice("error", error.message));
  clearTimeout(slow);
  if (element.loadMark === mark) fill(element, content);
}

export function toast(text) {
  const element = fill(document.getElementById("toast"), h("p", message(text)));
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => fill(element), TOAST_MILLISECONDS);
}

/** A modal form. It closes when `onconfirm` has ended well, and else shows why not. */
export function openDialog(title, content, { confirm, onconfirm, kind = ".primary" } = {}) {
  const id = newId();
  const failure = h("div");
  const submit = confirm && h(`button${kind}`, { type: "submit" }, confirm);
  async function onsubmit(event) {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = true;
    fill(failure, waiting("Working…"));
    try {
      await onconfirm();
      dialog.close();
    } catch (error) {
      fill(failure, notice("error", error.message));
      form.ariaBusy = null;
    }
  }
  const actions = h(
    ".actions.end",
    button(confirm ? "Cancel" : "Close", () => dialog.close()),
    submit,
  );
  const form = h("form.stack", { onsubmit }, h("h2", { id }, title), content, failure, actions);
  const dialog = h("dialog", { "aria-labelledby": id, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** `columns` are headings; one that ends in `#` is of numbers. */
export function table(label, columns, rows) {
  const kind = (index) => (typeof columns[index] === "string" && columns[index].endsWith("#") ? ".number" : "");
  const heading = (column, index) =>
    h(`th${kind(index)}`, { scope: "col" }, kind(index) ? column.slice(0, -1) : column);
  const body = rows.map((cells) =>
    h(
      "tr",
      cells.map((cell, index) => h(`td${kind(index)}`, cell)),
    ),
  );
  return scrolling(label, h("table", h("thead", h("tr", columns.map(heading))), h("tbody", body)));
}

export const scrolling = (label, content) =>
  h(".scrolling", { role: "region", "aria-label": label, tabindex: 0 }, content);

export const tabs = (label, links, current) =>
  h(
    "nav.tabs",
    { "aria-label": label },
    links.map(([key, text, href]) => h("a", { href, "aria-current": key === current ? "page" : null }, text)),
  );
