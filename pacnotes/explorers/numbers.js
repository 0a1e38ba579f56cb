// Reads numbers as people type them. Values are exact fractions, [top, bottom], of BigInts.

import { SUPERSCRIPTS } from "./format.js";

// Anything longer is judged before it is computed, which could take for ever.
const MOST_DIGITS = 20_000;

const MARKS = [".", ","];
const NUMERAL = String.raw`[\d.,](?:[\d.,'_]| (?=\d))*`;
const SCIENTIFIC = new RegExp(String.raw`^(${NUMERAL})e([-+]?\d+)$`);
const POWER = new RegExp(
  String.raw`^(?:(${NUMERAL})\*)?(${NUMERAL})\^([-+]?\d+|\([-+]?\d+\))([-+]\d+)?$`,
);

const times = (a, b) => a && b && [a[0] * b[0], a[1] * b[1]];
const inverse = (a) => (a?.[0] > 0n ? [a[1], a[0]] : null);

/** With one spelling for each sign, and no space beside it. */
function tidied(typed) {
  const lowered = (raised) => (raised === "⁻" ? "-" : SUPERSCRIPTS.indexOf(raised));
  return typed
    .toLowerCase()
    .replace(new RegExp(`⁻?[${SUPERSCRIPTS}]+`, "g"), (run) => `^(${run.replace(/./g, lowered)})`)
    .replace(/[−–]/g, "-")
    .replace(/\*\*/g, "^")
    .replace(/[×·x]/g, "*")
    .replace(/’/g, "'")
    .replace(/\s+/g, " ")
    .replace(/ ?([-+*/^%()]) ?/g, "$1")
    .trim();
}

/** Digits, perhaps in groups of three, and perhaps with a decimal `mark`. */
function numeral(text, mark) {
  const [units, places = "", ...extra] = text.split(mark);
  const isWellGrouped = /^(\d*|[1-9]\d{0,2}([., '_])\d{3}(\2\d{3})*)$/.test(units);
  if (extra.length || !isWellGrouped || /\D/.test(places) || !(units + places)) return null;
  return [BigInt(units.replace(/\D/g, "") + places), 10n ** BigInt(places.length)];
}

function raised(base, exponent) {
  if (!base) return null;
  if (exponent < 0) return raised(inverse(base), -exponent);
  const digits = exponent * Math.log10(Math.max(...base.map(Number)));
  return digits <= MOST_DIGITS ? base.map((part) => part ** BigInt(exponent)) : null;
}

/** A numeral, 2.5e6, 2.5*10^6 or 2^20-1. */
function term(text, mark) {
  // Nobody groups the digits before a power with a point.
  const factor = (digits) => numeral(digits, /^\d*\.\d*$/.test(digits) ? "." : mark);
  const [scientific, power] = [SCIENTIFIC.exec(text), POWER.exec(text)];
  if (scientific) return times(factor(scientific[1]), raised([10n, 1n], Number(scientific[2])));
  if (!power) return numeral(text, mark);
  const [, scale = "1", base, exponent, extra = "0"] = power;
  const steps = Number(exponent.replace(/[()]/g, ""));
  const value = times(factor(scale), raised(numeral(base, mark), steps));
  return value && [value[0] + BigInt(extra) * value[1], value[1]];
}

/** A term or a quotient of two, perhaps with a sign before it and a percent sign after. */
function expression(text, mark) {
  const [, sign, above, below, percent] = /^([-+]?)([^/%]+)(?:\/([^/%]+))?(%?)$/.exec(text) ?? [];
  // In 1/2*10^3, 1/2^3+1 and -2^3+1, it is not plain what belongs together.
  const isSum = /\^.*[\d)][-+]/.test(text);
  if (!above || below?.includes("*") || (isSum && (sign || below || percent))) return null;
  const value = times(term(above, mark), inverse(term(below ?? "1", mark)));
  return times(value, [sign === "-" ? -1n : 1n, percent ? 100n : 1n]);
}

/** What the text means if the decimal mark is a point, and if it is a comma: none, one or both. */
function readings(typed, isCount) {
  if (typed.length > MOST_DIGITS) return [];
  const text = tidied(typed);
  const readWith = (marks) => marks.map((mark) => expression(text, mark)).filter(Boolean);
  if (!isCount || /[e^/%]/.test(text)) return readWith(MARKS);
  // In a count, a mark parts the thousands if it can: 1.000 is a thousand, but 30.0 is thirty.
  const grouped = readWith(MARKS.filter((mark) => !text.includes(mark)));
  // 10,00 is more likely a slip than ten.
  return grouped.length || /,\d\d+$/.test(text) ? grouped : readWith(MARKS);
}

function toFloat([top, bottom]) {
  // Enough places to write out any fraction that ends, so that it is rounded only once.
  const places = 40 + 4 * String(bottom).length;
  return Number(`${(top * 10n ** BigInt(places)) / bottom}e-${places}`);
}

/**
 * Every number that the text can mean: 0.05, 0,05, 5%, 1/20, 5e-2, 5 × 10⁻², 2^20, 1.000.000.
 * Most texts have one, nonsense has none, and 1,500 has two.
 */
export const numbersIn = (typed) => [...new Set(readings(typed, false).map(toFloat))];

/** The same for whole numbers, as BigInts of any size. */
export function countsIn(typed) {
  const whole = readings(typed, true).filter(([top, bottom]) => top % bottom === 0n);
  return [...new Set(whole.map(([top, bottom]) => top / bottom))];
}
