// The list of results, and the line above it.

import { html } from "../explorers/elements.js";
import { marked } from "./marks.js";

const SITE = new URL("../../../", import.meta.url);

export function summary({ query, results, total, renamed, isPartial }) {
  if (!query) return "Type a term, a symbol or a label";
  // With no word to miss, the query is only such words as "a" and "the".
  if (!total) return isPartial ? "Nothing found" : "Keep typing";
  const count = total === 1 ? "1 passage" : `${total} passages`;
  const shown = total > results.length ? `best ${results.length} of ${count}` : count;
  const names = renamed.map(({ other, ours }) => `For “${other}”, see “${ours}”. `).join("");
  return names + (isPartial ? `Nothing has every word. With some: ${shown}` : `Found: ${shown}`);
}

export function item({ location, page, label, title, terms = [], text, marks }, { highlight }) {
  const href = new URL(location, SITE);
  if (highlight && marks.length) href.searchParams.set("h", marks.join(" "));
  const heading = [label, title].filter(Boolean).join(" · ") || terms.join(", ");
  const passage = html(
    "div",
    { class: "md-search-result__article md-typeset passage" },
    html("h2", {}, marked(heading, marks)),
    location.includes("#") ? html("p", { class: "place" }, page) : "",
    html("p", {}, marked(text, marks)),
  );
  const link = html("a", { href, class: "md-search-result__link", tabindex: -1 }, passage);
  return html("li", { class: "md-search-result__item" }, link);
}
