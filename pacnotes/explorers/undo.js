// Takes back a reader's edits, one at a time, by a button or by Ctrl+Z.

import { button } from "./controls.js";

/** `snapshot()` gives the explorer's state as plain data, and `restore(state)` shows it again. */
export function undoer(host, { snapshot, restore }) {
  const earlier = [];
  let lastGesture;
  const element = button("Undo", undo);
  // A button that is truly disabled would drop the keyboard's focus.
  element.ariaDisabled = true;

  function undo() {
    if (!earlier.length) return;
    lastGesture = null;
    restore(earlier.pop());
    element.ariaDisabled = !earlier.length;
    // The point that had the focus may be gone.
    if (!host.querySelector(":focus:not([hidden], :disabled)")) element.focus({ preventScroll: true });
  }

  host.addEventListener("pointerdown", () => (lastGesture = null), { capture: true });
  host.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    // A text field has an undo of its own.
    if (!isUndo || event.target.matches("[type=text]")) return;
    event.preventDefault();
    undo();
  });

  return {
    element,
    /** Comes before an edit. The steps of one `gesture`, such as a drag, are undone together. */
    remember(gesture) {
      if (!gesture || gesture !== lastGesture) earlier.push(structuredClone(snapshot()));
      lastGesture = gesture;
      element.ariaDisabled = false;
    },
  };
}
