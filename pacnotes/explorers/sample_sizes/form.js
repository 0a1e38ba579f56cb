// The question and its settings. Each has the name that it has in the address.

import { choiceField, numberField } from "../controls.js";
import { html } from "../elements.js";
import { sizeField } from "./class-size.js";

const QUESTIONS = { m: "How many examples?", epsilon: "What does my sample buy?" };
const CLASSES = { boxes: "Boxes", finite: "Finite class", vc: "VC dimension", test: "Test set" };
const CHOICES = { find: QUESTIONS, class: CLASSES };
const DESCRIBED_BY = { boxes: ["d"], finite: ["size"], vc: ["v"], test: [] };
const LONGEST_NUMBER = 100;

const shortened = (text) => (text.length > 20 ? `${text.slice(0, 20)}…` : text);

function questionField(value, onchange) {
  const radios = Object.keys(QUESTIONS).map((key) =>
    html("input", { type: "radio", name: "sample-sizes-question", value: key, onchange }),
  );
  const labels = radios.map((radio) => html("label", {}, radio, QUESTIONS[radio.value]));
  const field = {
    element: html("div", { class: "question", role: "radiogroup", "aria-label": "Ask" }, labels),
    get value() {
      return radios.find((radio) => radio.checked).value;
    },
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
  fields.class.set = (key) => (fields.class.input.value = key);
  const [question, ...inputs] = Object.values(fields).map(({ element }) => element);
  const conflict = html("p", { class: "problem conflict", "aria-live": "polite" });

  function namesInUse() {
    const kind = fields.class.value;
    const sample = kind === "test" ? ["m", "errors"] : ["m"];
    const given = fields.find.value === "m" ? ["epsilon"] : sample;
    return ["find", "class", ...DESCRIBED_BY[kind], ...given, "delta"];
  }

  const inUse = (pick) => Object.fromEntries(namesInUse().map((name) => [name, pick(name)]));

  /** Shows the fields in use, and returns their values, or null while a message shows. */
  function read() {
    const settings = inUse((name) => fields[name].value);
    for (const [name, { element }] of Object.entries(fields)) element.hidden = !(name in settings);
    const sampleLabel = settings.class === "test" ? "Test points, n" : "Examples, m";
    fields.m.element.querySelector("label").textContent = sampleLabel;
    const isComplete = !Object.values(settings).includes(null);
    const tooMany = isComplete && settings.errors > settings.m;
    conflict.textContent = tooMany ? "There cannot be more errors than test points." : "";
    return isComplete && !tooMany ? settings : null;
  }

  /** Takes texts from a link, and returns a sentence about each that is no good. */
  function fill(texts) {
    return Object.entries(texts).flatMap(([name, text]) => {
      const complaint = `The link has ${name} = “${shortened(text)}”`;
      if (name in CHOICES && !Object.hasOwn(CHOICES[name], text)) {
        const known = Object.keys(CHOICES[name]).join(", ");
        return `${complaint}, which is not one of ${known}. It has been ignored.`;
      }
      fields[name].set(name !== "size" && text.length > LONGEST_NUMBER ? shortened(text) : text);
      return fields[name].value === null ? `${complaint}, which cannot be used.` : [];
    });
  }

  return {
    element: html("div", {}, question, html("div", { class: "controls" }, inputs), conflict),
    names: Object.keys(fields),
    read,
    fill,
    set: (name, value) => fields[name].set(value),
    texts: () => inUse((name) => fields[name].input?.value ?? fields[name].value),
  };
}
