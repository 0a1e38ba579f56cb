// Numbers to 100 decimal places, as BigInts that count units of the last place. They add, subtract
// and compare as they are. Floats would sometimes miss a size by one.

const PLACES = 100;
const ten = (power) => 10n ** BigInt(power);

export const ONE = ten(PLACES);
export const times = (a, b) => (a * b) / ONE;
export const over = (a, b) => (a * ONE) / b;

/** The number that was meant, so that 0.1 is one tenth and 1/3 a third. */
export function fixed(value) {
  if (typeof value === "bigint") return BigInt(value) * ONE;
  const [mantissa, power] = value.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const printed = BigInt(digits) * ten(PLACES + Number(power) - digits.length + 1);
  return shorterFraction(value, printed, digits.length) ?? printed;
}

/** As in the package, a fraction that rounds to the value counts if it is three digits shorter. */
function shorterFraction(value, printed, length) {
  if (length <= 3) return null;
  let [rest, divisor, p, q, lastP, lastQ] = [printed, ONE, 1n, 0n, 0n, 1n];
  while (divisor) {
    const whole = rest / divisor;
    [rest, divisor] = [divisor, rest % divisor];
    [p, q, lastP, lastQ] = [whole * p + lastP, whole * q + lastQ, p, q];
    if (p * q >= ten(length - 3)) break;
    if (Number(p) / Number(q) === value) return over(p, q);
  }
  return null;
}

/** The float nearest to the value's first so many digits, rounded. */
export function toNumber(value, digits) {
  const unit = ten(String(value).length - digits);
  return Number(`${((value + unit / 2n) / unit) * unit}e-${PLACES}`);
}

/** base^exponent for a whole exponent. A base below 1 would lose its digits. */
export function raised(base, exponent) {
  let result = ONE;
  for (const bit of exponent.toString(2)) {
    result = times(result, result);
    if (bit === "1") result = times(result, base);
  }
  return result;
}

/** ln(a/b) for b ≤ a ≤ 2b, by the series for 2 artanh((a − b)/(a + b)). */
function lnOfRatio(a, b) {
  const ratio = over(a - b, a + b);
  const square = times(ratio, ratio);
  let total = 0n;
  for (let term = ratio, n = 1n; term; term = times(term, square), n += 2n) total += term / n;
  return 2n * total;
}

export const LN_2 = lnOfRatio(2n, 1n);

/** The natural logarithm of a value that is at least 1. */
export function ln(value) {
  const twos = BigInt((value / ONE).toString(2).length - 1);
  return lnOfRatio(value, ONE << twos) + twos * LN_2;
}
