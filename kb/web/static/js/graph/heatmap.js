// How many translation links join each pair of languages.

import { button, scrolling } from "../controls.js";
import { fill, h } from "../dom.js";
import { compact, counted, languageName, number, tagOf } from "../format.js";

const FIRST_LANGUAGES = 20;
const MOST_LANGUAGES = 100;
const SHADES = 5;

export function heatMap({ terms, links, pairs, sources }) {
  const langs = Object.keys(terms);
  const counts = new Map(
    pairs.flatMap(({ lang1, lang2, links: count }) => [
      [`${lang1} ${lang2}`, count],
      [`${lang2} ${lang1}`, count],
    ]),
  );

  function grid(shown) {
    const sizes = pairs
      .filter(({ lang1, lang2 }) => shown.includes(lang1) && shown.includes(lang2))
      .map((pair) => pair.links);
    // Dictionaries differ in size by orders of magnitude, so the shades go by the logarithm.
    const [least, most] = [Math.min(...sizes), Math.max(...sizes)].map(Math.log);
    const shade = (count) =>
      1 + Math.min(SHADES - 1, Math.floor((SHADES * (Math.log(count) - least)) / (most - least || 1)));
    const cell = (one, other) => {
      const count = counts.get(`${one} ${other}`);
      const title =
        one !== other ? `${languageName(one)} and ${languageName(other)}: ${counted(count ?? 0, "link")}` : null;
      return h(
        `td.${one === other ? "same" : `shade-${count ? shade(count) : 0}`}`,
        { title },
        count && compact(count),
      );
    };
    const head = h(
      "tr",
      h("th", { scope: "col" }, "Language"),
      h("th.number", { scope: "col" }, "Terms"),
      shown.map((lang) =>
        h("th", { scope: "col", title: languageName(lang), "aria-label": languageName(lang) }, tagOf(lang)),
      ),
    );
    const row = (lang) =>
      h(
        "tr",
        h("th", { scope: "row" }, languageName(lang)),
        h("td.number", number(terms[lang])),
        shown.map((other) => cell(lang, other)),
      );
    return scrolling(
      "Links by pair of languages",
      h("table.heat", { style: { "--columns": shown.length } }, h("thead", head), h("tbody", shown.map(row))),
    );
  }

  const map = h("div", grid(langs.slice(0, FIRST_LANGUAGES)));
  const more = button(
    langs.length > MOST_LANGUAGES ? `Show the largest ${MOST_LANGUAGES}` : `Show all ${langs.length}`,
    () => {
      fill(map, grid(langs.slice(0, MOST_LANGUAGES))).firstChild.focus();
      more.remove();
    },
  );
  const total = Object.values(terms).reduce((sum, count) => sum + count, 0);
  const figure = ([count, text]) => h("p.card", h("strong", number(count)), " ", h("span", text));
  const title = h(
    "div",
    h("h2", "Links between languages"),
    h("p.muted", "Where a cell is empty, proposals must go through a third language."),
  );
  return [
    h(
      ".figures",
      [
        [total, "terms"],
        [links, "links"],
        [langs.length, "languages"],
        [sources.length, "sources"],
      ].map(figure),
    ),
    h("section.card.stack", h("header.split", title, langs.length > FIRST_LANGUAGES && more), map),
  ];
}
