// Labelled inputs that check what is typed, and dragging by mouse, touch or keyboard.

import { html } from "./elements.js";
import { significant } from "./format.js";

const QUIET_MILLISECONDS = 500;
let fields = 0;

/** A number as people type it: 0.05, 0,05, 5%, 1e-3 or 10,000. Anything else is NaN. */
export function parseNumber(typed) {
  let text = typed.trim().replace("−", "-");
  const isPercentage = text.endsWith("%");
  text = text.replace(/\s*%$/, "");
  if (/^-?[1-9]\d{0,2}([,\s]\d{3})+$/.test(text)) text = text.replace(/[,\s]/g, "");
  const parts = /^([-+]?(?:\d+\.?\d*|\.\d+))(?:e([-+]?\d+))?$/i.exec(text.replace(",", "."));
  return parts ? Number(`${parts[1]}e${Number(parts[2] ?? 0) - (isPercentage ? 2 : 0)}`) : NaN;
}

/** A text input whose `value` is what `parse` makes of it. While that is null, `advice` shows. */
export function textField({ label, value, parse, advice, inputmode, onchange }) {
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
    set(text) {
      input.value = String(text);
      read();
    },
  };

  function read() {
    field.value = parse(input.value);
    problem.textContent = field.value === null ? advice : "";
    input.setAttribute("aria-invalid", field.value === null);
  }

  input.addEventListener("input", () => {
    read();
    onchange();
  });
  field.set(value);
  return field;
}

/** A `textField` for a number from `least` to `most`. */
export function numberField({ least, most, whole = false, ...rest }) {
  const range = `from ${significant(least)} to ${significant(most)}`;
  return textField({
    ...rest,
    inputmode: whole ? "numeric" : least < 0 ? undefined : "decimal",
    advice: `Enter a ${whole ? "whole " : ""}number ${range}.`,
    parse(typed) {
      const number = parseNumber(typed);
      const fits = number >= least && number <= most && (!whole || Number.isInteger(number));
      return fits ? number : null;
    },
  });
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
  };
}

export function button(text, onclick) {
  return html("button", { type: "button", onclick }, text);
}

/** Tells screen readers the latest news, once the reader has paused. */
export function announcer() {
  let timer;
  const element = html("div", { class: "announcer", role: "status" });
  function announce(...news) {
    clearTimeout(timer);
    timer = setTimeout(() => (element.textContent = news.join(" ").trim()), QUIET_MILLISECONDS);
  }
  return { element, announce };
}

/** Where a pointer event is, in the coordinates of the drawing that holds the element. */
export function pointerAt(event, element) {
  const toDrawing = (element.ownerSVGElement ?? element).getScreenCTM().inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing);
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/**
 * Makes part of a drawing movable. `grab()` is called when a drag starts, and returns a function
 * that takes the distance dragged so far. `nudge(right, up)` takes steps from the arrow keys.
 */
export function draggable(element, { label, grab, nudge }) {
  element.classList.add("draggable");
  element.setAttribute("tabindex", 0);
  element.setAttribute("role", "application");
  element.setAttribute("aria-label", label);

  // Browsers ignore touch-action inside an SVG, and would scroll the page instead.
  element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("pointerdown", (down) => {
    // A second finger must not take over the drag.
    if (down.button !== 0 || !down.isPrimary) return;
    down.preventDefault();
    element.focus({ preventScroll: true, focusVisible: false });
    element.setPointerCapture(down.pointerId);
    const [start, moveBy] = [pointerAt(down, element), grab()];
    element.onpointermove = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const now = pointerAt(event, element);
      moveBy(now.x - start.x, now.y - start.y);
    };
    element.onlostpointercapture = (event) => {
      if (event.pointerId === down.pointerId) element.onpointermove = null;
    };
  });
  element.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    // A drag hid the focus ring, and only a fresh focus brings it back.
    if (!element.matches(":focus-visible")) {
      element.blur();
      element.focus({ preventScroll: true, focusVisible: true });
    }
    nudge(...ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1)));
  });
}
