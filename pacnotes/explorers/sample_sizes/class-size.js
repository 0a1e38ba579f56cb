// The size of a finite class, which can be far too large for a float.

import { textField } from "../controls.js";

/** 1,000,000, 2.5e30, 3^1000 or 3**1000 + 1 as a BigInt from 1 to 10^mostPower, or else null. */
export function parseSize(typed, mostPower) {
  let text = typed.trim();
  if (/^[1-9]\d{0,2}([,\s]\d{3})+$/.test(text)) text = text.replace(/[,\s]/g, "");
  const size = fromPower(text, mostPower) ?? fromDecimal(text, mostPower);
  return size !== null && size >= 1n && size <= 10n ** BigInt(mostPower) ? size : null;
}

function fromPower(text, mostPower) {
  const parts = /^(\d{1,15})\s*(?:\^|\*\*)\s*(\d{1,15})(?:\s*([-+])\s*(\d{1,15}))?$/.exec(text);
  if (!parts) return null;
  const [, base, exponent, sign = "", extra = "0"] = parts;
  // Judged before it is computed, which could take for ever.
  if (exponent * Math.log10(base) > mostPower + 1) return null;
  return BigInt(base) ** BigInt(exponent) + BigInt(sign + extra);
}

function fromDecimal(text, mostPower) {
  const parts = /^(\d+)(?:\.(\d*))?(?:e\+?(\d+))?$/i.exec(text);
  if (!parts) return null;
  const [, units, fraction = "", exponent = "0"] = parts;
  if (text.length > 2 * mostPower || Number(exponent) > 2 * mostPower) return null;
  const scaled = BigInt(units + fraction) * 10n ** BigInt(exponent);
  const unit = 10n ** BigInt(fraction.length);
  return scaled % unit ? null : scaled / unit;
}

/** Like `numberField`, but its `value` is a BigInt. */
export function sizeField({ label, value, mostPower, onchange }) {
  return textField({
    label,
    value,
    parse: (typed) => parseSize(typed, mostPower),
    advice: `Enter a whole number from 1 to 10^${mostPower}, such as 500, 1e30 or 3^1000.`,
    onchange,
  });
}
