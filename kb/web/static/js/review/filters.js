// The order of the queue, and the part of it that is shown.

import { get, terminologyPath } from "../api.js";
import { combobox } from "../combobox.js";
import { field, select, setOptions } from "../controls.js";
import { h } from "../dom.js";
import { counted, headTerm, number, term } from "../format.js";

const ORDERS = [
  ["surest", "Surest first"],
  ["doubtful", "Least sure first"],
  ["method", "By method"],
  ["branch", "By branch"],
  ["position", "As in the file"],
];
const CONFIDENCES = [
  ["", "Any"],
  ["0.9-1", "90% and over"],
  ["0.7-1", "70% and over"],
  ["0.5-1", "50% and over"],
  ["0.5-0.9", "50% to 90%"],
  ["0-0.7", "Up to 70%"],
  ["0-0.5", "Up to 50%"],
];

/** What the API takes, from the address's parameters. */
export function filterOf({ to, method, branch, confidence }) {
  const [least, most] = confidence ? confidence.split("-").map(Number) : [];
  return { to, method: method || undefined, branch: branch || undefined, min_confidence: least, max_confidence: most };
}

/** `change(parameters, returnToDesk)` is told of each choice. */
export function filters(parameters, change, signal) {
  // With the arrow keys a list changes at each press, and must keep the focus.
  let byPointer = false;
  const choice = (name, options) =>
    select(options, parameters[name] ?? "", (value) => change({ [name]: value }, byPointer));
  const method = choice("method", [["", "Any"]]);
  const branch = h("input", { type: "search", dir: "auto", placeholder: "All. Type to find one" });
  branch.addEventListener("input", () => !branch.value && parameters.branch && change({ branch: "" }, false));
  const box = combobox(branch, {
    find: (text) => get(terminologyPath(parameters.name, "/search"), { text, limit: 10 }, signal),
    show: (twig) => [
      term(twig.text, twig.tag),
      twig.narrower > 0 && h("span.muted", counted(twig.narrower, "child", "children")),
    ],
    onchoose: (twig) => change({ branch: twig.concept }, true),
    firstByDefault: true,
  });
  const element = h(
    ".filters",
    {
      role: "group",
      "aria-label": "Filters",
      onpointerdown: () => (byPointer = true),
      onkeydown: () => (byPointer = false),
    },
    field("Order", choice("order", ORDERS)),
    field("Confidence", choice("confidence", CONFIDENCES)),
    field("Method", method),
    field("Branch", box),
  );

  function showMethods(counts) {
    const all = Object.entries({ ...(parameters.method && { [parameters.method]: 0 }), ...counts });
    const options = all.map(([name, count]) => [name, `${name === "none" ? "No proposal" : name} (${number(count)})`]);
    if (document.activeElement !== method)
      setOptions(method, [["", "Any"], ...options.filter(([name]) => name)], parameters.method ?? "");
  }

  async function showBranch() {
    if (!parameters.branch) return;
    const [concept] = await get(terminologyPath(parameters.name, "/concepts"), { id: parameters.branch }, signal);
    branch.value = concept ? headTerm(concept, parameters.to).text : parameters.branch;
  }

  return { element, showMethods, showBranch };
}
