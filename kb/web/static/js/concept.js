// What is known of a concept: its parents, terms, definitions and notes.

import { h, joined } from "./dom.js";
import { headTerm, languageCode, languageName, term } from "./format.js";

const LANGUAGES_SHOWN = 8;

/** `aside` is a language that should not name it. `parentLink(parent, content)` makes a parent clickable. */
export function conceptHead(concept, parents, { aside, parentLink = (_, content) => content } = {}) {
  const named = (one) => term(headTerm(one, aside).text, headTerm(one, aside).tag);
  const above = parents.map((parent) => parentLink(parent, named(parent)));
  return h(
    "header.concept-head",
    h(
      "p.context",
      h("span", above.length > 0 && ["Under ", joined(above, ", ")]),
      concept.has_id && h("bdi.id", { title: concept.id }, concept.id),
    ),
    h("h2", named(concept), concept.pos && h("span.pos", concept.pos)),
    definitions(concept, headTerm(concept, aside).tag),
  );
}

function definitions(concept, tag) {
  const [first, ...others] = concept.definitions.toSorted((one, other) => (other.tag === tag) - (one.tag === tag));
  const remarks = [...others.map((one) => ({ ...one, kind: "definition" })), ...concept.notes];
  const remark = (note) =>
    h("div", h("dt", h("bdi", note.kind), " ", languageCode(note.tag)), term(note.text, note.tag, "dd"));
  return [
    first && term(first.text, first.tag, "p.definition"),
    remarks.length > 0 &&
      h(
        "details.remarks",
        { open: remarks.length <= 2 },
        h("summary", `Notes (${remarks.length})`),
        h("dl", remarks.map(remark)),
      ),
  ];
}

export function knownTerms(concept) {
  const label = ({ text, tag, status }) =>
    h(
      `span.${status}`,
      { title: status },
      term(text, tag),
      status === "deprecated" && h("span.unseen", " (deprecated)"),
    );
  const rows = [...Map.groupBy(concept.labels, (one) => one.tag)].map(([tag, labels]) =>
    h("div", h("dt", languageName(tag)), h("dd", joined(labels.map(label), " · "))),
  );
  const rest = rows.splice(LANGUAGES_SHOWN);
  return [
    h("dl.known", rows),
    rest.length > 0 && h("details", h("summary", `${rest.length} more languages`), h("dl.known", rest)),
  ];
}
