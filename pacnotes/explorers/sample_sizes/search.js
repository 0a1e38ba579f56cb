// Bisection, over whole numbers and over the values of ε that are shown.

/** The least whole number from `low` to `high` that passes, or high + 1. Larger ones pass too. */
export function firstPassing(low, high, passes) {
  for (let end = high + 1; low < end; ) {
    const middle = low + Math.floor((end - low) / 2);
    if (passes(middle)) end = middle;
    else low = middle + 1;
  }
  return low;
}

// Searching the three-digit numbers themselves makes the rounding safe by construction.
const [LEAST_POWER, PER_DECADE] = [-16, 900];
const LAST = -LEAST_POWER * PER_DECADE - 1;

function epsilonAt(index) {
  if (index < 0 || index > LAST) return null;
  const power = LEAST_POWER + Math.floor(index / PER_DECADE);
  return Number(`${100 + (index % PER_DECADE)}e${power - 2}`);
}

export const LARGEST_EPSILON = epsilonAt(LAST);

/** The least three-digit ε below 1 that passes, or null. Larger ones pass too. */
export function leastEpsilon(passes) {
  return epsilonAt(firstPassing(0, LAST, (index) => passes(epsilonAt(index))));
}

/** The greatest three-digit ε below 1 that passes, or null. Smaller ones pass too. */
export function greatestEpsilon(passes) {
  return epsilonAt(firstPassing(0, LAST, (index) => !passes(epsilonAt(index))) - 1);
}
