// Terminologies: each one's coverage, hierarchy and concepts, and the corpora whose candidates feed them.

import { get, languages, remove, terminologyPath } from "../api.js";
import { button, empty, load, openDialog } from "../controls.js";
import { fill, h } from "../dom.js";
import { downloadButton } from "../download.js";
import { counted, languageName, number, percent } from "../format.js";
import { go, href } from "../route.js";
import { legend, shares } from "../shares.js";
import { browser } from "./browser.js";
import { candidates } from "./candidates.js";

const KINDS = { imported: "From the file", reviewed: "From review", proposed: "Proposed", missing: "Missing" };

export default async function show(view, parameters, signal) {
  const [all, corpora] = await Promise.all([
    get("/terminologies", {}, signal),
    get("/corpora", {}, signal),
    languages(),
  ]);
  if (!all.length && !corpora.length) {
    const how = "Upload a glossary, or find terms in documents with `yamtg extract FOLDER --lang en --into CORPUS`.";
    return fill(
      view,
      h("h1.unseen", "Terminologies"),
      empty("No terminology yet", how, h("a.button.primary", { href: href("complete") }, "Complete a file")),
    );
  }
  const asked = corpora.find((one) => one.name === parameters.corpus && (parameters.lang ?? one.lang) === one.lang);
  const terminology = asked ? null : (all.find((one) => one.name === parameters.name) ?? all[0]);
  const corpus = terminology ? null : (asked ?? corpora[0]);
  const link = (isCurrent, target, name, remark) =>
    h(
      "li",
      h(
        "a",
        { href: href("terminologies", target), "aria-current": isCurrent ? "page" : null },
        h("bdi", name),
        h("span.muted", remark),
      ),
    );
  const shelf = h(
    "nav.shelf",
    { "aria-label": "Terminologies and corpora" },
    all.length > 0 && [
      h("p.caption", "Terminologies"),
      h(
        "ul",
        all.map((one) => link(one === terminology, { name: one.name }, one.name, number(one.concepts))),
      ),
    ],
    h("p.caption", "Extracted candidates"),
    h(
      "ul",
      corpora.map((one) =>
        link(one === corpus, { corpus: one.name, lang: one.lang }, one.name, languageName(one.lang)),
      ),
    ),
    !corpora.length && h("p.hint", "None yet. ", h("code", "yamtg extract --into"), " stores them."),
  );
  fill(
    view,
    shelf,
    h(".stack", corpus ? candidates(corpus, all, signal) : terminologyView(terminology, parameters, signal)),
  );
}

function terminologyView(terminology, parameters, signal) {
  const { name } = terminology;
  const chart = h("div");
  const showCoverage = () =>
    load(chart, "Counting…", async () =>
      coverageChart(name, await get(terminologyPath(name, "/coverage"), {}, signal)),
    );
  showCoverage();
  const title = h(
    "div",
    h("h1", h("bdi", name)),
    h("p.muted", `${counted(terminology.concepts, "concept")} in ${counted(terminology.tags.length, "language")}`),
  );
  const actions = h(
    ".actions",
    h("a.button", { href: href("complete", { name }) }, "Complete a language"),
    downloadButton(terminology),
    button("Delete", () => confirmDeletion(name), ".quiet"),
  );
  return [
    h("header.split", title, actions),
    h("section.card.stack", h("h2", "Coverage"), chart),
    browser(terminology, parameters, showCoverage, signal),
  ];
}

function coverageChart(name, coverage) {
  const row = (one) => {
    const [having, lacking] = [one.imported + one.reviewed, one.proposed + one.missing];
    const review = h(
      "a",
      {
        href: href("review", { name, to: one.tag }),
        "aria-label": `Review ${number(lacking)} in ${languageName(one.tag)}`,
      },
      `Review ${number(lacking)}`,
    );
    const bar = shares(Object.fromEntries(Object.entries(KINDS).map(([kind, label]) => [kind, [label, one[kind]]])));
    const share = having / (having + lacking || 1);
    return h(
      "li",
      h("span", languageName(one.tag)),
      bar,
      h("span.number", percent(share)),
      h("span.number", lacking > 0 && review),
    );
  };
  return [h("ul.coverage", coverage.map(row)), legend(Object.entries(KINDS))];
}

function confirmDeletion(name) {
  openDialog(
    ["Delete ", h("bdi", name), "?"],
    h("p", "Its concepts, proposals and decisions go for good. Download it first if you may need it."),
    {
      confirm: "Delete",
      kind: ".danger",
      async onconfirm() {
        await remove(terminologyPath(name), { yes: true });
        go("terminologies");
      },
    },
  );
}
