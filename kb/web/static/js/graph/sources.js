// The sources, and what the filter dropped of each.

import { get } from "../api.js";
import { empty, field, load, select, table } from "../controls.js";
import { fill, h } from "../dom.js";
import { counted, languageCode, number, term } from "../format.js";
import { href, note } from "../route.js";
import { licenceOf, sourceName } from "../sources.js";

const EXAMPLES = 100;
const RULES = {
  markup: "A term holds tags, wiki markup or other debris",
  script: "A term has letters foreign to its language",
  definition: "One side is a definition, and not a term",
  "weak-in-corpus": "A corpus aligns the pair only weakly",
};
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

export function sourcesView({ sources }, origins) {
  const list = h("div");
  const row = ({ name, links, dropped }) => {
    const count = sum(Object.values(dropped));
    const gone = count ? h("a", { href: href("graph", { part: "dropped", source: name }) }, number(count)) : "0";
    return [sourceName(name, origins), licenceOf(name, origins), origins.get(name)?.version, number(links), gone];
  };
  function showRows() {
    const matches = ({ name }) =>
      `${name} ${licenceOf(name, origins)}`.toLowerCase().includes(search.value.trim().toLowerCase());
    const shown = sources.filter(matches).sort((one, other) => other.links - one.links);
    fill(list, table("Sources", ["Source", "Licence", "Version", "Links#", "Dropped#"], shown.map(row)));
  }
  const search = h("input", { type: "search", placeholder: "A name or a licence", oninput: showRows });
  showRows();
  return h(
    "section.card.stack",
    h("header.split", h("h2", counted(sources.length, "source")), field("Search", search)),
    list,
  );
}

export function droppedView({ sources }, parameters, signal) {
  const byRule = Map.groupBy(
    sources.flatMap((source) => Object.entries(source.dropped)),
    ([name]) => name,
  );
  if (!byRule.size)
    return h(".card", empty("Nothing was dropped", "The last build that this knowledge base made kept every link."));
  const rules = [...byRule].map(([name, counts]) => [name, RULES[name], number(sum(counts.map(([, count]) => count)))]);
  const list = h("div");
  const end = (text, lang) => [languageCode(lang), " ", term(text, lang)];
  const showLinks = () =>
    load(list, "Reading…", async () => {
      const asked = { source: source.value, rule: rule.value };
      note({ part: "dropped", ...asked });
      const links = await get("/dropped", { ...asked, limit: EXAMPLES }, signal);
      const rows = links.map((one) => [
        end(one.text1, one.lang1),
        end(one.text2, one.lang2),
        h("span.unbroken", one.rule),
        h("span.unbroken", one.source),
      ]);
      return [
        table("Dropped links", ["From", "To", "Rule", "Source"], rows),
        h(
          "p.hint",
          links.length === EXAMPLES
            ? [`The first ${EXAMPLES}. `, h("code", "yamtg dropped"), " lists them all."]
            : counted(links.length, "link"),
        ),
      ];
    });
  const choice = (names, value) => select([["", "Any"], ...names.map((name) => [name, name])], value, showLinks);
  const source = choice(
    sources.filter((one) => Object.keys(one.dropped).length).map((one) => one.name),
    parameters.source,
  );
  const rule = choice([...byRule.keys()], parameters.rule);
  showLinks();
  return [
    h(
      "section.card.stack",
      h("h2", "What the filter dropped"),
      table("Rules", ["Rule", "Drops a link if", "Links#"], rules),
    ),
    h(
      "section.card.stack",
      h("header.split", h("h2", "The links"), h(".actions", field("Rule", rule), field("Source", source))),
      list,
    ),
  ];
}
