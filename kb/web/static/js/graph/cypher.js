// The read-only Cypher box, with the cookbook's recipes.

import { get, post } from "../api.js";
import { field, load, notice, select, table } from "../controls.js";
import { h } from "../dom.js";
import { counted } from "../format.js";

const LONGEST_CELL = 2000;

export async function cypherBox(signal) {
  const recipes = await get("/recipes", {}, signal);
  const code = (rows, value) => h("textarea", { rows, value, spellcheck: "false", autocapitalize: "off", dir: "ltr" });
  const [query, parameters] = [code(8, sessionStorage.cypher ?? ""), code(8, sessionStorage.parameters ?? "{}")];
  const [about, result] = [h("p.muted"), h("section.card.stack", { "aria-label": "Result" })];

  function take(name) {
    const recipe = recipes.find((one) => one.name === name);
    about.textContent = recipe?.description ?? "";
    if (recipe) [query.value, parameters.value] = [recipe.cypher, JSON.stringify(recipe.parameters, null, 2)];
  }

  function run(event) {
    event.preventDefault();
    Object.assign(sessionStorage, { cypher: query.value, parameters: parameters.value });
    load(result, "Running…", async () =>
      resultView(await post("/query", { cypher: query.value, parameters: parsed(parameters.value) })),
    );
  }

  const title = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const first = query.value ? "" : "translations";
  const recipe = select([["", "Your own query"], ...recipes.map((one) => [one.name, title(one.name)])], first, take);
  take(first);
  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(event);
  const limits = h("p.hint", "Reads the graph only, for up to 10 seconds and 1,000 rows. Ctrl+Enter runs it.");
  return [
    h(
      "form.card.stack",
      { onsubmit: run, onkeydown },
      h(".actions.recipe", field("Recipe", recipe), about),
      h(".editors", field("Cypher", query), field("Parameters, as JSON", parameters)),
      h(".split.level", limits, h("button.primary", { type: "submit" }, "Run")),
    ),
    result,
  ];
}

function parsed(text) {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw new Error(`The parameters are not JSON: ${error.message}`);
  }
}

function resultView({ columns, rows, truncated, hints }) {
  const written = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const shown = (value) =>
    Array.isArray(value) && value.every((one) => typeof one === "string") ? value.join(", ") : written(value);
  const cut = (text) => (text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text);
  return [
    h(
      "h2",
      { "aria-live": "polite" },
      truncated ? `The first ${counted(rows.length, "row")}` : counted(rows.length, "row"),
    ),
    hints.map((hint) => notice("info", hint)),
    rows.length > 0 &&
      table(
        "Rows",
        columns.map((name) => h("bdi", name)),
        rows.map((row) => row.map((value) => h("bdi", cut(shown(value))))),
      ),
  ];
}
