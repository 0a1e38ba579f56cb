// Numbers written as pacnotes.formatting writes them.

export const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const MODES = { up: "ceil", down: "floor" };
const OPPOSITES = { up: "down", down: "up" };
// Digits beyond these are float noise, which must not round 1 - 0.98 up to 0.0201.
const TRUSTED_DIGITS = 12;

function toDigits(number, digits, direction) {
  // Python rounds the float's exact value, and a true tie to the even digit.
  const options = { ...digits, useGrouping: false, roundingMode: MODES[direction] ?? "halfEven" };
  const decimal = number.toPrecision(direction ? TRUSTED_DIGITS : 40);
  return Number(new Intl.NumberFormat("en-US", options).format(decimal));
}

function rounded(number, direction) {
  if (number > 0.999 && number < 1) {
    return 1 - toDigits(1 - number, { maximumSignificantDigits: 1 }, OPPOSITES[direction]);
  }
  const keepsWholePart = Math.abs(number) >= 100 && Math.abs(number) < 1e15;
  const digits = keepsWholePart ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return toDigits(number, digits, direction);
}

function written(number, shift = 0) {
  if (!number) return "0";
  const [digits, power] = number.toExponential().split("e");
  const exponent = Number(power) + shift;
  if (exponent > -5 && exponent < 15) {
    const plain = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 21 });
    return plain.format(`${digits}e${exponent}`).replace("-", "−");
  }
  const raised = String(exponent).replace("-", "⁻").replace(/\d/g, (digit) => SUPERSCRIPTS[digit]);
  return `${digits.replace("-", "−")} × 10${raised}`.replace(/^1 × /, "");
}

export const significant = (number) => written(rounded(number));
/** An upper bound takes the `direction` "up", and a lower bound "down". */
export const percent = (share, direction) => `${written(rounded(share, direction), 2)}%`;
export const whole = (number) => number.toLocaleString("en-US");
