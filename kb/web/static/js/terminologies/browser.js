// A terminology's hierarchy or search results, beside the concept that is chosen there.

import { get, post, terminologyPath } from "../api.js";
import { conceptHead, knownTerms } from "../concept.js";
import { button, empty, field, icon, load, select, table } from "../controls.js";
import { announce, fill, h, joined } from "../dom.js";
import { counted, headTerm, languageName, number, percent, term } from "../format.js";
import { href, note } from "../route.js";

const PAGE = 100;
const PAUSE_MILLISECONDS = 150;

export function browser(terminology, parameters, onchange, signal) {
  const { name, tags, targets } = terminology;
  const ask = (rest, query) => get(terminologyPath(name, rest), query, signal);
  const [tree, detail] = [h(".tree"), h("section.card.stack.detail", { "aria-label": "Concept" })];
  let chosen = parameters.concept;

  function choose(id) {
    note({ name, concept: (chosen = id) });
    for (const one of tree.querySelectorAll("[data-concept]")) one.ariaCurrent = one.dataset.concept === id || null;
    return load(detail, "Reading…", () => conceptView(id));
  }

  function twig({ concept, text, tag, narrower }) {
    const below = h("div", { hidden: true });
    const toggle = () => {
      below.hidden = !below.hidden;
      opener.ariaExpanded = !below.hidden;
      if (!below.firstChild) load(below, "Reading…", async () => h("ul", await level(concept)));
    };
    const opener = narrower
      ? button(icon("chevron"), toggle, ".quiet.icon", { "aria-expanded": false, "aria-label": `Under ${text}` })
      : h("span");
    const attributes = { "data-concept": concept, "aria-current": concept === chosen || null };
    return h(
      "li",
      h(
        ".twig",
        opener,
        button(
          [term(text, tag), narrower > 0 && h("span.muted", number(narrower))],
          () => choose(concept),
          ".quiet",
          attributes,
        ),
      ),
      below,
    );
  }

  async function level(concept, skip = 0) {
    const twigs = await ask("/narrower", { concept, lang: language.value, skip, limit: PAGE + 1 });
    if (!chosen && twigs.length) choose(twigs[0].concept);
    const more = h(
      "li.more",
      button(
        "Show more",
        async () => {
          const items = (await level(concept, skip + PAGE)).filter(Boolean);
          more.replaceWith(...items);
          items[0].querySelector("[data-concept]").focus();
        },
        ".link",
      ),
    );
    return [...twigs.slice(0, PAGE).map(twig), twigs.length > PAGE && more];
  }

  const showTree = () =>
    load(tree, "Reading…", async () => {
      if (!search.value.trim()) return h("ul", await level());
      const twigs = await ask("/search", { text: search.value });
      announce(`${counted(twigs.length, "concept")} found`);
      return twigs.length ? h("ul", twigs.map(twig)) : h("p.hint", "No term holds that text.");
    });

  async function conceptView(id) {
    const [concept] = await ask("/concepts", { id });
    if (!concept) return empty("No such concept");
    const ids = [...new Set([...concept.broader, ...concept.related.map(([, other]) => other)])].slice(0, 50);
    const others = ids.length ? await ask("/concepts", { id: ids }) : [];
    const link = (other, content) => button(content, () => choose(other.id), ".link");
    const related = others.filter((other) => !concept.broader.includes(other.id));
    const undo = async () => {
      await post(terminologyPath(name, "/undo"), { concept: id });
      onchange();
      await choose(id);
    };
    const settled = new Set(concept.proposals.filter((one) => one.decision === "accepted").map((one) => one.tag));
    const proposals = concept.proposals.filter((one) => one.decision || !settled.has(one.tag));
    const row = (one) => [
      term(one.text, one.tag),
      languageName(one.tag),
      one.method === "reviewer" ? "typed" : percent(one.confidence),
      h(`span.state.${one.decision || "undecided"}`, one.decision || "undecided"),
    ];
    const to = proposals.find((one) => !one.decision)?.tag ?? targets[0];
    return [
      conceptHead(
        concept,
        others.filter((other) => !related.includes(other)),
        { parentLink: link },
      ),
      knownTerms(concept),
      related.length > 0 &&
        h(
          "p",
          h("span.muted", "Related: "),
          joined(
            related.map((other) => link(other, term(headTerm(other).text, headTerm(other).tag))),
            ", ",
          ),
        ),
      proposals.length > 0 &&
        table("Proposals", ["Proposal", "Language", "Confidence#", "Decision"], proposals.map(row)),
      h(
        ".actions",
        to && h("a.button", { href: href("review", { name, to, branch: id, order: "branch" }) }, "Review this branch"),
        proposals.some((one) => one.decision) && button("Undo its decisions", undo),
      ),
    ];
  }

  let timer;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(showTree, PAUSE_MILLISECONDS);
  };
  const search = h("input", { type: "search", dir: "auto", maxlength: 1000, placeholder: "A term or an id", oninput });
  const language = select(
    tags.map((tag) => [tag, languageName(tag)]),
    navigator.language.split("-")[0],
    showTree,
  );
  if (chosen) choose(chosen);
  else fill(detail, empty("Choose a concept"));
  showTree();
  return h(
    ".browser",
    h(
      "section.card.stack",
      { "aria-label": "Hierarchy" },
      h(".finder", field("Search", search), field("Shown in", language)),
      tree,
    ),
    detail,
  );
}
