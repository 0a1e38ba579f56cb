// The grid on which points are placed and moved.

import { draggable, pointerAt } from "./controls.js";
import { html, svg } from "./elements.js";
import { inPlane, place, same } from "./points.js";

export const KEYS =
  "Keys: Tab to a point; arrows move it, Space flips its label and Delete removes it. " +
  "Ctrl+Z undoes.";
// In units of the drawing, which are about a pixel each.
const [SIDE, MARGIN, LINE_HEIGHT] = [272, 30, 130];
// In steps of the grid.
const [LEAST_HALO, HALO_GAP] = [0.47, 0.22];

/**
 * `actions` has add(at), move(name, at), select(name), flip(name) and remove(name). `picture` is
 * drawn under the halos, in the grid's own coordinates. A point's `detail` is said with its name,
 * and its halo keeps clear of its `radius`.
 */
export function board({ names, most, actions, picture, isTagged }) {
  const [width, step] = [SIDE + 2 * MARGIN, SIDE / most];
  const ticks = Array.from({ length: most + 1 }, (_, tick) => tick);
  let [d, points, originY] = [0, [], 0];

  const onScreen = ([x, y]) => [MARGIN + x * step, originY - y * step];
  const snapped = (at) => at.slice(0, d).map((x) => Math.min(Math.max(Math.round(x), 0), most));
  const position = (name) => points.find((point) => point.name === name)?.at;
  const moveTo = (element, at) =>
    element.setAttribute("transform", `translate(${onScreen(inPlane(at))})`);

  function under(event) {
    const { x, y } = pointerAt(event, paper);
    return snapped([(x - MARGIN) / step, (originY - y) / step]);
  }

  function shift(name, from, steps) {
    // A key can remove the point in the middle of a drag.
    if (!position(name)) return;
    const to = snapped(from.map((value, axis) => value + steps[axis]));
    if (!same(to, position(name))) actions.move(name, to);
  }

  function handle(name) {
    function onkeydown(event) {
      const { flip, remove } = actions;
      const action = { Delete: remove, Backspace: remove, Enter: flip, " ": flip }[event.key];
      if (!action) return;
      event.preventDefault();
      if (!event.repeat) action(name);
    }
    const element = svg(
      "g",
      { class: "point", "data-name": name, onkeydown },
      svg("circle", { class: "reach", r: 0.62 * step }),
      svg("circle", { class: "halo" }),
    );
    draggable(element, {
      label: name,
      grab() {
        const from = position(name);
        return (right, down) => shift(name, from, [right / step, -down / step]);
      },
      nudge: (right, up) => shift(name, position(name), d === 1 ? [right + up] : [right, up]),
    });
    return element;
  }

  const handles = new Map(names.map((name) => [name, handle(name)]));
  const ghost = svg("circle", { class: "ghost", r: 0.17 * step });
  // A click comes only after a tap, so a swipe over the grid still scrolls the page.
  const paper = svg("rect", {
    class: "paper",
    width: "100%",
    height: "100%",
    onclick(event) {
      actions.add(under(event));
      // So that the keys act on the new point.
      element.querySelector(".chosen").focus({ preventScroll: true });
    },
    onpointermove: (event) => moveTo(ghost, under(event)),
  });
  const [grid, tags] = [0, 1].map(() => svg("g", { "aria-hidden": true }));
  const element = svg(
    "svg",
    { class: "board", role: "group", "aria-label": "The points" },
    [paper, grid, ghost, picture, ...handles.values(), tags],
  );
  // Chromium lets Tab stop at any part of an SVG that listens for focus, so listen outside it.
  const onfocus = ({ target }) => target.dataset.name && actions.select(target.dataset.name);

  function drawGrid() {
    const height = d === 1 ? LINE_HEIGHT : width;
    originY = d === 1 ? height / 2 : height - MARGIN;
    element.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const transform = `translate(${onScreen([0, 0])}) scale(${step} ${-step})`;
    picture.setAttribute("transform", transform);
    const lines =
      d === 1
        ? [`M-1,0H${most + 1}`, ...ticks.map((tick) => `M${tick},-0.12v0.24`)]
        : ticks.map((tick) => `M${tick},0V${most}M0,${tick}H${most}`);
    const numbered = ticks.filter((tick) => step > 30 || tick % 2 === 0);
    const number = (tick, x, y) => svg("text", { class: "tick", x, y }, String(tick));
    grid.replaceChildren(
      svg("path", { class: "lines", d: lines.join(""), transform }),
      ...numbered.map((tick) => number(tick, MARGIN + tick * step, originY + (d === 1 ? 30 : 22))),
      ...(d === 1 ? [] : numbered.map((tick) => number(tick, MARGIN - 21, originY - tick * step))),
    );
  }

  /** Points in the same place share one tag. */
  function tag({ name, at }) {
    const here = points.filter((point) => same(point.at, at)).map((point) => point.name);
    if (here[0] !== name) return [];
    const [x, y] = onScreen(inPlane(at));
    const half = 5.5 * here.length;
    const across = Math.min(Math.max(d === 1 ? x : x + 11 + half, half), width - half);
    return svg("text", { class: "tag", x: across, y: y - (d === 1 ? 28 : 17) }, here.join(""));
  }

  function show(shown, dimension) {
    points = shown;
    if (d !== dimension) {
      d = dimension;
      drawGrid();
    }
    if (isTagged) tags.replaceChildren(...points.flatMap(tag));
    element.classList.toggle("full", points.length === names.length);
    for (const [name, grip] of handles) {
      const point = points.find((point) => point.name === name);
      grip.toggleAttribute("hidden", !point);
      if (!point) continue;
      const sign = point.label ? "positive" : "negative";
      grip.setAttribute("aria-label", `Point ${name} at ${place(point.at)}, ${sign}${point.detail ?? ""}`);
      const halo = Math.max((point.radius ?? 0) + HALO_GAP, LEAST_HALO);
      grip.querySelector(".halo").setAttribute("r", halo * step);
      moveTo(grip, point.at);
    }
  }

  return {
    element: html("div", { class: "board-frame", onfocusin: onfocus }, element),
    show,
    focus: (name) => handles.get(name).focus({ preventScroll: true }),
    select: (name) => handles.forEach((grip, key) => grip.classList.toggle("chosen", key === name)),
  };
}
