// The explorer's own inputs: a number with a slider, and the target's four edges.

import { html } from "../elements.js";
import { numberField } from "../fields.js";
import { SIDES } from "./boxes.js";
import { nearest, windowOf } from "./editing.js";

const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];

/** A number field, over a slider that steps through round numbers on a logarithmic scale. */
export function slidingField({ onchange, ...options }) {
  const { label, least, most, whole } = options;
  const stops = [];
  for (let power = Math.floor(Math.log10(least)); 10 ** power <= most; power++) {
    const decade = ROUND_NUMBERS.map((digits) => Number(`${digits}e${power}`));
    stops.push(...decade.filter((n) => least <= n && n <= most && !(whole && n % 1)));
  }
  const slider = html("input", { type: "range", max: stops.length - 1, "aria-label": label });
  const field = numberField({ ...options, onchange: changed });

  function placeSlider() {
    if (field.value === null) return;
    slider.value = stops.indexOf(nearest(stops, field.value));
    slider.setAttribute("aria-valuetext", field.value);
  }

  function changed() {
    placeSlider();
    onchange();
  }

  const setText = field.set;
  field.set = (text) => {
    setText(text);
    placeSlider();
  };
  slider.addEventListener("input", () => {
    field.set(stops[slider.value]);
    onchange();
  });
  field.input.after(slider);
  placeSlider();
  return field;
}

/** The lower of two opposite sides that have passed each other, if any have. */
const crossedSide = (box) => [0, 2].find((side) => box[side] > box[side + 1]);

/** The edges as numbers. `value` is the target, or null while a message shows. */
export function edgeFields({ axes, target }, onchange) {
  const limits = windowOf(axes);
  const fields = SIDES.map((label, side) => {
    const [least, most] = limits.slice(side & 2);
    return numberField({ label, value: target[side], least, most, onchange: changed });
  });
  const problem = html("p", { class: "problem conflict", "aria-live": "polite" });
  const row = html("div", { class: "controls" }, fields.map(({ element }) => element));
  const edges = {
    element: html("fieldset", {}, html("legend", {}, "The target's edges"), row, problem),
    value: target,
    /** The target with these four texts as its edges, or null. */
    parse(texts) {
      if (texts.length !== fields.length) return null;
      const box = fields.map((field, side) => field.parse(texts[side]));
      return box.includes(null) || crossedSide(box) !== undefined ? null : box;
    },
    set(box) {
      fields.forEach((field, side) => field.set(box[side]));
      read();
    },
  };

  function read() {
    const box = fields.map(({ value }) => value);
    const low = box.includes(null) ? undefined : crossedSide(box);
    const crossed = low !== undefined;
    problem.textContent = crossed ? `Make ${SIDES[low]} no more than ${SIDES[low + 1]}.` : "";
    edges.value = crossed || box.includes(null) ? null : box;
  }

  function changed() {
    read();
    onchange();
  }
  return edges;
}
