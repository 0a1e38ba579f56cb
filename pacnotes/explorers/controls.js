// Buttons, news for screen readers, and dragging by mouse, touch or keyboard.

import { html } from "./elements.js";

const QUIET_MILLISECONDS = 500;

export function button(text, onclick) {
  return html("button", { type: "button", onclick }, text);
}

/** Tells screen readers the latest news, once the reader has paused. */
export function announcer() {
  let timer;
  const element = html("div", { class: "announcer", role: "status" });
  function announce(...news) {
    clearTimeout(timer);
    // The last news is no longer true.
    element.textContent = "";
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
    element.focus({ preventScroll: true });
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
    nudge(...ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1)));
  });
}
