// The vote's training error and its bound, for the rounds so far.

import { html, svg } from "../elements.js";
import { percent } from "../format.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 150, 42, 286, 9, 113];
const SPANS = [5, 10, 20, 50, 100, 200];

export function chart(link) {
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  const [error, bound] = [html("strong"), html("strong")];
  const theorem = link("adaboost-training");
  const element = html(
    "div",
    { class: "history" },
    html("p", { class: "legend error" }, "Training error: ", error),
    html("p", { class: "legend bound" }, "Its bound", theorem && [" in ", theorem], ": ", bound),
    picture,
  );

  function show(rounds, m) {
    const span = SPANS.find((span) => span >= rounds.length) ?? rounds.length;
    const x = (round) => LEFT + ((RIGHT - LEFT) * round) / span;
    const y = (share) => BOTTOM - (BOTTOM - TOP) * share;
    const text = (words, x, y, anchor = "middle") =>
      svg("text", { x, y, "text-anchor": anchor }, String(words));
    const curve = (name, share) => {
      const corners = rounds.map((round, t) => [x(t + 1), y(share(round))]);
      const dots = corners.slice(-1).map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 }));
      return svg("g", { class: name }, dots.length ? svg("path", { d: `M${corners.join("L")}` }) : [], dots);
    };
    const [shares, ticks] = [[0, 0.5, 1], [0, 1, 2, 3, 4, 5].map((fifth) => (fifth * span) / 5)];
    picture.replaceChildren(
      svg("path", { class: "lines", d: shares.map((s) => `M${LEFT},${y(s)}H${RIGHT}`).join("") }),
      ...shares.map((share) => text(percent(share), LEFT - 6, y(share) + 4, "end")),
      ...ticks.map((round) => text(round, x(round), BOTTOM + 17)),
      text("round", (LEFT + RIGHT) / 2, HEIGHT - 4),
      curve("bound", (round) => round.bound),
      curve("error", (round) => round.mistakes / m),
    );
    const newest = rounds.at(-1);
    error.textContent = newest ? percent(newest.mistakes / m) : "–";
    bound.textContent = newest ? percent(newest.bound, "up") : "–";
    const counts = rounds.map(({ mistakes }) => mistakes).join(", ");
    picture.setAttribute("aria-label", `The vote's mistakes, round by round: ${counts || "none yet"}.`);
  }
  return { element, show };
}
