// Which languages to complete, and how.

import { get } from "../api.js";
import { button, checkbox, field, notice, select } from "../controls.js";
import { fill, h, newId } from "../dom.js";
import { counted, languageName } from "../format.js";
import { advice } from "./advice.js";

const METHODS = [
  ["ranker", "Ranker (recommended)"],
  ["back-translation", "Back-translation"],
  ["clustering", "Clustering"],
];
const CONFIDENCES = [0, 0.1, 0.3, 0.5, 0.7].map((least) => [`${least}`, least ? `${least * 100}%` : "None"]);

/** `update` takes the counts of concepts and of terms by tag, or null while those are not known. */
export function orderCard(known, { naming, onstart }) {
  const wanted = new Map(); // from a tag to whether it is ticked
  const readiness = new Map();
  let counts = null;
  let isTouched = false;
  const [choices, warnings, failure] = [h(".choices"), h(".stack", { role: "status" }), h("div")];
  const start = h("button.primary", { type: "submit" }, "Complete");
  const targets = () => [...wanted].filter(([, isTicked]) => isTicked).map(([tag]) => tag);
  const lacking = (tag) => counts.concepts - (counts.terms[tag] ?? 0);

  function update(preview) {
    counts = preview;
    if (counts && !isTouched) {
      const gaps = Object.keys(counts.terms)
        .filter(lacking)
        .sort((one, other) => lacking(other) - lacking(one));
      wanted.clear();
      gaps.forEach((tag, index) => wanted.set(tag, !index && 2 * lacking(tag) > counts.concepts));
    }
    start.disabled = !counts;
    if (counts) showChoices();
  }

  function showChoices() {
    const choice = ([tag, checked]) =>
      checkbox([h("strong", languageName(tag)), " ", h("span.muted", `${counted(lacking(tag), "concept")} to fill`)], {
        checked,
        onchange(event) {
          isTouched = true;
          wanted.set(tag, event.target.checked);
          showAdvice();
        },
      });
    fill(choices, [...wanted].map(choice));
    showAdvice();
  }

  async function showAdvice() {
    const from = Object.keys(counts?.terms ?? {})
      .filter((tag) => counts.terms[tag])
      .slice(0, 20)
      .join(",");
    // A source may have been added since.
    for (const to of targets()) if (!readiness.get(to)?.terms) readiness.set(to, await get("/readiness", { to, from }));
    fill(
      warnings,
      targets().map((to) => readiness.has(to) && advice(to, readiness.get(to))),
    );
  }

  const list = h(
    "datalist",
    { id: newId() },
    known.map((language) => h("option", { value: language.name })),
  );
  const other = h("input", {
    type: "text",
    list: list.id,
    placeholder: "Spanish, pt-BR, zh-Hant…",
    onkeydown,
    oninput,
  });
  function onkeydown(event) {
    if (event.key !== "Enter" || !other.value.trim()) return;
    event.preventDefault();
    attempt(addLanguage);
  }
  // A choice from the list, unlike typing, has no type of input or one of its own.
  function oninput(event) {
    if (!event.inputType || event.inputType === "insertReplacementText") attempt(addLanguage);
  }
  async function addLanguage() {
    if (!other.value.trim()) return;
    wanted.set((await get("/language", { text: other.value })).tag, true);
    isTouched = true;
    other.value = "";
    if (counts) showChoices();
  }

  async function attempt(work) {
    fill(failure);
    await work().catch((error) => fill(failure, notice("error", error.message)));
  }

  const name = naming && nameFields(naming);
  const [method, confidence] = [select(METHODS), select(CONFIDENCES, "0.3")];
  const top = select(
    [1, 3, 5, 9].map((count) => [`${count}`, `${count}`]),
    "3",
  );
  const commercial = checkbox("Use only sources whose licence allows commercial use");
  function onsubmit(event) {
    event.preventDefault();
    attempt(async () => {
      await addLanguage();
      if (!targets().length) throw new Error("Choose a language to complete.");
      await showAdvice();
      const absent = targets().find((tag) => readiness.get(tag)?.terms === 0);
      if (absent) throw new Error(`Add a source of ${languageName(absent)} first, or untick it.`);
      const settings = { method: method.value, top: Number(top.value), min_confidence: Number(confidence.value) };
      await onstart({ to: targets(), ...settings, commercial: commercial.control.checked, ...name?.values() });
    });
  }

  const options = h(
    ".actions",
    field("Method", method),
    field("Proposals for a concept", top),
    field("Least confidence", confidence),
  );
  const element = h(
    "form.card.stack",
    { onsubmit },
    h("h2", "Choose the languages to fill in"),
    choices,
    h(
      ".actions",
      field("Add a language", other),
      button("Add", () => attempt(addLanguage)),
      list,
    ),
    warnings,
    h("details", h("summary", "Options"), h(".stack", options, commercial)),
    failure,
    h(".actions.closing", name?.elements, start),
  );
  return { element, update };
}

function nameFields({ file, taken }) {
  const stem =
    file
      .replace(/(\.\w{1,6})?(\.(gz|bz2|xz))?$/i, "")
      .replaceAll(".", " ")
      .trim() || "glossary";
  let free = stem;
  for (let number = 2; taken.includes(free); number++) free = `${stem} ${number}`;
  const update = checkbox("Update that terminology, and keep its decisions");
  const oninput = () => (update.hidden = !taken.includes(input.value.trim()));
  const input = h("input", { type: "text", dir: "auto", required: true, maxlength: 200, value: free, oninput });
  oninput();
  return {
    elements: [field("Keep it under the name", input), update],
    values: () => ({ name: input.value.trim(), update: !update.hidden && update.control.checked }),
  };
}
