// A corpus's extracted candidates, to accept into a terminology.

import { get, post } from "../api.js";
import { button, checkbox, field, load, meter, notice, select, table } from "../controls.js";
import { h } from "../dom.js";
import { counted, languageName, number, term } from "../format.js";
import { href } from "../route.js";

const PAGE = 50;

export function candidates(corpus, terminologies, signal) {
  const names = terminologies.map((one) => one.name);
  const ticked = new Set();
  const [list, outcome] = [h(".stack"), h("div", { role: "status" })];
  const target = () => into.value || fresh.value.trim();
  let offset = 0;

  const showPage = (from) =>
    load(list, "Reading…", async () => {
      offset = from;
      const lacking = names.includes(target()) ? target() : null;
      const page = await get(
        "/candidates",
        { corpus: corpus.name, lang: corpus.lang, containing: search.value, lacking, offset, limit: PAGE + 1 },
        signal,
      );
      if (!page.length) return h("p.hint", lacking ? "No candidate that the terminology lacks." : "No candidate.");
      const shown = page.slice(0, PAGE);
      const boxes = shown.map((one) =>
        checkbox(term(one.text, one.lang), {
          checked: ticked.has(one.text),
          onchange: (event) => tick(one.text, event.target.checked),
        }),
      );
      const tickAll = (event) =>
        shown.forEach((one, index) => tick(one.text, (boxes[index].control.checked = event.target.checked)));
      const row = (one, index) => [
        boxes[index],
        h("span.score", meter(Math.min(1, one.score)), one.score.toFixed(2)),
        number(one.frequency),
        term(one.details.sentence ?? "", one.lang, "p.muted"),
      ];
      const turn = (text, to, isPossible) => button(text, () => showPage(to), "", { disabled: !isPossible });
      return [
        table(
          "Candidates",
          [
            checkbox("Candidate", { onchange: tickAll, "aria-label": "Candidate: tick all on this page" }),
            "Score",
            "Uses#",
            "In context",
          ],
          shown.map(row),
        ),
        (offset > 0 || page.length > PAGE) &&
          h(
            ".actions.end",
            turn("Previous", offset - PAGE, offset > 0),
            turn("Next", offset + PAGE, page.length > PAGE),
          ),
      ];
    });

  function tick(text, isTicked) {
    ticked[isTicked ? "add" : "delete"](text);
    showCount();
  }

  const showCount = () =>
    Object.assign(submit, {
      disabled: !ticked.size,
      textContent: ticked.size ? `Accept ${number(ticked.size)}` : "Accept",
    });

  function onsubmit(event) {
    event.preventDefault();
    load(outcome, "Accepting…", async () => {
      const {
        terminology: name,
        added,
        known,
      } = await post("/candidates/accept", {
        corpus: corpus.name,
        lang: corpus.lang,
        terms: [...ticked],
        into: target(),
      });
      names.push(name);
      ticked.clear();
      showCount();
      showPage(0);
      const links = h(
        ".actions",
        h("a", { href: href("terminologies", { name }) }, "Open it"),
        h("a", { href: href("complete", { name }) }, "Complete it in another language"),
      );
      return notice(
        "good",
        `${counted(added.length, "concept")} added to ${name}.${known.length ? ` It had ${number(known.length)} already.` : ""}`,
        links,
      );
    });
  }

  const search = h("input", {
    type: "search",
    dir: "auto",
    oninput: () => showPage(0),
    onkeydown: (event) => event.key === "Enter" && event.preventDefault(),
  });
  const fresh = h("input", { type: "text", dir: "auto", value: corpus.name.replaceAll(".", " "), maxlength: 200 });
  const naming = field("Its name", fresh);
  const into = select(
    [["", "A new terminology"], ...names.map((name) => [name, name])],
    names.includes(corpus.name) ? corpus.name : "",
    (name) => {
      naming.hidden = Boolean(name);
      showPage(0);
    },
  );
  naming.hidden = Boolean(into.value);
  const submit = h("button.primary", { type: "submit" });
  showCount();
  showPage(0);
  return [
    h(
      "header",
      h("h1", h("bdi", corpus.name)),
      h(
        "p.muted",
        `${counted(corpus.candidates, "candidate")} in ${languageName(corpus.lang)}. Tick those that are terms.`,
      ),
    ),
    h(
      "section.card.stack.candidates",
      h("form.split", { onsubmit }, field("Search", search), h(".actions", field("Accept into", into), naming, submit)),
      outcome,
      list,
    ),
  ];
}
