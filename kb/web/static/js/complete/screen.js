// Complete a file: drop it, confirm its columns, choose languages, and watch.

import { get, languages, post, terminologyPath } from "../api.js";
import { button, icon, load } from "../controls.js";
import { fill, h } from "../dom.js";
import { go } from "../route.js";
import { readingCard } from "./columns.js";
import { orderCard } from "./order.js";
import { followJob } from "./progress.js";

const MOST_MEGABYTES = 100;
const STEPS = ["File", "Columns and languages", "Complete", "Review and download"];

export default async function show(view, parameters, signal) {
  const steps = h("ol.steps", { "aria-label": "Steps" });
  const body = h(".stack");
  const at = (current) =>
    fill(
      steps,
      STEPS.map((text, index) =>
        h(
          `li${index < current ? ".done" : ""}`,
          { "aria-current": index === current ? "step" : null },
          h("span", text),
        ),
      ),
    );
  fill(view, h("h1", parameters.name ? ["Complete ", h("bdi", parameters.name)] : "Complete a file"), steps, body);
  const start = async (order) => go("complete", { job: (await post("/completions", order)).id });

  if (parameters.job) {
    at(2);
    await followJob(body, parameters.job, () => at(3), signal);
  } else if (parameters.name) {
    at(1);
    await load(body, "Reading the terminology…", () => storedOrder(parameters.name, start, signal));
  } else {
    at(0);
    const outcome = h("div");
    const take = (file) =>
      load(outcome, `Reading ${file.name}…`, async () => {
        const cards = await uploadedOrder(file, start);
        fill(body, cards).querySelector("h2").focus();
        at(1);
      });
    fill(body, dropZone(take), outcome, explanation());
  }
}

async function storedOrder(name, start, signal) {
  const [known, coverage] = await Promise.all([languages(), get(terminologyPath(name, "/coverage"), {}, signal)]);
  const card = orderCard(known, { onstart: (order) => start({ ...order, name }) });
  const { imported = 0, reviewed = 0, proposed = 0, missing = 0 } = coverage[0] ?? {};
  card.update({
    concepts: imported + reviewed + proposed + missing,
    terms: Object.fromEntries(coverage.map((one) => [one.tag, one.imported + one.reviewed])),
  });
  return card.element;
}

async function uploadedOrder(file, start) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} is over the limit of ${MOST_MEGABYTES} MB. Split it, or use \`yamtg complete\`.`);
  }
  const [upload, known, stored] = await Promise.all([
    post("/uploads", file, { name: file.name }),
    languages(),
    get("/terminologies"),
  ]);
  const reading = { columns: {} };
  const naming = { file: upload.name, taken: stored.map((one) => one.name) };
  const order = orderCard(known, { naming, onstart: (chosen) => start({ ...chosen, upload: upload.id, reading }) });
  return [await readingCard(upload, reading, known, order.update), order.element];
}

function dropZone(take) {
  const input = h("input", { type: "file", hidden: true, onchange: () => chosen(input.files[0]) });
  function chosen(file) {
    if (file) take(file);
    input.value = "";
  }
  const over = (isOver) => () => zone.classList.toggle("over", isOver);
  const ondrop = (event) => {
    over(false)();
    chosen(event.dataTransfer.files[0]);
  };
  const zone = h(
    ".drop",
    { ondragover: over(true), ondragleave: over(false), ondrop },
    icon("upload"),
    h("h2", "Drop your glossary here"),
    h("p.muted", `Excel, CSV, TBX or SKOS, up to ${MOST_MEGABYTES} MB`),
    button("Choose a file", () => input.click(), ".primary"),
    input,
  );
  return zone;
}

const explanation = () =>
  h(
    ".explanation",
    [
      [
        "Bring what you have",
        "A row for each concept and a column for each language is enough. Two known languages tell senses apart far better than one.",
      ],
      ["See why", "Each proposal comes with its confidence, and with the dictionaries and paths that led to it."],
      [
        "Get your file back",
        "It returns in its own format, with the terms that you accepted. Your other cells stay as they are.",
      ],
    ].map(([title, text]) => h("div", h("h3", title), h("p.muted", text))),
  );
