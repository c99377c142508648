// Why a term is proposed: in words, and as a picture of the paths to it.

import { h, joined, svg } from "../dom.js";
import { counted, languageCode, languageName, term } from "../format.js";
import { credits } from "../sources.js";

const PATHS_SHOWN = 6;
const isText = (value) => typeof value === "string" && value !== "";
const isTerm = (value) => isText(value?.text);
const listOf = (value) => (Array.isArray(value) ? value : []);
const langOf = (value) => (isText(value.lang) ? value.lang : "");
const partsOf = (path) => listOf(path.parts).filter((part) => isTerm(part) && isText(part.as));
const pathsOf = (evidence) => listOf(evidence.support).filter(isTerm);
const kindOf = (path) =>
  partsOf(path).length ? "parts" : isTerm(path.via) ? "via" : isText(path.how) ? "how" : "direct";
const and = (items) => new Intl.ListFormat("en").format(items);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** One line, for a proposal that is not highlighted. */
export function gist({ evidence, method }) {
  const kinds = Map.groupBy(pathsOf(evidence), kindOf);
  const languagesOf = (terms) => {
    const names = [...new Set(terms.map(langOf).filter(Boolean).map(languageName))];
    return names.length > 3 ? counted(names.length, "language") : and(names);
  };
  if (kinds.has("direct")) return `Directly from ${languagesOf(kinds.get("direct")) || "a known term"}`;
  if (kinds.has("via"))
    return `Reached through ${languagesOf(kinds.get("via").map((path) => path.via)) || "another term"}`;
  if (kinds.has("parts")) return "Put together from its parts";
  if (kinds.has("how")) return capital(kinds.get("how")[0].how.replace(/^\((.*)\)$/, "$1"));
  return isText(evidence.reason) ? evidence.reason : `Proposed by ${method || "an unknown method"}`;
}

export function evidenceView(proposal, origins) {
  const { evidence, method } = proposal;
  const paths = pathsOf(evidence);
  const shown = paths.slice(0, PATHS_SHOWN);
  const names = [evidence, ...paths].flatMap((one) => listOf(one.sources)).filter(isText);
  const rest = paths.length > shown.length && h("li.muted", `and ${counted(paths.length - shown.length, "more path")}`);
  const words = h(
    ".in-words",
    h(
      "ul.sentences",
      shown.map((path) => h("li", sentence(path, proposal))),
      rest,
      isText(evidence.reason) && h("li", h("bdi", evidence.reason)),
    ),
    otherFacts(evidence),
  );
  const footer = h(
    ".origin",
    method !== "ranker" && h("p", `Method: ${method || "unknown"}`),
    names.length > 0 && credits(names, origins),
  );
  return h(".evidence", words, shown.length > 0 && picture(shown, proposal), footer);
}

function sentence(path, proposal) {
  const named = (one) => [langOf(one) && `${languageName(langOf(one))} `, term(one.text, langOf(one), "bdi.said")];
  const part = (one) => [
    term(one.text, langOf(path), "bdi.said"),
    " as ",
    term(one.as, proposal.tag, "bdi.said"),
    isText(one.how) && ` (${one.how})`,
  ];
  const how = isText(path.how) && `${path.how.startsWith("(") ? "" : ","} ${path.how}`;
  switch (kindOf(path)) {
    case "parts":
      return [named(path), ", with ", joined(partsOf(path).map(part), " and "), how, "."];
    case "via":
      return [named(path), " leads to it through ", named(path.via), how, "."];
    case "how":
      return [named(path), how, "."];
    default:
      return [named(path), " translates to it."];
  }
}

/** What a method says in a form of its own. */
function otherFacts(evidence) {
  const known = ["score", "sources", "support", ...(isText(evidence.reason) ? ["reason"] : [])];
  const strange = [evidence.support ?? []].flat().filter((one) => !isTerm(one));
  const facts = [...Object.entries(evidence).filter(([name]) => !known.includes(name)), ["support", strange]];
  const rows = facts.map(([name, value]) => [name, spelledOut(value)]).filter(([, text]) => text);
  return (
    rows.length > 0 &&
    h(
      "dl.facts",
      rows.map(([name, text]) => h("div", h("dt", capital(name.replaceAll("_", " "))), h("dd", { dir: "auto" }, text))),
    )
  );
}

function spelledOut(value) {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return `${Number(value.toFixed(3))}`;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(spelledOut).filter(Boolean).join("; ");
  if (typeof value === "string") return value;
  return Object.entries(value)
    .map(([name, one]) => `${name} ${spelledOut(one)}`)
    .join(", ");
}

function picture(paths, proposal) {
  const node = (text, lang, kind = "") =>
    h(`span.stop${kind}`, { title: text }, term(text, lang), !kind && languageCode(lang));
  const middle = (path) =>
    ({
      parts: () => partsOf(path).map((part) => node(part.as, proposal.tag, ".part")),
      via: () => node(path.via.text, langOf(path.via)),
      how: () => h("span.how", path.how),
    })[kindOf(path)]?.();
  const rows = paths.map((path) =>
    h(`.path.${kindOf(path)}`, node(path.text, langOf(path)), h("span.way", middle(path))),
  );
  const curve = (path, index) => {
    const [from, to] = [index + 0.5, paths.length / 2];
    return svg(`path.${kindOf(path)}`, { d: `M0 ${from}C.6 ${from} .4 ${to} 1 ${to}` });
  };
  const fan = svg("svg", { viewBox: `0 0 1 ${paths.length}`, preserveAspectRatio: "none" }, paths.map(curve));
  // It says what the sentences say, so a screen reader passes over it.
  return h(
    ".paths",
    { "aria-hidden": true, style: { "--rows": paths.length } },
    h(".rows", rows),
    fan,
    node(proposal.text, proposal.tag, ".goal"),
  );
}
