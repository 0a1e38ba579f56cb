// Which labellings a class gives to points of the grid, as in pacnotes.shattering.
//
// A shape is a box {lower, upper}, a half-plane {weights, threshold} or a polygon {corners}.

import { crossing, hull, hullHolds, separate } from "./geometry.js";

// A tightest fit can be flat. Half a step of room makes it visible, and takes in no grid point.
const ROOM = 0.5;
const EMPTY = { corners: [] };

function tightestBox(positives) {
  const columns = positives[0].map((_, axis) => positives.map((point) => point[axis]));
  return {
    lower: columns.map((column) => Math.min(...column)),
    upper: columns.map((column) => Math.max(...column)),
  };
}

const SMALLEST = {
  thresholds: (positives) => ({ ...tightestBox(positives), upper: [Infinity] }),
  intervals: tightestBox,
  rectangles: tightestBox,
  polygons: (positives) => ({ corners: hull(positives) }),
};

function holds({ corners, lower, upper }, point) {
  if (corners) return hullHolds(corners, point);
  return point.every((value, axis) => lower[axis] <= value && value <= upper[axis]);
}

function roomy({ corners, lower, upper }) {
  if (!corners) return { lower: lower.map((x) => x - ROOM), upper: upper.map((x) => x + ROOM) };
  if (corners.length > 1) return { corners };
  const [[x, y]] = corners;
  return { corners: [[x - ROOM, y], [x, y - ROOM], [x + ROOM, y], [x, y + ROOM]] };
}

/**
 * Whether the class gives one labelling. If it is `given`, `shape` is the witness. If not, `shape`
 * is the smallest around the positives, and `trapped` lists the indices of the points that lie in
 * the other side's shape. Half-planes add the negatives' hull, `rival`, and, when no point is
 * trapped, the `crossing` of two edges.
 */
export function attempt(points, labels, family) {
  const [negatives, positives] = [0, 1].map((y) => points.filter((_, i) => labels[i] === y));
  const within = (shape, label) =>
    points.flatMap((point, i) => (labels[i] === label && holds(shape, point) ? [i] : []));

  if (family === "half-planes") {
    const [shape, rival] = [positives, negatives].map(SMALLEST.polygons);
    const witness = separate(shape.corners, rival.corners);
    if (witness) return { labels, given: true, shape: witness, trapped: [] };
    const trapped = [within(shape, 0), within(rival, 1)].find((found) => found.length) ?? [];
    const crossed = trapped.length ? null : crossing(shape.corners, rival.corners);
    return { labels, given: false, shape, trapped, rival, crossing: crossed };
  }
  if (!positives.length) return { labels, given: true, shape: EMPTY, trapped: [] };
  const smallest = SMALLEST[family](positives);
  const trapped = within(smallest, 0);
  const given = !trapped.length;
  return { labels, given, shape: given ? roomy(smallest) : smallest, trapped };
}

/** An attempt at every labelling, from the fewest positives to the most. */
export function attempts(points, family) {
  const m = points.length;
  const labelling = (_, bits) => points.map((_, i) => (bits >> (m - 1 - i)) & 1);
  const positives = (labels) => labels.filter(Boolean).length;
  return Array.from({ length: 2 ** m }, labelling)
    .reverse()
    .sort((a, b) => positives(a) - positives(b))
    .map((labels) => attempt(points, labels, family));
}

/** C(m, 0), …, C(m, v), without the terms that are zero. */
export function sauerTerms(m, v) {
  const terms = [1];
  for (let i = 0; i < Math.min(m, v); i++) terms.push((terms[i] * (m - i)) / (i + 1));
  return terms;
}

export const sauerSum = (m, v) => sauerTerms(m, v).reduce((sum, term) => sum + term);
