// Decimal arithmetic, as in Python's decimal module. Floats would sometimes miss a size by one.
// A decimal is { digits, power }, which stands for digits × 10^power. None is negative.

const powersOfTen = [];
const ten = (power) => (powersOfTen[power] ??= 10n ** BigInt(power));

/** The number that was meant, so that 0.1 is one tenth and 1/3 a third. A decimal is kept. */
export function decimal(value) {
  if (typeof value === "object") return value;
  if (typeof value === "bigint") return { digits: value, power: 0 };
  const [mantissa, power] = value.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const printed = { digits: BigInt(digits), power: Number(power) - digits.length + 1 };
  return shorterFraction(value, printed, digits.length) ?? printed;
}

/** As in the package, a fraction that rounds to the value counts if it is three digits shorter. */
function shorterFraction(value, { digits, power }, length) {
  if (power >= 0 || length <= 3) return null;
  let [rest, divisor, p, q, lastP, lastQ] = [digits, ten(-power), 1n, 0n, 0n, 1n];
  while (divisor) {
    const whole = rest / divisor;
    [rest, divisor] = [divisor, rest % divisor];
    [p, q, lastP, lastQ] = [whole * p + lastP, whole * q + lastQ, p, q];
    if (p * q >= ten(length - 3)) break;
    if (Number(p) / Number(q) === value) return { digits: (p * ten(100)) / q, power: -100 };
  }
  return null;
}

export const toNumber = ({ digits, power }) => Number(`${digits}e${power}`);

export function ceiling({ digits, power }) {
  return Number(power >= 0 ? digits * ten(power) : (digits + ten(-power) - 1n) / ten(-power));
}

/** To so many significant digits. A tie goes to the even one. */
export function rounded({ digits, power }, precision) {
  const dropped = String(digits).length - precision;
  if (dropped <= 0) return { digits, power };
  const [kept, twiceRest] = [digits / ten(dropped), 2n * (digits % ten(dropped))];
  const goesUp = twiceRest > ten(dropped) || (twiceRest === ten(dropped) && kept % 2n === 1n);
  return { digits: goesUp ? kept + 1n : kept, power: power + dropped };
}

/** Operations on numbers or decimals, each of which rounds to `precision` digits. */
export function arithmetic(precision) {
  const operation = (exact) => (a, b) => rounded(exact(decimal(a), decimal(b)), precision);
  const sum = (sign) => (a, b) => {
    const power = Math.min(a.power, b.power);
    const digits = a.digits * ten(a.power - power) + sign * b.digits * ten(b.power - power);
    return { digits, power };
  };
  return {
    plus: operation(sum(1n)),
    minus: operation(sum(-1n)),
    times: operation((a, b) => ({ digits: a.digits * b.digits, power: a.power + b.power })),
    over: operation((a, b) => {
      const shift = precision + String(b.digits).length + 1;
      const scaled = a.digits * ten(shift);
      // A last digit records any remainder, so that it is not taken for a tie.
      const digits = 10n * (scaled / b.digits) + (scaled % b.digits ? 1n : 0n);
      return { digits, power: a.power - b.power - shift - 1 };
    }),
  };
}

/** base^exponent for a whole exponent, to so many significant digits. */
export function raised(base, exponent, precision) {
  const { times } = arithmetic(2 * precision);
  let result = decimal(1);
  for (const bit of exponent.toString(2)) {
    result = times(result, result);
    if (bit === "1") result = times(result, base);
  }
  return rounded(result, precision);
}

const PLACES = 90;
const ONE = ten(PLACES);

/** ln(a/b) × 10^PLACES for b ≤ a ≤ 2b, by the series for 2 artanh((a − b)/(a + b)). */
function lnOfRatio(a, b) {
  const ratio = ((a - b) * ONE) / (a + b);
  const square = (ratio * ratio) / ONE;
  let total = 0n;
  for (let term = ratio, n = 1n; term; term = (term * square) / ONE, n += 2n) total += term / n;
  return 2n * total;
}

const LN_2 = lnOfRatio(2n, 1n);
const LN_10 = 3n * LN_2 + lnOfRatio(10n, 8n);

/** The natural logarithm of a value that is at least 1, to about 85 decimal places. */
export function ln(value) {
  const { digits, power } = decimal(value);
  const twos = BigInt(digits.toString(2).length - 1);
  const scaled = lnOfRatio(digits, 1n << twos) + twos * LN_2 + BigInt(power) * LN_10;
  return { digits: scaled, power: -PLACES };
}
