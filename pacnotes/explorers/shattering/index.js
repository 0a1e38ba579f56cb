// The shattering explorer: holds the class and the labelled points, and keeps the parts in step.

import { KEYS, board } from "../board.js";
import { announcer, button } from "../controls.js";
import { html } from "../elements.js";
import { choiceField } from "../fields.js";
import { parsePoints, place, readLabels, roomiest, same, writeLabels, writePoints } from "../points.js";
import { undoer } from "../undo.js";
import { counts } from "./counts.js";
import { drawing } from "./drawing.js";
import { gallery } from "./gallery.js";
import { attempts } from "./labellings.js";
import { others, reason } from "./words.js";

const DOT_RADIUS = 0.17;
// The name in the address of the points with each number of coordinates.
const SPACES = { 1: "line", 2: "plane" };

export const SETTINGS = ["class", ...Object.values(SPACES), "labels", "others", "selected"];

export function mount(host, data, link, address) {
  const { families, presets, most_points: mostPoints, most_coordinate: most } = data;
  const names = Array.from({ length: mostPoints }, (_, i) => String.fromCharCode(65 + i));
  const labelled = (some) => some.map((point, i) => ({ ...point, label: 1 - (i % 2) }));
  const named = (places) => labelled(places.map((at, i) => ({ name: names[i], at })));
  // The line and the plane each keep their own points while the other is shown.
  const kept = Object.fromEntries(
    Object.entries(presets).map(([d, sets]) => [d, named(Object.values(sets)[0])]),
  );
  kept[families[data.family].d] = named(data.points);
  let family, points, results, selected;

  const places = () => points.map(({ at }) => at);
  const find = (name) => points.find((point) => point.name === name);
  const picked = () => results.findIndex(({ labels }) => same(labels, points.map((p) => p.label)));
  const relabel = ({ labels }) => points.forEach((point, i) => (point.label = labels[i]));
  const pointsNotShown = () => kept[family.d === 1 ? 2 : 1];
  const undo = undoer(host, {
    snapshot: () => ({ className: menu.value, spaces: kept, selected }),
    restore(state) {
      menu.set(state.className);
      Object.assign(kept, state.spaces);
      selected = state.selected;
      openFamily();
      changed("Undone.", verdict.textContent);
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
      const added = [...points, { name, at, label: 0 }];
      replace(added.sort((a, b) => a.name.localeCompare(b.name)));
      select(name);
      changed(`Added ${name} at ${place(at)}.`, verdict.textContent);
    },
    move(name, at) {
      undo.remember(`move ${name}`);
      find(name).at = at;
      recount();
      changed(`${name} at ${place(at)}.`, verdict.textContent);
    },
    flip(name) {
      undo.remember();
      find(name).label ^= 1;
      changed();
    },
    remove(name) {
      const hadFocus = grid.element.contains(document.activeElement);
      undo.remember();
      replace(points.filter((point) => point.name !== name));
      changed(`Removed ${name}.`, verdict.textContent);
      if (!points.length) add.focus({ preventScroll: true });
      else if (hadFocus) grid.focus(selected);
    },
    select(name) {
      select(name);
      address.save(texts());
    },
  };

  const titles = Object.entries(families).map(([name, { title }]) => [name, title]);
  const menu = choiceField({
    label: "Class",
    choices: Object.fromEntries(titles),
    value: data.family,
    onchange() {
      openFamily();
      changed(verdict.textContent);
    },
  });
  const preset = choiceField({
    label: "Points",
    choices: {},
    onchange() {
      undo.remember();
      replace(named(presets[family.d][preset.value]));
      pickImpossible();
      changed(verdict.textContent);
    },
  });
  const add = button("Add", () => actions.add(roomiest(places(), family.d, most)));
  const flip = button("Flip", () => actions.flip(selected));
  const remove = button("Remove", () => actions.remove(selected));
  const clear = button("Clear", () => {
    undo.remember();
    replace([]);
    changed("Removed every point.", verdict.textContent);
    add.focus({ preventScroll: true });
  });
  const next = button("Next impossible", () => {
    const now = picked();
    const impossible = results.filter(({ given }) => !given);
    pick(results.find(({ given }, index) => !given && index > now) ?? impossible[0]);
  });
  const picture = drawing();
  const grid = board({ names, most, actions, picture: picture.element, isTagged: true });
  const tiles = gallery((index) => pick(results[index]));
  const numbers = counts(link);
  const [verdict, explanation, problem] = ["verdict", "explanation", "problem"].map((name) =>
    html("p", { class: name }),
  );
  const { element: status, announce } = announcer();

  function select(name) {
    selected = name;
    grid.select(name);
    flip.textContent = `Flip ${name ?? ""}`.trim();
    remove.textContent = `Remove ${name ?? ""}`.trim();
    flip.disabled = remove.disabled = clear.disabled = !name;
  }

  function pick(labelling) {
    undo.remember("pick");
    relabel(labelling);
    changed();
  }

  function openFamily() {
    family = families[menu.value];
    const options = Object.keys(presets[family.d]).map((title) => html("option", {}, title));
    const own = html("option", { value: "", disabled: true }, "Your own");
    preset.input.replaceChildren(own, ...options);
    replace(kept[family.d]);
  }

  /** For points that the reader has not labelled: the evidence for "Not shattered", if any. */
  function pickImpossible() {
    const failure = results.findLast(({ given }) => !given);
    if (failure) relabel(failure);
  }

  function replace(newPoints) {
    points = kept[family.d] = newPoints;
    recount();
    select((find(selected) ?? points.at(-1))?.name);
  }

  function recount() {
    results = attempts(places(), menu.value);
    const given = results.filter((result) => result.given).length;
    const shattered = given === results.length;
    verdict.classList.toggle("impossible", !shattered);
    verdict.replaceChildren(
      html("strong", {}, shattered ? "Shattered:" : "Not shattered:"),
      ` ${given} of ${results.length} ${points.length ? "labellings" : "labelling"}.`,
    );
    numbers.show({ m: points.length, given, family });
    tiles.show({ points: places(), d: family.d, attempts: results });
    next.disabled = shattered;
    problem.textContent = "";
    const matches = ([, set]) => JSON.stringify(set) === JSON.stringify(places());
    preset.input.value = Object.entries(presets[family.d]).find(matches)?.[0] ?? "";
  }

  /** Draws the picked labelling large, and returns it in words. */
  function showPicked() {
    const index = picked();
    const attempt = results[index];
    grid.show(points, family.d);
    picture.show(places(), attempt, DOT_RADIUS);
    tiles.pick(index);
    const outcome = `(${attempt.labels.join(", ")}) is ${attempt.given ? "given" : "impossible"}.`;
    explanation.classList.toggle("impossible", !attempt.given);
    explanation.replaceChildren(
      html("strong", {}, points.length ? outcome : "The empty labelling is given."),
      " ",
      points.length ? reason(points, attempt, family.member) : "Add a point to begin.",
      attempt.given ? others(results.filter(({ given }) => !given).length) : "",
    );
    return explanation.textContent;
  }

  function texts() {
    const spaces = Object.entries(SPACES).map(([d, name]) => [name, writePoints(kept[d])]);
    const labelling = { labels: writeLabels(points), others: writeLabels(pointsNotShown()) };
    const state = { class: menu.value, ...Object.fromEntries(spaces), ...labelling };
    return { ...state, ...(selected && { selected }) };
  }

  function changed(...news) {
    announce(...news, showPicked());
    address.save(texts());
  }

  function openAddress() {
    menu.set(address.read("class", menu.parse) ?? data.family);
    for (const [d, name] of Object.entries(SPACES)) {
      const linked = address.read(name, (text) => parsePoints(text, { d: Number(d), most, names }));
      if (linked) kept[d] = labelled(linked);
    }
    openFamily();
    pickImpossible();
    readLabels(address, "labels", points);
    readLabels(address, "others", pointsNotShown());
    select(address.read("selected", (name) => find(name)?.name ?? null) ?? selected);
    showPicked();
    address.offer(texts());
  }

  const help = `Drag a point, or click or tap to add one: up to ${mostPoints}. They may coincide.`;
  host.append(
    html("div", { class: "controls settings" }, menu.element, preset.element),
    html("p", { class: "help" }, help),
    html(
      "div",
      { class: "stage" },
      verdict,
      html(
        "div",
        { class: "editor" },
        grid.element,
        html("div", { class: "controls tools" }, add, flip, remove, clear, undo.element),
        problem,
      ),
      numbers.element,
      explanation,
      html(
        "div",
        { class: "labellings" },
        html("div", { class: "controls" }, html("span", {}, "Pick one to see it large."), next),
        tiles.element,
      ),
    ),
    html("p", { class: "help keys" }, KEYS),
    status,
  );
  openAddress();
}
