// Samplers and exact masses, as in pacnotes.core.distributions.

import { contains, isEmpty } from "./boxes.js";

const between = (low, high, random) => low + (high - low) * random();

const overlap = (from, to, low, high) => Math.max(Math.min(to, high) - Math.max(from, low), 0);

/** The standard normal mass from 0 to z. The terms share one sign, so none cancels. */
function normalMassTo(z) {
  if (Math.abs(z) > 9) return Math.sign(z) / 2;
  let sum = 0;
  for (let term = z, k = 3; sum + term !== sum; term *= (z * z) / k, k += 2) sum += term;
  return (sum * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

// A box's mass is its weight over the total.
const LAWS = {
  uniform: ({ box: [left, right, bottom, top] }) => ({
    draw: (random) => [between(left, right, random), between(bottom, top, random)],
    weight: (box) => overlap(box[0], box[1], left, right) * overlap(box[2], box[3], bottom, top),
    total: (right - left) * (top - bottom),
  }),

  gaussian({ mean, sd }) {
    const upTo = (value, axis) => normalMassTo((value - mean[axis]) / sd[axis]);
    const share = (from, to, axis) => Math.max(upTo(to, axis) - upTo(from, axis), 0);
    return {
      draw(random) {
        // Box and Muller's method.
        const radius = Math.sqrt(-2 * Math.log(1 - random()));
        const angle = between(0, 2 * Math.PI, random);
        const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
        return [mean[0] + sd[0] * x, mean[1] + sd[1] * y];
      },
      weight: (box) => share(box[0], box[1], 0) * share(box[2], box[3], 1),
      total: 1,
    };
  },

  cross: () => ({
    draw: (random) => (random() < 0.5 ? [between(-1, 1, random), 0] : [0, between(-1, 1, random)]),
    weight: ([left, right, bottom, top]) =>
      (bottom <= 0 && 0 <= top ? overlap(left, right, -1, 1) : 0) +
      (left <= 0 && 0 <= right ? overlap(bottom, top, -1, 1) : 0),
    total: 4,
  }),

  empirical: ({ points }) => ({
    draw: (random) => points[Math.floor(between(0, points.length, random))],
    weight: (box) => points.reduce((count, point) => count + contains(box, point), 0),
    total: points.length,
  }),
};

export function distribution(law) {
  const { draw, weight, total } = LAWS[law.kind](law);
  const weigh = (box) => (isEmpty(box) ? 0 : weight(box));
  return {
    sample: (m, random) => Array.from({ length: m }, () => draw(random)),
    mass: (box) => weigh(box) / total,
    /** The true error of a fit inside the target. Dividing last keeps k days in n exact. */
    error: (fit, target) => Math.max(weigh(target) - weigh(fit), 0) / total,
  };
}
