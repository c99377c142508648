// The graph around a term. Its nodes are buttons, so that they take the keyboard and any script.

import { get } from "../api.js";
import { announce, fill, h, svg } from "../dom.js";
import { counted, languageCode, term } from "../format.js";
import { settle } from "./layout.js";

const FIRST_NODES = 12;
const NODES_PER_CLICK = 7;
const MOST_NODES = 80;
const MARGIN = 16;
const GOLDEN_ANGLE = 2.39996;

export function neighbourhood(entry, to, linkTo, signal) {
  const nodes = new Map();
  const links = new Map();
  const lines = svg("svg", { "aria-hidden": true });
  const canvas = h(".canvas", lines);
  const frame = h(".frame", canvas);

  function nodeFor(word, near = { x: 0, y: 0 }) {
    const key = `${word.lang} ${word.text}`;
    if (!nodes.has(key)) {
      const angle = nodes.size * GOLDEN_ANGLE;
      const node = { word, key, x: near.x + 60 * Math.cos(angle), y: near.y + 60 * Math.sin(angle) };
      const attributes = { type: "button", title: word.text, "aria-expanded": false, onclick: () => click(node) };
      node.element = h(
        `button.node${nodes.size ? "" : ".centre"}`,
        attributes,
        term(word.text, word.lang),
        languageCode(word.lang),
      );
      canvas.append(node.element);
      nodes.set(key, node);
    }
    return nodes.get(key);
  }

  async function click(node) {
    if (node.element.ariaExpanded === "true" || nodes.size >= MOST_NODES) {
      location.hash = linkTo(node.word.text, node.word.lang);
      return;
    }
    const before = nodes.size;
    await expand(node.word, NODES_PER_CLICK);
    announce(`${counted(nodes.size - before, "term")} added`);
    frame.scrollTo({ top: node.element.offsetTop - frame.clientHeight / 2, behavior: "smooth" });
  }

  async function expand({ text, lang }, limit) {
    const found = await get("/neighbourhood", { text, from: lang, to: to && `${to},${entry.lang}`, limit }, signal);
    if (!found.terms.length) return;
    const centre = nodeFor(found.terms[0]);
    centre.element.ariaExpanded = true;
    const placed = found.terms.map((word) => nodeFor(word, centre));
    for (const { start, end, score } of found.links) {
      const ends = [placed[start], placed[end]];
      const key = ends
        .map((node) => node.key)
        .sort()
        .join("\n");
      links.set(key, { ends, score, isMain: !start || links.get(key)?.isMain });
    }
    draw();
  }

  function draw() {
    const all = [...nodes.values()];
    if (!all.length || !frame.clientWidth) return;
    for (const node of all) Object.assign(node, { width: node.element.offsetWidth, height: node.element.offsetHeight });
    settle(all, [...links.values()], frame.clientWidth / 2 - MARGIN);
    const [top, bottom] = [Math.min, Math.max].map((extreme) => extreme(...all.map((node) => node.y)));
    const height = Math.max(bottom - top + 4 * MARGIN, 240);
    const place = (node) => [node.x + frame.clientWidth / 2, node.y - (top + bottom - height) / 2];
    canvas.style.height = `${height}px`;
    for (const node of all)
      Object.assign(node.element.style, { left: `${place(node)[0]}px`, top: `${place(node)[1]}px` });
    const line = ({ ends, score, isMain }) =>
      svg(`path${isMain ? ".main" : ""}`, { d: `M${ends.map(place).join("L")}`, "stroke-width": 0.6 + 1.4 * score });
    fill(lines, [...links.values()].map(line));
  }

  const resizing = new ResizeObserver(() => requestAnimationFrame(draw));
  const hint = h("p.hint", "Click a term to unfold it, and again to look it up.");
  resizing.observe(hint);
  signal.addEventListener("abort", () => resizing.disconnect());
  expand(entry, FIRST_NODES);
  return h("section.card.picture", h("h3", "Neighbourhood"), frame, hint);
}
