// One sample's result in words and numbers.

import { html } from "../elements.js";
import { percent, whole } from "../format.js";
import { SIDES, contains, isEmpty } from "./boxes.js";
import { windowOf } from "./editing.js";

export const verdict = ({ failed }) => (failed ? "above ε: a failure" : "within ε: a success");

export const headline = (result) =>
  html(
    "p",
    { class: `verdict ${result.failed ? "failure" : "success"}` },
    "True error ",
    html("strong", {}, percent(result.error)),
    html("span", {}, ` ${verdict(result)}`),
  );

/** What the proof makes of this sample. */
export function reasoning({ strips, failed }) {
  if (!strips.length) {
    return "The target's mass is at most ε. The error region lies inside it, so no sample can " +
      "fail, and the proof needs no strips.";
  }
  const missed = SIDES.filter((_, side) => !strips[side].hits);
  if (!missed.length) return "All four strips are hit, so the error cannot exceed ε.";
  const names = new Intl.ListFormat("en-GB").format(missed);
  const fact = `The ${names} ${missed.length > 1 ? "strips are" : "strip is"} missed`;
  return `${fact}, ${failed ? "and only a miss allows a failure" : "yet the fit is good enough"}.`;
}

function stripTable(strips) {
  const head = ["Strip", "Mass", "Sample"].map((name) => html("th", { scope: "col" }, name));
  const rows = strips.map(({ mass, hits }, side) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", class: SIDES[side] }, SIDES[side]),
      html("td", {}, percent(mass)),
      html("td", {}, hits ? `hit by ${whole(hits)}` : html("strong", {}, "missed")),
    ),
  );
  return html("table", { class: "strips" }, html("tr", {}, head), rows);
}

export function readout({ scene, points, result }, link) {
  const { fit, mass, strips } = result;
  const limits = windowOf(scene.axes);
  const unseen = points.filter((point) => !contains(limits, point)).length;
  const allHit = strips.length && strips.every(({ hits }) => hits);
  const lemma = allHit && link("hit-all-four") ? [" See ", link("hit-all-four"), "."] : [];
  const note = (words) => html("p", { class: "help" }, words);
  return [
    html("p", { class: "mass" }, `The target has mass ${percent(mass)}.`),
    strips.length > 0 && stripTable(strips),
    html("p", { class: "reasoning" }, reasoning(result), lemma),
    isEmpty(fit) && note("No point is positive, so the fit is empty."),
    unseen > 0 && note(`Negative points beyond the picture: ${whole(unseen)}.`),
  ].filter(Boolean);
}
