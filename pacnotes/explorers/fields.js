// Labelled inputs that check what is typed.

import { html } from "./elements.js";
import { significant } from "./format.js";
import { countsIn, numbersIn } from "./numbers.js";

const EXAMPLES = { count: ["12", "2500", "2^8", "1e6"], number: ["0.05", "1/100", "10^-3"] };
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });
const ALL = new Intl.ListFormat("en-GB");
let fields = 0;

/** A text input. `judge(text)` gives its `value`, or the `advice` to show while that is null. */
function textField({ label, value, judge, inputmode, onchange }) {
  const id = `explorer-field-${++fields}`;
  const input = html("input", {
    id,
    type: "text",
    inputmode,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-describedby": `${id}-problem`,
  });
  const problem = html("span", { id: `${id}-problem`, class: "problem", "aria-live": "polite" });
  const field = {
    element: html("div", { class: "field" }, html("label", { for: id }, label), input, problem),
    input,
    value: null,
    parse: (text) => judge(text).value ?? null,
    set(text) {
      input.value = String(text);
      read();
    },
  };

  function read() {
    const { value = null, advice = "" } = judge(input.value);
    field.value = value;
    problem.textContent = advice;
    input.setAttribute("aria-invalid", value === null);
  }

  input.addEventListener("input", () => {
    read();
    onchange();
  });
  field.set(value);
  return field;
}

/** Accepts a text if exactly one of the numbers that it can mean lies from `least` to `most`. */
function judgeOf({ meanings, least, most, kind, range, examples }) {
  const fitting = (text) => meanings(text).filter((number) => least <= number && number <= most);
  const good = examples.filter((example) => fitting(example).length);
  const suchAs = `such as ${good.length ? EITHER.format(good) : least}`;
  return (text) => {
    const found = fitting(text);
    if (found.length === 1) return { value: found[0] };
    if (found.length) return { advice: `That has two readings. Enter a plain ${kind}, ${suchAs}.` };
    if (meanings(text).length) return { advice: `Enter a ${kind} ${range}.` };
    return { advice: `Enter a ${kind}, ${suchAs}.` };
  };
}

/** A `textField` for a number from `least` to `most`. */
export function numberField({ least, most, whole = false, ...rest }) {
  const judge = judgeOf({
    meanings: whole ? (text) => countsIn(text).map(Number) : numbersIn,
    least,
    most,
    kind: whole ? "whole number" : "number",
    range: `from ${significant(least)} to ${significant(most)}`,
    examples: whole ? EXAMPLES.count : EXAMPLES.number,
  });
  const inputmode = whole ? "numeric" : least < 0 ? undefined : "decimal";
  return textField({ ...rest, judge, inputmode });
}

/** A `textField` for a BigInt from 1 to 10^mostPower, which can be far too large for a float. */
export function sizeField({ mostPower, ...rest }) {
  const judge = judgeOf({
    meanings: countsIn,
    least: 1n,
    most: 10n ** BigInt(mostPower),
    kind: "whole number",
    range: `from 1 to 10^${mostPower}`,
    examples: ["500", "1e30", "3^1000"],
  });
  return textField({ ...rest, judge });
}

/** What the reader must correct among the entries on show, in words. Empty if all is well. */
export function faultsIn(host) {
  const invalid = host.querySelectorAll(".field:not([hidden]) [aria-invalid=true]");
  const names = [...invalid].map((input) => `“${input.labels[0].textContent}”`);
  if (names.length) return `Correct ${ALL.format(names)} first.`;
  return [...host.querySelectorAll(".conflict")].map((part) => part.textContent).join(" ").trim();
}

/** A menu. `choices` maps each value to its text. */
export function choiceField({ label, choices, value, onchange }) {
  const id = `explorer-field-${++fields}`;
  const options = Object.entries(choices).map(([key, text]) => html("option", { value: key }, text));
  const input = html("select", { id, onchange: () => onchange() }, options);
  input.value = value;
  return {
    element: html("div", { class: "field" }, html("label", { for: id }, label), input),
    input,
    get value() {
      return input.value;
    },
    parse: (key) => (Object.hasOwn(choices, key) ? key : null),
    set: (key) => (input.value = key),
  };
}
