// The number of labellings given, beside the Sauer–Shelah sum and 2^m.

import { html } from "../elements.js";
import { sauerSum, sauerTerms } from "./labellings.js";

function row(name, title, link) {
  const [value, bar, note] = [html("strong"), html("div", { class: "bar" }), html("span")];
  const heading = html("div", { class: "heading" }, html("span", {}, ...title), value);
  const footing = html("div", { class: "help" }, note, link);
  return {
    element: html("div", { class: `count ${name}` }, heading, bar, footing),
    show(count, every, words) {
      value.textContent = count ?? "none";
      bar.style.setProperty("--share", `${(100 * (count ?? 0)) / every}%`);
      note.textContent = footing.querySelector("a") ? `${words} · ` : words;
    },
  };
}

export function counts(link) {
  const theorem = html("span");
  const rows = {
    given: row("given", ["Labellings given"], theorem),
    sauer: row("sauer", ["Sauer–Shelah sum"], link("sauer-shelah")),
    every: row("every", ["All labellings, 2", html("sup", {}, "m")], link("shattering")),
  };

  function show({ m, given, family }) {
    const [every, v] = [2 ** m, family.vc_dim];
    theorem.replaceChildren(link(family.theorem));
    rows.given.show(given, every, v === null ? "Infinite VC dimension" : `VC dimension v = ${v}`);
    if (v === null) rows.sauer.show(null, every, "It needs a finite v");
    else rows.sauer.show(sauerSum(m, v), every, sauerTerms(m, v).join(" + "));
    rows.every.show(every, every, `m = ${m} ${m === 1 ? "point" : "points"}`);
  }

  const elements = Object.values(rows).map(({ element }) => element);
  return { element: html("div", { class: "counts" }, elements), show };
}
