// Which sources to add where the graph has little of a language.

import { notice } from "../controls.js";
import { h } from "../dom.js";
import { counted, languageName } from "../format.js";

export function advice(tag, { enough, terms, additions }) {
  if (enough) return null;
  const name = languageName(tag);
  const state = terms
    ? `The graph has only ${counted(terms, `${name} term`)}, so many concepts may get no proposal.`
    : `The graph has no ${name} terms, so it cannot propose any.`;
  const item = (one) => h("li", h("strong", one.name), ` ${one.description} `, h("span.licence", one.license));
  const how = additions.length
    ? [
        h("p", "These sources would help:"),
        h("ul", additions.map(item)),
        h("pre", `yamtg add ${additions.map((one) => one.name).join(" ")}\nyamtg build`),
      ]
    : [
        `Add a dictionary of your own with \`yamtg add FILE\`, or find one with \`yamtg catalog\`, and run \`yamtg build\`.`,
      ];
  return notice(terms ? "info" : "warning", state, ...how);
}
