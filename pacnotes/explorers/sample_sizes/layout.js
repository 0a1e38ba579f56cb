// The plot's arithmetic: its window, its curves, its ticks, and labels that keep apart.

const POINTS_PER_CURVE = 140;
const USUAL_LEAST_POWER = -3;
const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];

export const powerOfTen = (power) => Number(`1e${power}`);

/** The power of ten at which the ε axis must start to show every answer, with room to spare. */
export function leastPowerFor(answers) {
  const powers = answers.map(({ epsilon }) => Math.floor(Math.log10((epsilon ?? 1) / 1.5)));
  return Math.min(USUAL_LEAST_POWER, ...powers);
}

/** Points [ε, m] from ε = 10^leastPower to where the bound ends. */
export function curveOf({ size, roughSize = size, mostEpsilon = 0.999, exact }, leastPower) {
  const span = Math.log10(mostEpsilon) - leastPower;
  const spaced = (_, index) => 10 ** (leastPower + (span * index) / POINTS_PER_CURVE);
  const epsilons = [...Array.from({ length: POINTS_PER_CURVE }, spaced), mostEpsilon];
  if (exact) epsilons.push(exact.upTo);
  return epsilons.sort((a, b) => a - b).map((epsilon) => [epsilon, roughSize(epsilon)]);
}

/** Whole numbers from 0 towards `end`, evenly spaced and no more than `most` of them. */
export function tickPowers(end, most) {
  const step = Math.ceil((Math.abs(end) + 1) / most);
  const length = Math.floor(Math.abs(end) / step) + 1;
  return Array.from({ length }, (_, index) => Math.sign(end) * index * step);
}

/** Heights near the `wanted` ones, which are in order, at least `gap` apart and within limits. */
export function spread(wanted, gap, least, most) {
  // With the gaps taken out, this is the nearest sequence in order: pool those that are not.
  const pools = [];
  wanted.forEach((height, index) => {
    const pool = { mean: height - index * gap, count: 1 };
    while (pools.length && pools.at(-1).mean > pool.mean) {
      const { mean, count } = pools.pop();
      pool.mean = (pool.mean * pool.count + mean * count) / (pool.count + count);
      pool.count += count;
    }
    pools.push(pool);
  });
  const highest = most - (wanted.length - 1) * gap;
  return pools
    .flatMap(({ mean, count }) => Array(count).fill(Math.min(Math.max(mean, least), highest)))
    .map((height, index) => height + index * gap);
}

/** The round number that is so many steps above or below a value, and whole if it must be. */
export function stepped(value, steps, mustBeWhole) {
  const decade = Math.floor(Math.log10(value));
  const stops = [-1, 0, 1]
    .flatMap((shift) => ROUND_NUMBERS.map((digits) => Number(`${digits}e${decade + shift}`)))
    .filter((stop) => !mustBeWhole || Number.isInteger(stop));
  const ahead = stops.filter((stop) => (stop - value) * steps > 0);
  if (steps < 0) ahead.reverse();
  return ahead.slice(0, Math.abs(steps)).at(-1) ?? value;
}
