// A print button, and the switch that puts hints and solutions in the printed page.
// The theme unfolds every <details> for printing, and print.css hides those that are not wanted.

import { html } from "./explorers/elements.js";

if (document.querySelector("details.hint, details.solution")) {
  const include = html("input", { type: "checkbox" });
  include.checked = new URLSearchParams(location.search).has("solutions");
  const options = html(
    "p",
    { class: "print-options" },
    html("button", { type: "button", onclick: () => print() }, "Print"),
    html("label", {}, include, "with hints and solutions"),
  );
  document.querySelector(".md-content__inner").prepend(options);
}
