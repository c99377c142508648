// The keyboard of review.

import { openDialog } from "../controls.js";
import { h, joined } from "../dom.js";

// Each action, its keys and what it does.
const KEYS = [
  ["accept", ["Enter", "A"], "Accept the highlighted proposal, or the marked ones"],
  ["number", ["1", "9"], "Accept the proposal with that number"],
  ["down", ["ArrowDown", "J"], "Highlight the next proposal, and show its evidence"],
  ["up", ["ArrowUp", "K"], "Highlight the one before"],
  ["mark", ["Space"], "Mark it, to accept several. The first marked is preferred"],
  ["reject", ["R"], "Reject it. It is never proposed for this concept again"],
  ["rejectAll", ["Shift+R"], "Reject them all"],
  ["edit", ["E"], "Edit it, and accept your version"],
  ["type", ["T"], "Type a term of your own"],
  ["skip", ["S", "ArrowRight"], "Skip the concept"],
  ["back", ["ArrowLeft"], "Go back to the last one skipped"],
  ["undo", ["U", "Ctrl+Z"], "Undo"],
  ["bulk", ["B"], "Accept in bulk"],
  ["filter", ["F"], "Go to the filters. Escape comes back"],
  ["download", ["D"], "Download"],
  ["help", ["?"], "Show these keys"],
];
const SIGNS = { ArrowDown: "↓", ArrowUp: "↑", ArrowRight: "→", ArrowLeft: "←" };
const MAY_REPEAT = ["down", "up", "skip", "back"];

export const key = (name) => h("kbd", SIGNS[name] ?? name);

function nameOf(event) {
  if (event.key === "?" || event.key === "؟") return "?";
  // By its place on the keyboard where the layout has no Latin letters, or has its digits under Shift.
  const [, byPlace] = event.code.match(/^(?:Key|Digit)(.)$/) ?? [];
  const name = /^[a-z\d]$/i.test(event.key) ? event.key.toUpperCase() : (byPlace ?? event.key.replace(" ", "Space"));
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey && !/^\d$/.test(name) ? "Shift+" : ""}${name}`;
}

/** `act(action, number)` hears of the keys that no field, button or dialog has a use for. */
export function listen(act, signal) {
  function onkeydown(event) {
    if (event.altKey || event.isComposing || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const name = nameOf(event);
    if (name === "Escape") return act("return");
    if (event.target.closest("input, select, textarea, .top")) return;
    if (["Enter", "Space"].includes(name) && event.target.closest("button, a, summary")) return;
    const action = /^[1-9]$/.test(name) ? "number" : KEYS.find(([, names]) => names.includes(name))?.[0];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || MAY_REPEAT.includes(action)) act(action, Number(name));
  }
  addEventListener("keydown", onkeydown, { signal });
}

export function openHelp() {
  const row = ([action, names, text]) =>
    h("div", h("dt", joined(names.map(key), action === "number" ? " – " : " ")), h("dd", text));
  return openDialog("Keys", h("dl.keys", KEYS.map(row)));
}
