// The rectangles explorer: holds the settings and the sample, and keeps the parts in step.

import { announcer, button, choiceField } from "../controls.js";
import { html } from "../elements.js";
import { percent } from "../format.js";
import { distribution } from "./distributions.js";
import { experiment } from "./experiment.js";
import { edgeFields, slidingField } from "./fields.js";
import { plane } from "./plane.js";
import { readout, reasoning, verdict } from "./readout.js";
import { outcome } from "./trials.js";

const HELP = "Drag the target or its handles. Or Tab to one and use the arrows; Shift goes faster.";

export function mount(host, data, link) {
  let scene, source, target, edges;
  // Every point drawn so far. The sample is the first m, so changing m keeps the others in place.
  let drawn = data.sample;

  const titles = Object.entries(data.scenes).map(([name, { title }]) => [name, title]);
  const menu = choiceField({
    label: "Distribution",
    choices: Object.fromEntries(titles),
    value: data.scene,
    onchange() {
      drawn = [];
      openScene();
      changed();
    },
  });
  const m = slidingField({ label: "Sample size, m", ...data.m, whole: true, onchange: changed });
  const epsilon = slidingField({ label: "Allowed error, ε", ...data.epsilon, onchange: changed });
  const resample = button("New sample", () => {
    drawn = [];
    announce(showSample());
  });
  const picture = plane((moved) => {
    edges.set(moved);
    changed(`Target from ${moved[0]} to ${moved[1]} across, and ${moved[2]} to ${moved[3]} up. `);
  });
  const [numbers, edgeSlot] = [html("div", { class: "readout" }), html("div", { class: "edges" })];
  const { element: status, announce } = announcer();
  const runs = experiment({ trials: data.trials, link, announce });

  function openScene() {
    scene = data.scenes[menu.value];
    source = distribution(scene.law);
    edges = edgeFields(scene, changed);
    edgeSlot.replaceChildren(edges.element);
  }

  /** Null while any field shows a message. */
  function settings() {
    if ([m, epsilon, edges].some(({ value }) => value === null)) return null;
    return { distribution: source, target: edges.value, m: m.value, epsilon: epsilon.value };
  }

  /** Draws the sample and its result, and returns them in words. */
  function showSample() {
    const chosen = settings();
    target = edges.value ?? target;
    resample.disabled = !chosen;
    // A half-typed number must not move the field that it is being typed in.
    numbers.style.minHeight = chosen ? "" : `${numbers.offsetHeight}px`;
    if (!chosen) {
      picture.show({ scene, target });
      numbers.replaceChildren(html("p", { class: "help" }, "Correct the entry to see the result."));
      return "";
    }
    drawn = drawn.concat(source.sample(Math.max(chosen.m - drawn.length, 0)));
    const points = drawn.slice(0, chosen.m);
    const result = outcome(chosen, points);
    picture.show({ scene, target, points, result });
    numbers.replaceChildren(...readout({ scene, points, result }, link));
    return `True error ${percent(result.error)}, ${verdict(result)}. ${reasoning(result)}`;
  }

  function changed(news = "") {
    runs.reset(settings());
    announce(news + showSample());
  }

  menu.element.append(resample);
  host.append(
    html("div", { class: "controls settings" }, menu.element, m.element, epsilon.element),
    html("p", { class: "help" }, HELP),
    html("div", { class: "stage" }, picture.element, numbers, edgeSlot),
    runs.element,
    status,
  );
  openScene();
  runs.reset(settings());
  showSample();
}
