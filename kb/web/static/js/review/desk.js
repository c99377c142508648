// The concept on show, with its proposals and a field for the reviewer's own term.

import { get } from "../api.js";
import { combobox } from "../combobox.js";
import { conceptHead, knownTerms } from "../concept.js";
import { button, field, icon, iconButton, meter } from "../controls.js";
import { announce, fill, h, joined } from "../dom.js";
import { counted, headTerm, languageName, percent, tagOf, term } from "../format.js";
import { evidenceView, gist } from "./evidence.js";

export class Desk {
  #place = 0;
  #marked = [];
  #edited = null;

  /** `decide(verdict)` stores a decision; `showBranch(id)` narrows the queue. */
  constructor(item, origins, { decide, showBranch }) {
    Object.assign(this, { item, origins, decide });
    const { concept, parents, tag, proposals } = item;
    const parentLink = (parent, content) =>
      button(content, () => showBranch(parent.id), ".link", { title: "Review only this branch" });
    const rejected = concept.rejected.filter((label) => label.tag === tag);
    this.list = h("ol.proposals", { "aria-label": "Proposals" });
    this.element = h(
      "article.card.desk",
      { tabindex: -1, "aria-label": this.#summary() },
      h(".about", conceptHead(concept, parents, { aside: tag, parentLink }), h("div", knownTerms(concept))),
      h("h3.caption", proposals.length ? `Proposals in ${languageName(tag)}` : `No proposal in ${languageName(tag)}`),
      this.list,
      rejected.length > 0 &&
        h(
          "p.rejected",
          "Rejected: ",
          joined(
            rejected.map((label) => h("s", term(label.text, tag))),
            ", ",
          ),
        ),
      this.#ownTerm(),
    );
    this.#draw();
  }

  get #highlighted() {
    return this.item.proposals[this.#place];
  }

  accept(proposal) {
    const texts = proposal
      ? [proposal.text]
      : this.#marked.length
        ? this.#marked
        : this.#highlighted && [this.#highlighted.text];
    return texts ? this.decide({ accept: texts }) : this.type();
  }

  reject(proposals = [this.#highlighted]) {
    return proposals[0] && this.decide({ reject: proposals.map((proposal) => proposal.text) });
  }

  move(step) {
    if (!this.item.proposals[this.#place + step]) return;
    this.#place += step;
    this.#draw();
    this.list.children[this.#place].scrollIntoView({ block: "nearest" });
    announce(`${this.#said(this.#highlighted)}. ${gist(this.#highlighted)}`);
  }

  mark() {
    const text = this.#highlighted?.text;
    if (!text) return;
    this.#marked = this.#marked.includes(text) ? this.#marked.filter((one) => one !== text) : [...this.#marked, text];
    this.#draw();
    announce(`Marked: ${this.#marked.join(", ") || "none"}`);
  }

  edit(proposal = this.#highlighted) {
    this.type(proposal);
  }

  type(edited = null) {
    this.#edited = edited;
    if (edited) this.input.value = edited.text;
    fill(this.input.labels[0], edited ? ["In place of ", term(edited.text, edited.tag)] : "Your own term");
    this.input.focus();
  }

  /** Leaves the field, and gives up an edit. */
  focus() {
    if (this.#edited) {
      this.input.value = "";
      this.type();
    }
    this.element.focus({ preventScroll: true });
  }

  #draw() {
    const hadFocus = this.list.contains(document.activeElement);
    fill(
      this.list,
      this.item.proposals.map((proposal, place) => this.#row(proposal, place)),
    );
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  #row(proposal, place) {
    const { text, tag, confidence } = proposal;
    const [isHighlighted, isMarked] = [place === this.#place, this.#marked.includes(text)];
    const level = confidence >= 0.7 ? "high" : confidence >= 0.4 ? "middling" : "low";
    const onclick = (event) => !isHighlighted && !event.target.closest("button") && this.move(place - this.#place);
    return h(
      `li${isMarked ? ".marked" : ""}`,
      { "aria-current": isHighlighted || null, onclick },
      h(
        ".line",
        h("kbd", { "aria-hidden": true }, isMarked ? icon("check") : `${place + 1}`),
        h(".what", h("strong", term(text, tag)), !isHighlighted && h("span.muted", gist(proposal))),
        h(
          `span.confidence.${level}`,
          { title: "Confidence" },
          meter(confidence),
          h("span.unseen", "confidence "),
          percent(confidence),
        ),
        h(
          ".verdicts",
          button([icon("check"), "Accept"], () => this.accept(proposal), isHighlighted ? ".primary" : "", {
            "aria-label": `Accept ${text}`,
          }),
          iconButton("pencil", `Edit ${text}`, () => this.edit(proposal)),
          iconButton("cross", `Reject ${text}`, () => this.reject([proposal])),
        ),
      ),
      isHighlighted && evidenceView(proposal, this.origins),
    );
  }

  #ownTerm() {
    const { tag } = this.item;
    this.input = h("input", {
      type: "text",
      dir: "auto",
      lang: tagOf(tag),
      maxlength: 1000,
      placeholder: `A term in ${languageName(tag)}`,
    });
    const box = combobox(this.input, {
      find: (text) => get("/suggest", { text, from: tag, limit: 5 }),
      show: (word) => term(word.text, tag),
      onchoose: (word) => (this.input.value = word.text),
    });
    const onsubmit = (event) => {
      event.preventDefault();
      const text = this.input.value.trim().replace(/\s+/g, " ").normalize();
      if (!text) return this.focus();
      const isChanged = this.#edited && this.#edited.text !== text;
      return this.decide({ term: [text], ...(isChanged && { reject: [this.#edited.text] }) });
    };
    return h("form.own", { onsubmit }, field("Your own term", box), h("button", { type: "submit" }, "Save"));
  }

  #said({ text, confidence }) {
    return `${text}, ${percent(confidence)}`;
  }

  #summary() {
    const { concept, tag, proposals } = this.item;
    const listed = proposals.map((proposal, place) => `${place + 1}: ${this.#said(proposal)}`);
    return [headTerm(concept, tag).text, counted(proposals.length, "proposal"), ...listed].join(". ");
  }
}
