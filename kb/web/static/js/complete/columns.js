// How a file was read, with the means to correct it.

import { post } from "../api.js";
import { button, field, notice, scrolling, select, table } from "../controls.js";
import { fill, h, joined, newId } from "../dom.js";
import { counted, languageName, term } from "../format.js";
import { go } from "../route.js";

const ROLES = {
  term: "Terms",
  admitted: "Synonyms",
  deprecated: "Deprecated terms",
  id: "Concept id",
  definition: "Definition",
  broader: "Parent concept",
  related: "Related concepts",
  pos: "Part of speech",
  status: "Status",
  note: "Note",
  "-": "Not read",
};
const OF_TERMS = ["term", "preferred", "admitted", "deprecated"];
const LANGUAGES_SHOWN = 6;

/** Keeps `reading` as the user corrects it, and tells `onread` of each preview. */
export async function readingCard(upload, reading, known, onread) {
  const list = h(
    "datalist",
    { id: newId() },
    known.map((language) => h("option", { value: language.name })),
  );
  const [summary, content, remarks] = [h("p.muted", { role: "status" }), h(".stack"), h(".stack")];
  let turns = 0;

  async function read() {
    const turn = ++turns;
    onread(null);
    const preview = await post(`/uploads/${upload.id}/preview`, reading);
    if (turn !== turns) return;
    const focused = document.activeElement?.dataset.control;
    const named = Object.keys(preview.terms).map(languageName);
    fill(
      summary,
      h("bdi", upload.name),
      !preview.problem &&
        ` · ${counted(preview.concepts, "concept")} · ${named.length > LANGUAGES_SHOWN ? counted(named.length, "language") : named.join(", ")}`,
    );
    fill(
      content,
      preview.sheet ? sheetView(preview.sheet, reading, list, reread) : sampleView(preview, reading, list, reread),
    );
    fill(
      remarks,
      preview.problem && notice("warning", problemOf(preview)),
      preview.warnings.map((text) => notice("warning", text)),
    );
    if (focused) content.querySelector(`[data-control="${focused}"]`)?.focus();
    onread(preview.problem ? null : preview);
  }
  const reread = () => read().catch((error) => fill(remarks, notice("error", error.message)));

  await read();
  const title = h("div", h("h2", { tabindex: -1 }, "Check how the file was read"), summary);
  return h(
    "section.card.stack",
    h(
      "header.split",
      title,
      button("Another file", () => go("complete")),
    ),
    content,
    remarks,
    list,
  );
}

function problemOf({ sheet, problem }) {
  const ofTerms = sheet?.columns.filter((column) => OF_TERMS.includes(column.role));
  if (ofTerms?.length === 0)
    return "The headings do not name any language. Above each column of terms, choose Terms and type its language.";
  return ofTerms?.some((column) => !column.tag && !column.language_per_row)
    ? "A column of terms does not say its language. Type it above that column."
    : problem;
}

function sheetView(sheet, reading, list, reread) {
  const change = (changes) => {
    Object.assign(reading, changes, { columns: {} });
    reread();
  };
  const sheets = [
    ...(reading.sheet || sheet.read.length > 1 ? [["", "Every glossary in it"]] : []),
    ...sheet.sheets.map((name) => [name, name]),
  ];
  const which = select(
    sheets,
    reading.sheet ?? (sheet.read.length > 1 ? "" : sheet.read[0]),
    (name) => change({ sheet: name || null, header: null }),
    { "data-control": "sheet" },
  );
  const rows = Array.from({ length: Math.max(10, sheet.header) }, (_, index) => [`${index + 1}`, `Row ${index + 1}`]);
  const header = select([["0", "None"], ...rows], `${sheet.header}`, (row) => change({ header: Number(row) }), {
    "data-control": "header",
  });
  const samples = (sheet.columns[0]?.samples ?? []).map((_, row) =>
    h(
      "tr",
      sheet.columns.map((column) =>
        h(`td${column.role === "-" ? ".muted" : ""}`, term(column.samples[row], column.tag)),
      ),
    ),
  );
  const heads = sheet.columns.map((column) => columnHead(column, reading, list, reread));
  return [
    scrolling("Columns", h("table.columns", h("thead", h("tr", heads)), h("tbody", samples))),
    h(".actions", sheet.sheets.length > 1 && field("Sheet", which), field("Headings", header)),
  ];
}

function columnHead(column, reading, list, reread) {
  const title = column.heading || `Column ${column.letter}`;
  const language = languageField(column.tag, list, `Language of ${title}`, tell);
  const roles = Object.entries({
    ...ROLES,
    [column.role]: ROLES[column.role] ?? column.role[0].toUpperCase() + column.role.slice(1),
  });
  const role = select(roles, column.role, tell, {
    "aria-label": `${title} holds`,
    "data-control": `role-${column.number}`,
  });
  language.dataset.control = `language-${column.number}`;
  language.hidden = !OF_TERMS.includes(column.role) || column.language_per_row;
  function tell() {
    const named = [...OF_TERMS, "definition"].includes(role.value) && language.value.trim();
    reading.columns[column.number] = named ? `${role.value}:${named}` : role.value;
    reread();
  }
  return h("th", { scope: "col" }, h(".stack", h("bdi", title), role, language));
}

function languageField(tag, list, label, onchange) {
  const value = tag.length === 2 ? languageName(tag) : tag;
  return h("input", {
    type: "text",
    list: list.id,
    value,
    required: true,
    placeholder: "Language",
    "aria-label": label,
    onchange,
  });
}

function sampleView(preview, reading, list, reread) {
  const language = languageField(reading.langs?.[0] ?? "", list, null, () => {
    reading.langs = [language.value];
    reread();
  });
  const tags = Object.keys(preview.terms).slice(0, LANGUAGES_SHOWN);
  const cell = (concept, tag) =>
    joined(
      concept.labels.filter((label) => label.tag === tag).map((label) => term(label.text, tag)),
      " · ",
    );
  return [
    !preview.problem &&
      table(
        "The first concepts",
        tags.map(languageName),
        preview.sample.map((concept) => tags.map((tag) => cell(concept, tag))),
      ),
    (preview.problem || reading.langs) && field("Language of the terms that name none", language),
  ];
}
