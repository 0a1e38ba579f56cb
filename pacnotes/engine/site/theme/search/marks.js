// Marks the words that a search found, in its results and on the page that it leads to.

import { html } from "../explorers/elements.js";
import { WORD } from "./words.js";

// A <mark> would break these, or be wiped by their own script.
const UNMARKED = "math, svg, script, style, textarea, select, .explorer, mark";

/** The text as strings and <mark> elements. `marks` are whole words, in lower case. */
export function marked(text, marks, attributes = {}) {
  const parts = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!marks.includes(word.toLowerCase())) continue;
    parts.push(text.slice(end, index), html("mark", attributes, word));
    end = index + word.length;
  }
  return [...parts, text.slice(end)];
}

export function markPage() {
  const marks = new URLSearchParams(location.search).get("h")?.toLowerCase().split(" ");
  const content = document.querySelector(".md-content");
  if (!marks || !content) return;
  const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter((each) => !each.parentElement.closest(UNMARKED))) {
    const parts = marked(node.data, marks, { "data-md-highlight": "" });
    if (parts.length > 1) node.replaceWith(...parts);
  }
}
