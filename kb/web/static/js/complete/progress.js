// A completion under way, and what it came to.

import { get, remove } from "../api.js";
import { button, icon, meter, notice } from "../controls.js";
import { announce, fill, h } from "../dom.js";
import { downloadButton } from "../download.js";
import { counted, languageName, number, percent } from "../format.js";
import { href } from "../route.js";
import { shares } from "../shares.js";
import { advice } from "./advice.js";

const POLL_MILLISECONDS = 300;

export async function followJob(body, id, ondone, signal) {
  const path = `/completions/${encodeURIComponent(id)}`;
  let job = await get(path, {}, signal);
  const steps = h("ol.work");
  const title = h(
    "div",
    h("h2", "Completing ", h("bdi", job.name)),
    h("p.muted", "It goes on if you leave this page."),
  );
  fill(
    body,
    h(
      "section.card.stack",
      h(
        "header.split",
        title,
        button("Stop", () => remove(path)),
      ),
      steps,
    ),
  );
  while (["waiting", "running"].includes(job.state)) {
    const first = job.state === "waiting" ? "Waiting for another completion" : "Starting";
    fill(steps, Object.entries({ [first]: Object.keys(job.steps).length ? 1 : null, ...job.steps }).map(stepLine));
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    job = await get(path, {}, signal);
  }
  const terminology = (await get("/terminologies", {}, signal)).find((one) => one.name === job.name);
  if (job.state !== "done") {
    const again = h("a.button", { href: href("complete", { name: terminology?.name }) }, "Start again");
    return fill(body, job.error ? notice("error", job.error) : notice("info", "It was stopped."), h(".actions", again));
  }
  ondone();
  announce(`${job.name} is completed.`);
  const cards = await Promise.all(job.outcomes.map((outcome) => outcomeCard(outcome, terminology, signal)));
  fill(
    body,
    job.warnings.map((text) => notice("warning", text)),
    cards,
  )
    .querySelector("a.primary")
    ?.focus();
}

function stepLine([text, share]) {
  const mark = share === 1 ? icon("check") : h("span.spinner");
  return h(
    `li${share === 1 ? ".done" : ""}`,
    mark,
    h("span", text),
    share !== null && share < 1 && [meter(share), percent(share)],
  );
}

async function outcomeCard(outcome, terminology, signal) {
  const without = outcome.not_in_graph + outcome.no_candidate + outcome.too_weak;
  const from = terminology.tags.slice(0, 20).join(",");
  const sources =
    outcome.advice.length > 0 && advice(outcome.lang, await get("/readiness", { to: outcome.lang, from }, signal));
  const causes = [
    [outcome.not_in_graph, "with no term in the graph"],
    [outcome.no_candidate, "whose terms lead to nothing in this language"],
    [outcome.too_weak, "with only weak candidates"],
  ].filter(([count]) => count);
  const review = h(
    "a.button.primary",
    { href: href("review", { name: terminology.name, to: outcome.lang }) },
    `Review ${languageName(outcome.lang)}`,
  );
  return h(
    "section.card.stack",
    h(
      "h2",
      `${languageName(outcome.lang)}: proposals for ${number(outcome.proposed)} of ${counted(outcome.proposed + without, "concept")}`,
    ),
    shares(
      {
        imported: ["Had a term", outcome.had_term],
        proposed: ["Got a proposal", outcome.proposed],
        missing: ["Got none", without],
      },
      { withLegend: true },
    ),
    without > 0 &&
      h(
        "p.muted",
        `Without a proposal: ${causes.map(([count, why]) => `${number(count)} ${why}`).join("; ")}. You can type their terms in review.`,
      ),
    outcome.advice.length > 0 && notice("info", ...outcome.advice),
    sources,
    h(".actions", review, downloadButton(terminology, { withProposals: true })),
  );
}
