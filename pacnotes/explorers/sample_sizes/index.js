// The sample-size explorer: reads the settings, and keeps the plot, list and address in step.

import { announcer } from "../controls.js";
import { html } from "../elements.js";
import { answer, boundsFor } from "./bounds.js";
import { form } from "./form.js";
import { stepped } from "./layout.js";
import { plot } from "./plot.js";
import { digestRow, resultRow, summary } from "./results.js";

const HELP = "Drag the ruler across the curves, or Tab to it and use the arrows.";
const ASSUMED = {
  boxes: "The target is a box. Each bound is for the worst target and distribution.",
  finite: "The target may be any member of the class. Only the agnostic bound needs no target.",
  vc: "The target may be any member of the class, and the distribution is arbitrary.",
  test: "Each bound holds on its own with probability at least 1 − δ.",
};

export const SETTINGS = ["find", "class", "d", "size", "v", "epsilon", "m", "errors", "delta"];

export function mount(host, data, link, address) {
  let settings, bounds;
  const inputs = form(data, () => {
    rebuild();
    changed();
  });
  const picture = plot({
    move: (value) => setGiven(Number(value.toPrecision(2))),
    step: (steps) => setGiven(stepped(settings[given()], steps, given() === "m")),
  });
  const digest = html("div", { class: "digest", "aria-hidden": "true" });
  const results = html("ul", { class: "answers", role: "list" });
  const assumed = html("p", { class: "help" });
  const { element: status, announce } = announcer();

  const given = () => (settings.find === "m" ? "epsilon" : "m");

  /** Moves the ruler. The bounds stay as they are, and so do their curves. */
  function setGiven(value) {
    const { least, most } = data.limits[given()];
    const allowed = Math.min(Math.max(value, least, settings.errors ?? 0), most);
    inputs.set(given(), given() === "m" ? Math.round(allowed) : allowed);
    settings = inputs.read();
    changed(`${given()} is ${settings[given()]}. `);
  }

  function rebuild() {
    settings = inputs.read();
    bounds = settings && boundsFor(settings, data.vcLower);
  }

  /** Shows the answers, and returns them in words. */
  function show() {
    assumed.textContent = settings ? ASSUMED[settings.class] : "";
    // A half-typed number must not make the page jump.
    for (const part of [digest, results]) {
      part.style.minHeight = settings ? "" : `${part.offsetHeight}px`;
    }
    picture.element.classList.toggle("waiting", !settings);
    const answers = settings ? bounds.map((bound) => answer(bound, settings)) : [];
    picture.show(settings && { settings, answers });
    digest.replaceChildren(...answers.map((found) => digestRow(found, settings)));
    results.replaceChildren(...answers.map((found) => resultRow(found, settings, link)));
    return summary(answers, settings);
  }

  function changed(news = "") {
    announce(news + show());
    address.save(settings && inputs.texts());
  }

  picture.element.append(html("p", { class: "help wait" }, "Correct the entry to see the bounds."));
  const help = html("p", { class: "help" }, HELP);
  host.append(inputs.element, digest, picture.element, help, results, assumed, status);
  inputs.fill(address);
  rebuild();
  show();
  address.offer(settings ? inputs.texts() : address.linked);
}
