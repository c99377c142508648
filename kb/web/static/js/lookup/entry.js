// A term's translations, a card for each language and a line for each sense.

import { button, meter, table } from "../controls.js";
import { fill, h, joined } from "../dom.js";
import { counted, languageName, tagOf, term } from "../format.js";
import { licenceOf, sourceName } from "../sources.js";

const STRONG_SCORE = 0.75; // more than one dictionary's first word gets

export function sections(entry, origins, linkTo) {
  const shown = entry.sections.length === 1 ? 20 : 4;
  const isRead = ({ lang }) => navigator.languages.some((tag) => tag.split("-")[0] === tagOf(lang));
  return entry.sections
    .toSorted((one, other) => isRead(other) - isRead(one))
    .map((section) => card(section, origins, linkTo, shown));
}

function card({ lang, senses }, origins, linkTo, shown) {
  const word = (one) =>
    h(
      `a${one.score >= STRONG_SCORE ? ".strong" : ""}`,
      { href: linkTo(one.text, lang), title: one.sources.join(", ") },
      term(one.text, lang),
    );
  const pos = (sense) => sense.pos && h("span.pos", sense.pos);
  const line = (sense) =>
    h(
      "li",
      h("p.words", joined(sense.translations.map(word), " · "), !sense.gloss && pos(sense)),
      sense.gloss && h("p.gloss", pos(sense), h("bdi", sense.gloss)),
    );
  const list = h("ol.senses", senses.slice(0, shown).map(line));
  const more = button(
    counted(senses.length - shown, "more sense"),
    () => {
      fill(list, senses.map(line)).children[shown].querySelector("a").focus();
      more.remove();
    },
    ".link",
  );
  const words = [...new Map(senses.flatMap((sense) => sense.translations).map((one) => [one.text, one])).values()];
  return h(
    "section.card",
    h("h3", languageName(lang)),
    h("div", list, senses.length > shown && more, provenance(words, lang, origins)),
  );
}

function provenance(words, lang, origins) {
  const names = words.flatMap((one) => one.sources);
  const source = (name) => h("div", sourceName(name, origins), " ", h("span.licence", licenceOf(name, origins)));
  const row = (one) => [
    term(one.text, lang),
    h("span.score", meter(one.score), one.score.toFixed(2)),
    one.sources.map(source),
  ];
  const ontoggle = () =>
    details.children.length === 1 &&
    details.append(table(`Sources in ${languageName(lang)}`, ["Translation", "Score", "Sources"], words.map(row)));
  const licences = [...new Set(names.map((name) => licenceOf(name, origins).replace(/^unknown$/, "licence unknown")))];
  const details = h(
    "details.provenance",
    { ontoggle },
    h(
      "summary",
      joined(
        [...new Set(names)].map((name) => h("bdi", name)),
        ", ",
      ),
      " ",
      licences.map((one) => h("span.licence", one)),
    ),
  );
  return names.length > 0 && details;
}
