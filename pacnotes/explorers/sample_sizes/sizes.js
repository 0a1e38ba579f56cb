// The formulas of pacnotes.bounds. Each takes the class and δ, and gives a function from ε to m.

import { atMost } from "../binomial.js";
import { LN_2, ONE, fixed, ln, over, raised, times, toNumber } from "./fixed.js";
import { firstPassing } from "./search.js";

// Drop the digits that rounding has touched, or a whole size such as log₂ 8 could gain one.
const roundUp = (size) => Number((size - size / 10n ** 55n + ONE - 1n) / ONE);
const perEpsilon = (cost, epsilon) => over(cost, fixed(epsilon));
const overEpsilon = (cost) => (epsilon) => roundUp(perEpsilon(cost, epsilon));
const overEpsilonSquared = (cost) => (epsilon) => overEpsilon(perEpsilon(cost, epsilon))(epsilon);
const lnOver = (top, bottom) => ln(over(fixed(top), fixed(bottom)));

export const fourStrips = (d, delta) => overEpsilon(BigInt(2 * d) * lnOver(2 * d, delta));
export const holdoutSize = (delta) => overEpsilonSquared(lnOver(2, delta) / 2n);
export const finiteRealizable = (size, delta) => overEpsilon(lnOver(size, delta));
export const finiteAgnostic = (size, delta) => overEpsilonSquared(2n * lnOver(2n * size, delta));
export const vcLower = (v) => overEpsilon(fixed(v - 1) / 32n);

export function vcUpper(v, delta) {
  const forConfidence = overEpsilon(over(4n * lnOver(2, delta), LN_2));
  const forClass = (epsilon) => overEpsilon(over(BigInt(8 * v) * lnOver(13, epsilon), LN_2));
  return (epsilon) => Math.max(forConfidence(epsilon), forClass(epsilon)(epsilon));
}

export function twoPointLower(delta) {
  const cost = lnOver(1, delta);
  return (epsilon) => roundUp(perEpsilon(cost, epsilon) - cost);
}

/** Whether ε ≤ 1/(2d), where the cross attains the binomial bound. */
export const crossAttains = (d, epsilon) => BigInt(2 * d) * fixed(epsilon) <= ONE;

const [TAIL_DIGITS, MOST_TERMS] = [40, 1000];
// Far more than the relative error of `atMost`.
const DOUBT = 1e-9;

/** Pr[Binomial(m, p) ≤ k] to as many digits as in pacnotes._binomial, so that ties fall alike. */
function preciseTail(k, m, p) {
  const odds = over(fixed(p), ONE - fixed(p));
  // In units of the first term, (1 − p)^m, which may itself be too small to hold.
  let [term, total] = [ONE, ONE];
  for (let i = 0; i < k; i++) {
    term = times(term * BigInt(m - i), odds) / BigInt(i + 1);
    total += term;
  }
  return toNumber(over(total, raised(ONE + odds, m)), TAIL_DIGITS);
}

/** Whether Pr[Binomial(m, p) ≤ k] ≤ δ. A close call with too many terms to sum is a safe no. */
export function tailIsWithin(k, m, p, delta) {
  const rough = atMost(k, m, p);
  if (Math.abs(rough / delta - 1) > DOUBT) return rough < delta;
  return k < MOST_TERMS && preciseTail(k, m, p) <= delta;
}

/** A size at which, by Chernoff's bound, the tail is below δ. */
const ample = (k, delta, epsilon) => Math.ceil((2 * (k + 1 - Math.log(delta))) / epsilon);

export const boxExact = (d, delta) => (epsilon) => {
  const k = 2 * d - 1;
  return firstPassing(k + 1, ample(k, delta, epsilon), (m) => tailIsWithin(k, m, epsilon, delta));
};

/** For drawing: about the least m with Pr[Binomial(m, ε) ≤ k] ≤ δ, however large it is. */
export const roughTailSize = (k, delta) => (epsilon) => {
  const step = Math.ceil(ample(k, delta, epsilon) / 1e5);
  return step * firstPassing(1, 1e5, (steps) => atMost(k, steps * step, epsilon) <= delta);
};
