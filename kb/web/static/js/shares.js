// A bar that is divided among kinds of concepts.

import { h } from "./dom.js";
import { number } from "./format.js";

/** `parts` has a label and a count for each kind, which gives the colour. */
export function shares(parts, { withLegend = false } = {}) {
  const kinds = Object.entries(parts).filter(([, [, count]]) => count);
  const said = ([label, count]) => `${label}: ${number(count)}`;
  const part = ([kind, its]) => h(`span.${kind}`, { title: said(its), style: { "flex-grow": its[1] } });
  const bar = h(
    ".shares",
    { role: "img", "aria-label": kinds.map(([, its]) => said(its)).join(", ") },
    kinds.map(part),
  );
  return withLegend ? h("div", bar, legend(kinds.map(([kind, its]) => [kind, said(its)]))) : bar;
}

export const legend = (kinds) =>
  h(
    "ul.legend",
    { "aria-hidden": true },
    kinds.map(([kind, text]) => h("li", h(`span.${kind}`), text)),
  );
