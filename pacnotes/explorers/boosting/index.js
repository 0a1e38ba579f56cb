// The boosting explorer: holds the labelled points and the round, and keeps the parts in step.

import { KEYS, board } from "../board.js";
import { announcer, button } from "../controls.js";
import { html } from "../elements.js";
import { choiceField } from "../fields.js";
import { percent } from "../format.js";
import { parsePoints, place, readLabels, roomiest, writeLabels, writePoints } from "../points.js";
import { undoer } from "../undo.js";
import { adaboost } from "./adaboost.js";
import { chart } from "./chart.js";
import { drawing, outerRadius } from "./drawing.js";
import { explanation, outcome, weighing } from "./words.js";

const LEGEND =
  "A dot is +1, a cross is −1, and its area is its weight. The vote says +1 where it is shaded. " +
  "The dashed line is the newest stump, with arrows to its +1 side, and its mistakes are ringed. " +
  "Pick a point to give it the blue halo, and to read its weight, flip it or remove it. " +
  "x₁ runs across, and x₂ up.";
const STEPS = { Start: -Infinity, Back: -1, "Next round": 1, "+10": 10, End: Infinity };

export const SETTINGS = ["points", "labels", "round", "adding", "selected"];

export function mount(host, data, link, address) {
  const { most_points: mostPoints, most_coordinate: most, most_rounds: mostRounds, tie } = data;
  const names = Array.from({ length: mostPoints }, (_, i) => String.fromCharCode(65 + i));
  const presets = { "As at first": data.opening, ...data.presets };
  const named = ({ points, labels }) =>
    points.map((at, i) => ({ name: names[i], at, label: labels[i] }));
  // The round that was asked for outlasts an edit that, for a moment, ends the run sooner.
  let [points, wanted, run, selected] = [named(data.opening), data.rounds];

  const find = (name) => points.find((point) => point.name === name);
  const shown = () => run.rounds.slice(0, wanted);
  const undo = undoer(host, {
    snapshot: () => ({ points, wanted, selected }),
    restore(state) {
      ({ points, wanted, selected } = state);
      edited("Undone.");
    },
  });

  const actions = {
    add(at) {
      const name = names.find((name) => !find(name));
      if (!name) {
        problem.textContent = `The limit is ${mostPoints} points. Move one, or remove one first.`;
        return announce(problem.textContent);
      }
      undo.remember();
      points.push({ name, at, label: Number(adding.value === "positive") });
      points.sort((a, b) => a.name.localeCompare(b.name));
      selected = name;
      edited(`Added a point at ${place(at)}.`);
    },
    move(name, at) {
      undo.remember(`move ${name}`);
      find(name).at = at;
      edited(`Moved to ${place(at)}.`);
    },
    flip(name) {
      undo.remember();
      find(name).label ^= 1;
      edited(`Now ${find(name).label ? "positive" : "negative"}.`);
    },
    remove(name) {
      const hadFocus = grid.element.contains(document.activeElement);
      undo.remember();
      points = points.filter((point) => point.name !== name);
      edited("Removed.");
      if (!points.length) add.focus({ preventScroll: true });
      else if (hadFocus) grid.focus(selected);
    },
    select(name) {
      select(name);
      address.save(texts());
    },
  };

  const preset = choiceField({
    label: "Points",
    choices: { "": "Your own", ...Object.fromEntries(Object.keys(presets).map((t) => [t, t])) },
    onchange: () => replace(named(presets[preset.value])),
  });
  preset.input.options[0].disabled = true;
  const adding = choiceField({
    label: "New points are",
    choices: { positive: "● positive", negative: "× negative" },
    value: "positive",
    onchange: () => address.save(texts()),
  });
  const add = button("Add", () => actions.add(roomiest(points.map(({ at }) => at), 2, most)));
  const flip = button("Flip", () => actions.flip(selected));
  const remove = button("Remove", () => actions.remove(selected));
  const clear = button("Clear", () => {
    replace([]);
    add.focus({ preventScroll: true });
  });
  const steppers = Object.entries(STEPS).map(([title, step]) => [button(title, () => go(step)), step]);
  const picture = drawing({ names, most, tie });
  const grid = board({ names, most, actions, picture: picture.element });
  const history = chart(link);
  const [verdict, account, weight, problem] = ["verdict", "explanation", "weight", "problem"].map(
    (name) => html("p", { class: name }),
  );
  const { element: status, announce } = announcer();

  const roundAfter = (step) => Math.min(Math.max(shown().length + step, 0), run.rounds.length);

  function go(step) {
    if (roundAfter(step) === shown().length) return announce(account.textContent);
    wanted = roundAfter(step);
    show();
    changed();
  }

  function select(name) {
    selected = name;
    grid.select(name);
    flip.disabled = remove.disabled = clear.disabled = !name;
    showWeight();
  }

  /** The points, each with what the round on show has made of it. */
  function weighted() {
    const newest = shown().at(-1);
    return points.map((point, i) => {
      const [weight, isRinged] = [newest?.weights[i] ?? 1 / points.length, newest?.wrong[i]];
      const detail = `, weight ${percent(weight)}${isRinged ? ", ringed" : ""}`;
      return { ...point, weight, isRinged, detail, radius: outerRadius(weight) };
    });
  }

  function showWeight() {
    weight.textContent = weighing(weighted().find(({ name }) => name === selected));
  }

  function replace(newPoints) {
    undo.remember();
    [points, wanted] = [newPoints, 0];
    edited();
  }

  function rerun() {
    run = adaboost(points, { mostRounds, tie });
    select((find(selected) ?? points.at(-1))?.name);
    problem.textContent = "";
    const asText = (some) => JSON.stringify(some.map(({ at, label }) => [at, label]));
    const isShown = (title) => asText(named(presets[title])) === asText(points);
    preset.set(Object.keys(presets).find(isShown) ?? "");
    show();
  }

  function show() {
    const rounds = shown();
    grid.show(weighted(), 2);
    picture.show(weighted(), rounds);
    showWeight();
    history.show(rounds, points.length);
    const round = html("strong", {}, `Round ${rounds.length}:`);
    verdict.replaceChildren(round, ` ${outcome(rounds, run, points.length)}`);
    account.textContent = explanation(rounds, run);
    // A button that is truly disabled would drop the keyboard's focus.
    for (const [stepper, step] of steppers) stepper.ariaDisabled = roundAfter(step) === rounds.length;
  }

  function edited(...news) {
    rerun();
    changed(...news);
  }

  function changed(...news) {
    announce(...news, verdict.textContent, account.textContent);
    address.save(texts());
  }

  function texts() {
    const labels = writeLabels(points);
    const state = { points: writePoints(points), labels, round: wanted, adding: adding.value };
    return { ...state, ...(selected && { selected }) };
  }

  function openAddress() {
    const linked = address.read("points", (text) => parsePoints(text, { d: 2, most, names }));
    if (linked) points = linked.map((point, i) => ({ ...point, label: 1 - (i % 2) }));
    readLabels(address, "labels", points);
    const round = (text) => (/^\d+$/.test(text) && Number(text) <= mostRounds ? Number(text) : null);
    wanted = address.read("round", round) ?? wanted;
    adding.set(address.read("adding", adding.parse) ?? adding.value);
    selected = address.read("selected", (name) => find(name)?.name ?? null);
    rerun();
    address.offer(texts());
  }

  host.append(
    html("p", { class: "help" }, `Drag a point, or click or tap to add one: up to ${mostPoints}.`),
    html(
      "div",
      { class: "stage" },
      html("div", { class: "controls settings" }, preset.element, adding.element),
      html("div", { class: "controls tools editing" }, add, flip, remove, clear, undo.element, problem),
      html("div", { class: "plane" }, grid.element, weight),
      verdict,
      html("div", { class: "controls tools stepping" }, steppers.map(([stepper]) => stepper)),
      account,
      history.element,
    ),
    html("p", { class: "help" }, LEGEND),
    html("p", { class: "help keys" }, KEYS),
    status,
  );
  openAddress();
}
