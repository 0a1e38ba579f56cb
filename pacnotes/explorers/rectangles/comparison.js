// The measured failure rate, beside what each argument promises.

import { html } from "../elements.js";
import { percent } from "../format.js";
import { promises } from "./trials.js";

// A bound can be too small for a float, but is never zero.
const SMALLEST_SHOWN = 1e-6;

const ARGUMENTS = {
  "four-strips": "Four strips",
  "binomial-bound": "Binomial bound",
  "one-region": "One region",
};

export const interval = ({ low, high }) =>
  `95% interval ${percent(low, "down")} to ${percent(high, "up")}`;

function promised(bound) {
  if (bound >= 1) return "no promise";
  if (bound < SMALLEST_SHOWN) return `below ${percent(SMALLEST_SHOWN)}`;
  return `at most ${percent(bound, "up")}`;
}

function row(id, heading, value, share) {
  const bar = html("span", { class: "bar", style: `--share: ${Math.min(share, 1)}` });
  const cells = [html("th", { scope: "row" }, heading), html("td", {}, value, bar)];
  return html("tr", { "data-row": id }, cells);
}

function remarks(bounds, rate) {
  const lowestTrue = Math.min(bounds["four-strips"], bounds["binomial-bound"]);
  return [
    rate.low > bounds["one-region"]
      ? "The whole interval lies above the one-region promise."
      : "These runs do not expose the one-region claim, but other settings do.",
    rate.value > lowestTrue && "Chance alone has put the rate above a true bound.",
  ].filter(Boolean);
}

/** `rate` is null until the runs are done. */
export function comparison({ m, epsilon }, rate, link) {
  const bounds = promises(m, epsilon);
  const small = (...words) => html("small", {}, " ", ...words);
  const measured = rate
    ? [html("strong", {}, percent(rate.value)), small(`(${interval(rate)})`)]
    : html("span", { class: "help" }, "not yet");
  const rows = Object.entries(ARGUMENTS).map(([id, name]) => {
    const warning = id === "one-region" ? html("strong", { class: "problem" }, " (false)") : "";
    return row(id, [name, warning, small(link(id))], promised(bounds[id]), bounds[id]);
  });
  return [
    html(
      "table",
      { class: "promises" },
      html("caption", {}, "The chance of failure at this m and ε"),
      row("measured", "Measured", measured, rate?.value ?? 0),
      rows,
    ),
    html("p", { class: "remarks" }, rate ? remarks(bounds, rate).join(" ") : ""),
  ];
}
