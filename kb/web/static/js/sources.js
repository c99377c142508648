// Where a link comes from, and under which licence.

import { h } from "./dom.js";

/** `known` is the map that `api.sources` gives. */
export const licenceOf = (name, known) => known.get(name)?.license ?? "unknown";

export function sourceName(name, known) {
  const url = known.get(name)?.url ?? "";
  // The address is from the source's own header, and could be a script.
  return /^https?:\/\//i.test(url) ? h("a", { href: url, target: "_blank", rel: "noreferrer" }, name) : h("bdi", name);
}

/** The sources under each licence, on one line. */
export function credits(names, known) {
  const byLicence = Map.groupBy(new Set(names), (name) => licenceOf(name, known));
  return h(
    "ul.credits",
    [...byLicence].map(([licence, its]) =>
      h("li", h("bdi", its.join(", ")), " ", h("span.licence", licence === "unknown" ? "licence unknown" : licence)),
    ),
  );
}
