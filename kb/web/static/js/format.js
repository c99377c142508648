// Numbers, languages and terms as a reader sees them.

import { h } from "./dom.js";

const names = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard", fallback: "none" });
const serverNames = new Map();

export const number = (value) => value.toLocaleString("en");
export const compact = (value) => value.toLocaleString("en", { notation: "compact" });
// Rounded down, so that what shows as 70% is taken by a threshold of 70%.
export const percent = (share) => `${Math.floor(share * 100 + 1e-6)}%`;
export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;

/** The BCP 47 tag, by which a browser picks fonts and voices: `fr` for `fra`. */
export function tagOf(lang) {
  try {
    return serverNames.get(lang)?.tag ?? (lang.length === 3 ? Intl.getCanonicalLocales(lang)[0] : lang);
  } catch {
    return "";
  }
}

/** Browsers know only a few hundred languages by name. */
export function learnNames(languages) {
  for (const language of languages) serverNames.set(language.lang, language).set(language.tag, language);
}

export function languageName(lang) {
  try {
    return serverNames.get(lang)?.name ?? names.of(lang) ?? lang;
  } catch {
    return lang;
  }
}

/** A user's text, in its own direction and its language's font. */
export function term(text, lang = "", selector = "bdi") {
  return h(selector, { lang: tagOf(lang) || null, dir: "auto" }, text);
}

export const languageCode = (lang) => lang && h("abbr.code", { title: languageName(lang) }, tagOf(lang) || lang);

/** The term by which a concept is shown: its first preferred one, if possible not in the language left aside. */
export function headTerm(concept, aside) {
  const others = concept.labels.filter((label) => label.tag !== aside);
  const preferred = others.filter((label) => label.status === "preferred");
  const readers = navigator.languages.map((tag) => tag.split("-")[0]);
  const own = preferred.find((label) => readers.includes(label.tag.split("-")[0]));
  return own ?? preferred[0] ?? others[0] ?? concept.labels[0] ?? { text: concept.id, tag: "" };
}
