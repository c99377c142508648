// Accepting every first proposal from a confidence up, with the errors to expect of it.

import { field, notice, openDialog } from "../controls.js";
import { fill, h } from "../dom.js";
import { counted, number, percent } from "../format.js";

const FIRST_THRESHOLD = 90;
const BARS = 20;
// Their confidence is a rescaled score.
const UNCALIBRATED = ["back-translation", "clustering"];

export async function openBulk(session) {
  await session.count();
  const { thresholds, methods, selected, waiting } = session.summary;
  const from = (hundredths) => thresholds[hundredths].accepted;
  const counts = Array.from(
    { length: BARS },
    (_, bar) => from((bar * 100) / BARS) - (bar + 1 < BARS ? from(((bar + 1) * 100) / BARS) : 0),
  );
  const bars = counts.map((count) =>
    h("span", {
      title: counted(count, "concept"),
      style: { height: `${count && 4 + (96 * count) / Math.max(...counts)}%` },
    }),
  );
  const figures = h(".figures", { role: "status" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 100,
    value: Math.max(
      0,
      thresholds.findLastIndex((one, at) => one.accepted && at <= FIRST_THRESHOLD),
    ),
    oninput: update,
  });

  function update() {
    const { confidence, accepted, expected_errors: errors } = thresholds[slider.value];
    const figure = (value, text) => h("p", h("strong", value), " ", h("span", text));
    const roughly = errors < 10 ? errors : Math.round(errors);
    fill(
      figures,
      figure(percent(confidence), "or more"),
      figure(number(accepted), "to accept"),
      figure(accepted ? `≈ ${number(roughly)}` : "0", "expected errors"),
    );
    slider.ariaValueText = percent(confidence);
    bars.forEach((bar, index) =>
      bar.classList.toggle("taken", ((index + 1) * 100) / BARS > slider.value || index === BARS - 1),
    );
    const submit = dialog.querySelector("[type=submit]");
    Object.assign(submit, { disabled: !accepted, textContent: `Accept ${number(accepted)}` });
  }

  const doubtful = UNCALIBRATED.filter((name) => methods[name] && (session.filter.method ?? name) === name);
  const scope = selected < waiting ? "that the filters select" : "that has no term yet";
  const dialog = openDialog(
    "Accept in bulk",
    [
      h(
        "p.muted",
        `Accepts the first proposal of each concept ${scope}, from this confidence up. One undo takes it all back.`,
      ),
      h(".histogram", { "aria-hidden": true }, bars),
      field("Least confidence", slider),
      figures,
      doubtful.length > 0 &&
        notice(
          "warning",
          `The confidence of ${doubtful.join(" and ")} is a score and not a chance, so the errors are a rough guess.`,
        ),
    ],
    { confirm: "Accept", onconfirm: () => session.acceptAbove(thresholds[slider.value].confidence) },
  );
  update();
  return dialog;
}
