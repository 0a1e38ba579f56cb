// The question and its settings. Each has the name that it has in the address.

import { shortened } from "../address.js";
import { html } from "../elements.js";
import { choiceField, numberField, sizeField } from "../fields.js";

const QUESTIONS = { m: "How many examples?", epsilon: "What does my sample buy?" };
const CLASSES = { boxes: "Boxes", finite: "Finite class", vc: "VC dimension", test: "Test set" };
const CHOICES = ["find", "class"];
const DESCRIBED_BY = { boxes: ["d"], finite: ["size"], vc: ["v"], test: [] };
const LONGEST_NUMBER = 100;
let forms = 0;

/** Saved links fix how a number in the address is read: there, 1.000 is 1 and 10,00 is 10. */
function fromLink(text) {
  if (/^\s*[1-9]\d{0,2}([,\s]\d{3})+\s*$/.test(text)) return text.trim().replace(/\s/g, ",");
  const [, sign, units] = /^\s*([-+−]?)(?=[.,]?\d)(\d*)[.,]0*\s*$/.exec(text) ?? [];
  return units === undefined ? text.replace(/^(\s*\+?\d+),(?=\d*e)/i, "$1.") : sign + (units || 0);
}

/** The text as it was typed, unless a link would give it another meaning. */
function forLink({ input, value, parse }) {
  return input && parse(fromLink(input.value)) === value ? input.value : String(value);
}

function questionField(value, onchange) {
  const name = `sample-sizes-question-${++forms}`;
  const radios = Object.keys(QUESTIONS).map((key) =>
    html("input", { type: "radio", name, value: key, onchange }),
  );
  const labels = radios.map((radio) => html("label", {}, radio, QUESTIONS[radio.value]));
  const field = {
    element: html("div", { class: "question", role: "radiogroup", "aria-label": "Ask" }, labels),
    get value() {
      return radios.find((radio) => radio.checked).value;
    },
    parse: (key) => (Object.hasOwn(QUESTIONS, key) ? key : null),
    set: (key) => radios.forEach((radio) => (radio.checked = radio.value === key)),
  };
  field.set(value);
  return field;
}

export function form({ start, limits, mostSizePower }, changed) {
  const onchange = () => changed();
  const number = (name, label, whole) =>
    numberField({ label, value: start[name], ...limits[name], whole, onchange });
  const mostPower = mostSizePower;
  const fields = {
    find: questionField(start.find, onchange),
    class: choiceField({ label: "Class", choices: CLASSES, value: start.class, onchange }),
    d: number("d", "Dimensions, d", true),
    size: sizeField({ label: "Hypotheses, |H|", value: start.size, mostPower, onchange }),
    v: number("v", "VC dimension, v", true),
    epsilon: number("epsilon", "Allowed error, ε"),
    m: number("m", "Examples, m", true),
    errors: number("errors", "Errors seen, k", true),
    delta: number("delta", "Failure chance, δ"),
  };
  const valuesOf = (names) => Object.fromEntries(names.map((name) => [name, fields[name].value]));
  const opening = valuesOf(Object.keys(fields));
  const [question, ...inputs] = Object.values(fields).map(({ element }) => element);
  const conflict = html("p", { class: "problem conflict", "aria-live": "polite" });

  function namesInUse() {
    const kind = fields.class.value;
    const sample = kind === "test" ? ["m", "errors"] : ["m"];
    const given = fields.find.value === "m" ? ["epsilon"] : sample;
    return ["find", "class", ...DESCRIBED_BY[kind], ...given, "delta"];
  }

  /** Shows the fields in use, and returns their values, or null while a message shows. */
  function read() {
    const settings = valuesOf(namesInUse());
    for (const [name, { element }] of Object.entries(fields)) element.hidden = !(name in settings);
    const sampleLabel = settings.class === "test" ? "Test points, m" : "Examples, m";
    fields.m.element.querySelector("label").textContent = sampleLabel;
    const isComplete = !Object.values(settings).includes(null);
    const tooMany = isComplete && settings.errors > settings.m;
    conflict.textContent = tooMany ? "There cannot be more errors than test points." : "";
    return isComplete && !tooMany ? settings : null;
  }

  /** For the address: the fields in use, and those that the reader changed before hiding them. */
  function texts() {
    const isChanged = (name) => ![null, opening[name]].includes(fields[name].value);
    const names = [...namesInUse(), ...Object.keys(fields).filter(isChanged)];
    return Object.fromEntries(names.map((name) => [name, forLink(fields[name])]));
  }

  /** Takes the settings of a link. A number that is no good is shown, for the reader to mend. */
  function fill(address) {
    for (const [name, text] of Object.entries(address.linked)) {
      const field = fields[name];
      if (CHOICES.includes(name)) {
        field.set(address.read(name, field.parse) ?? field.value);
        continue;
      }
      field.set(name !== "size" && text.length > LONGEST_NUMBER ? shortened(text) : fromLink(text));
      if (field.value === null) address.complain(name, "cannot be used");
    }
  }

  return {
    element: html("div", {}, question, html("div", { class: "controls" }, inputs), conflict),
    read,
    fill,
    set: (name, value) => fields[name].set(value),
    texts,
  };
}
