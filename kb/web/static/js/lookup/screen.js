// Look up: the search field, and the entry that it finds.

import { get, languages, sources } from "../api.js";
import { combobox } from "../combobox.js";
import { empty, field, icon, iconButton, load, select } from "../controls.js";
import { announce, fill, h, joined } from "../dom.js";
import { counted, languageName, number, term } from "../format.js";
import { href, note } from "../route.js";
import { sections } from "./entry.js";
import { neighbourhood } from "./picture.js";

export default async function show(view, parameters, signal) {
  const [known, origins] = await Promise.all([languages(), sources()]);
  if (!known.length) {
    const how = "Add dictionaries with `yamtg add --for en,fr,es`, run `yamtg build`, and reload this page.";
    return fill(view, h("h1.unseen", "Look up"), empty("The graph is empty", how));
  }
  const options = known.map((language) => [language.lang, language.name]);
  const chosen = parameters.text ? parameters : JSON.parse(localStorage.languages ?? "{}");
  const from = select([["", "Any language"], ...options], chosen.from, () => search());
  const to = select([["", "All languages"], ...options], chosen.to, () => search());
  const input = h("input", {
    type: "text",
    dir: "auto",
    maxlength: 1000,
    spellcheck: "false",
    placeholder: "Type a term",
    value: parameters.text ?? "",
  });
  const result = h(".result");

  function search(lang, isArriving = false) {
    const asked = { text: input.value.trim(), from: from.value, to: to.value };
    if (!isArriving) localStorage.languages = JSON.stringify({ from: from.value, to: to.value });
    if (!asked.text) return fill(result, welcome(known, origins));
    note({ ...asked, lang: asked.from ? "" : lang }, { asStep: !isArriving });
    return load(result, "Looking up…", () => entryFor(asked, asked.from || lang, origins, signal));
  }

  function swap() {
    [from.value, to.value] = [to.value, from.value];
    search();
  }

  function submit(event) {
    event.preventDefault();
    input.select();
    search();
  }

  const box = combobox(input, {
    find: (text) => get("/suggest", { text, from: from.value }, signal),
    show: (word) => [term(word.text, word.lang), h("span.muted", languageName(word.lang))],
    onchoose(word) {
      input.value = word.text;
      input.select();
      search(word.lang);
    },
  });
  box.prepend(icon("search"));
  const languagePair = h(
    ".pair",
    field("From", from),
    iconButton("swap", "Swap the languages", swap),
    field("Into", to),
  );
  fill(
    view,
    h("h1.unseen", "Look up"),
    h("form.search", { role: "search", onsubmit: submit }, field("Term", box), languagePair),
    result,
  );
  const toField = (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.select();
  };
  addEventListener("keydown", toField, { signal });
  input.select();
  input.focus();
  await search(parameters.lang, true);
}

const welcome = (known, origins) =>
  empty(
    "Look a term up",
    `The graph has ${counted(known.length, "language")} from ${counted(origins.size, "source")}. Suggestions come as you type.`,
  );

async function entryFor(asked, lang, origins, signal) {
  const entry = await get("/lookup", { text: asked.text, from: lang, to: asked.to }, signal);
  if (!entry.sections.length) return nothingFor(asked, entry, signal);
  const count = entry.sections.reduce(
    (sum, { senses }) => sum + new Set(senses.flatMap((one) => one.translations.map((its) => its.text))).size,
    0,
  );
  const summary = `${counted(count, "translation")} in ${counted(entry.sections.length, "language")}`;
  announce(`${entry.text}: ${summary}`);
  // A translation's own entry is into the language just looked up from, if only one is shown.
  const linkTo = (text, its) =>
    href(
      "lookup",
      asked.from && asked.to
        ? { text, from: its, to: its === entry.lang ? asked.to : entry.lang }
        : { text, lang: its },
    );
  return [
    h(
      "header.headword",
      h("h2", term(entry.text, entry.lang)),
      h("p.muted", `${languageName(entry.lang)} · ${summary}`),
      homographs(asked, entry),
    ),
    h(".entry", h(".stack", sections(entry, origins, linkTo)), neighbourhood(entry, asked.to, linkTo, signal)),
  ];
}

function homographs(asked, entry) {
  const link = (word) =>
    h(
      "a.chip",
      {
        href: href("lookup", { text: word.text, lang: word.lang, to: asked.to }),
        title: `${number(word.links)} links`,
      },
      languageName(word.lang),
    );
  return (
    entry.homographs.length > 0 &&
    h("p.chips", h("span.muted", "Also a word in"), entry.homographs.slice(0, 12).map(link))
  );
}

async function nothingFor(asked, entry, signal) {
  const links = (texts, lang) =>
    joined(
      texts.map((text) => h("a", { href: href("lookup", { text, lang }) }, term(text, lang))),
      ", ",
    );
  announce("No translation");
  if (entry.text && asked.to) {
    const guesses = await get("/pivots", { text: entry.text, from: entry.lang, to: asked.to }, signal);
    return empty(
      ["No source translates ", term(entry.text, entry.lang), ` into ${languageName(asked.to)}`],
      guesses.length > 0 && h("p", "Through other languages, it may be ", links(guesses, asked.to), "."),
      h("a.button", { href: href("lookup", { text: entry.text, lang: entry.lang }) }, "See every language"),
      homographs(asked, entry),
    );
  }
  const near = entry.lang ? await get("/near", { text: asked.text, from: entry.lang }, signal) : [];
  const advice = entry.lang ? "Check its spelling and its language." : "Choose its language to get near spellings.";
  return empty(
    ["No translation of ", term(asked.text, entry.lang)],
    near.length ? h("p", "Did you mean ", links(near, entry.lang), "?") : advice,
  );
}
