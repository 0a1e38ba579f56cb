// The vote's region, the newest stump, and each point at the size of its weight.

import { svg } from "../elements.js";
import { vote } from "./adaboost.js";

// In steps of the grid: how far the picture reaches past it, and the radius of a weight of 1.
const [BEYOND, FULL_RADIUS, LEAST_RADIUS] = [0.45, 0.95, 0.07];
const DISC = "M-1,0a1,1 0 0 0 2,0a1,1 0 0 0 -2,0";
const CROSS = "M-0.85,-0.85L0.85,0.85M-0.85,0.85L0.85,-0.85";

const symbolRadius = (weight) => Math.max(FULL_RADIUS * Math.sqrt(weight), LEAST_RADIUS);
/** The radius of a ring that clears a point of this weight. */
export const outerRadius = (weight) => 1.2 * symbolRadius(weight) + 0.16;

/** The stretches into which the stumps cut one axis. */
function stretches(rounds, feature, most) {
  const cuts = rounds.filter(({ stump }) => stump.feature === feature && stump.threshold > 0);
  const ends = new Set([-BEYOND, most + BEYOND, ...cuts.map(({ stump }) => stump.threshold)]);
  const sorted = [...ends].sort((a, b) => a - b);
  return sorted.slice(1).map((end, i) => [sorted[i], end]);
}

function region(rounds, most, tie) {
  if (!rounds.length) return "";
  const [columns, rows] = [0, 1].map((feature) => stretches(rounds, feature, most));
  const cell = ([left, right], [bottom, top]) =>
    vote(rounds, [right, top], tie) ? `M${left},${bottom}H${right}V${top}H${left}Z` : "";
  return columns.flatMap((column) => rows.map((row) => cell(column, row))).join("");
}

/** Its line, and an arrowhead at each end that points to its positive side. */
function cut(stump, most) {
  if (!stump || stump.threshold === -Infinity) return { line: "", arrows: "" };
  const { feature, threshold, sign } = stump;
  const at = (past, along) => (feature ? [along, threshold + past] : [threshold + past, along]);
  const ends = [-BEYOND + 0.1, most + BEYOND - 0.1];
  const arrow = (end) => `M${at(0, end - 0.22)}L${at(0.45 * sign, end)}L${at(0, end + 0.22)}Z`;
  return { line: `M${ends.map((end) => at(0, end)).join("L")}`, arrows: ends.map(arrow).join("") };
}

export function drawing({ names, most, tie }) {
  const [area, line, arrows] = ["region", "stump", "arrows"].map((name) =>
    svg("path", { class: name }),
  );
  // A mark lasts from round to round, so that its weight can be seen to change.
  const layer = (kind, part) => names.map(() => svg("g", { class: kind }, svg("path", part)));
  // Every ring lies over every symbol, or a heavy point would hide its neighbour's.
  const [symbols, rings] = [layer("mark"), layer("mistake", { class: "rings", d: DISC })];
  const element = svg("g", { "aria-hidden": true }, area, line, arrows, symbols, rings);

  /** Each point has its `weight`, and whether it `isRinged`. */
  function show(points, rounds) {
    const outlines = cut(rounds.at(-1)?.stump, most);
    area.setAttribute("d", region(rounds, most, tie));
    line.setAttribute("d", outlines.line);
    arrows.setAttribute("d", outlines.arrows);
    names.forEach((name, i) => {
      const point = points.find((point) => point.name === name);
      for (const group of [symbols[i], rings[i]]) {
        group.toggleAttribute("hidden", !point);
        if (point) group.setAttribute("transform", `translate(${point.at})`);
      }
      if (!point) return;
      const [symbol, ring] = [symbols[i].firstChild, rings[i].firstChild];
      symbol.setAttribute("class", point.label ? "positives" : "negatives");
      symbol.setAttribute("d", point.label ? DISC : CROSS);
      symbol.style.scale = symbolRadius(point.weight);
      ring.style.scale = outerRadius(point.weight);
      ring.toggleAttribute("hidden", !point.isRinged);
    });
  }
  return { element, show };
}
