// The sample-size explorer: reads the settings, and keeps the plot, list and address in step.

import { announcer } from "../controls.js";
import { html } from "../elements.js";
import { addressWith, addressWriter, land, readAddress } from "./address.js";
import { answer, boundsFor } from "./bounds.js";
import { form } from "./form.js";
import { stepped } from "./layout.js";
import { plot } from "./plot.js";
import { resultRow, summary } from "./results.js";

const HELP = "Drag the ruler across the curves, or Tab to it and use the arrows.";
const ASSUMED = {
  boxes: "The target is a box. Each bound is for the worst target and distribution.",
  finite: "The target may be any member of the class. Only the agnostic bound needs no target.",
  vc: "The target may be any member of the class, and the distribution is arbitrary.",
  test: "Each bound holds on its own with probability at least 1 − δ.",
};

export function mount(host, data, link) {
  let settings, bounds;
  const inputs = form(data, () => {
    rebuild();
    changed();
  });
  const picture = plot({
    move: (value) => setGiven(Number(value.toPrecision(2))),
    step: (steps) => setGiven(stepped(settings[given()], steps, given() === "m")),
  });
  const save = addressWriter(inputs.names, host);
  const notice = html("p", { class: "problem notice" });
  const results = html("ul", { class: "answers", role: "list" });
  const assumed = html("span");
  const share = html("a", { class: "share" }, "Link to these settings");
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
    const url = addressWith(inputs.names, inputs.texts());
    url.hash = host.closest("figure").id;
    share.href = url;
    assumed.textContent = settings ? `${ASSUMED[settings.class]} ` : "";
    // A half-typed number must not make the page jump.
    results.style.minHeight = settings ? "" : `${results.offsetHeight}px`;
    picture.element.classList.toggle("waiting", !settings);
    const answers = settings ? bounds.map((bound) => answer(bound, settings)) : [];
    picture.show(settings && { settings, answers });
    results.replaceChildren(...answers.map((found) => resultRow(found, settings, link)));
    return summary(answers, settings);
  }

  function changed(news = "") {
    notice.textContent = "";
    const words = news + show();
    save(inputs.texts());
    announce(words);
  }

  picture.element.append(html("p", { class: "help wait" }, "Correct the entry to see the bounds."));
  host.append(
    notice,
    inputs.element,
    html("p", { class: "help" }, HELP),
    picture.element,
    results,
    html("p", { class: "help" }, assumed, share),
    status,
  );
  const linked = readAddress(inputs.names);
  notice.textContent = inputs.fill(linked).join(" ");
  rebuild();
  show();
  if (Object.keys(linked).length) land(host);
}
