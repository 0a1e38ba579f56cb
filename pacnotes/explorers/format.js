// Numbers written as pacnotes.formatting writes them.

export const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function rounded(number) {
  if (number > 0.999 && number < 1) return 1 - Number((1 - number).toPrecision(1));
  const keepsWholePart = Math.abs(number) >= 100 && Math.abs(number) < 1e15;
  const digits = keepsWholePart ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  // Python rounds the float's exact value, and a true tie to the even digit.
  const options = { ...digits, useGrouping: false, roundingMode: "halfEven" };
  return Number(new Intl.NumberFormat("en-US", options).format(number.toPrecision(40)));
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
export const percent = (share) => `${written(rounded(share), 2)}%`;
export const whole = (number) => number.toLocaleString("en-US");
