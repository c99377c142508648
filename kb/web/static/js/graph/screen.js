// Graph: its languages, its sources, what the filter dropped, and a Cypher box.

import { languages, overview, sources } from "../api.js";
import { empty, load, tabs } from "../controls.js";
import { fill, h } from "../dom.js";
import { href } from "../route.js";
import { cypherBox } from "./cypher.js";
import { heatMap } from "./heatmap.js";
import { droppedView, sourcesView } from "./sources.js";

const PARTS = { languages: "Languages", sources: "Sources", dropped: "Dropped links", cypher: "Cypher" };

export default async function show(view, parameters, signal) {
  const part = Object.hasOwn(PARTS, parameters.part) ? parameters.part : "languages";
  const body = h(".stack");
  const links = Object.entries(PARTS).map(([key, text]) => [key, text, href("graph", { part: key })]);
  fill(view, h("h1", "Graph"), tabs("Parts", links, part), body);
  await load(body, "Counting the graph…", async () => {
    if (part === "cypher") return cypherBox(signal);
    const [figures, origins] = await Promise.all([overview(), sources(), languages()]);
    if (!figures.links)
      return empty(
        "The graph is empty",
        "Add dictionaries with `yamtg add --for en,fr,es`, run `yamtg build`, and reload this page.",
      );
    if (part === "languages") return heatMap(figures);
    return part === "sources" ? sourcesView(figures, origins) : droppedView(figures, parameters, signal);
  });
}
