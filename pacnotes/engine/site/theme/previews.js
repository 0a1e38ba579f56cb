// Shows what a reference leads to, beside the reference, on hover, focus or a first tap.

import { html } from "./explorers/elements.js";

const HOVER_DELAY = 250;
// The nearest of these around a target is what a reader means by it.
const WHOLE = "[data-label], .math.display, p, li, dd, td";
const LEFT_OUT = "details, .downloads, .explorer, .linking, .statement-heading .status, script";

const pages = new Map([[location.pathname, Promise.resolve(document)]]);
const card = html("div", { id: "preview", class: "preview md-typeset", role: "tooltip" });
let [wanted, shown, timer, byTouch] = [null, null, 0, false];

function pageOf(link) {
  if (!pages.has(link.pathname)) {
    const page = fetch(link.pathname)
      .then((reply) => (reply.ok ? reply.text() : Promise.reject(reply)))
      .then((text) => new DOMParser().parseFromString(text, "text/html"))
      .catch(() => void pages.delete(link.pathname));
    pages.set(link.pathname, page);
  }
  return pages.get(link.pathname);
}

function copyOf(original, address) {
  const copy = document.importNode(original, true);
  for (const part of copy.querySelectorAll(LEFT_OUT)) part.remove();
  // A drawing refers to its own parts by id, and the original may be on this page too.
  for (const element of [copy, ...copy.querySelectorAll("*")]) {
    for (const attribute of element.attributes) {
      const { localName: name, value } = attribute;
      if (name === "id") attribute.value = `preview-${value}`;
      else if (element instanceof SVGElement) {
        attribute.value = value.replace(name === "href" ? /^#/ : /(?<=url\()#/g, "#preview-");
      } else if (name === "href" || name === "src") attribute.value = new URL(value, address);
    }
    // The keyboard stays on the reference, where Enter leads to the original.
    if (element.matches("a")) element.tabIndex = -1;
    element.classList.remove("reference");
  }
  return copy;
}

function place(link) {
  const gap = 8;
  const [line] = link.getClientRects();
  const top = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
  const [above, below] = [line.top - top - 2 * gap, innerHeight - line.bottom - 2 * gap];
  card.style.maxHeight = "";
  const isBelow = card.offsetHeight <= below || below >= above;
  card.style.maxHeight = `${isBelow ? below : above}px`;
  const widest = document.documentElement.clientWidth - card.offsetWidth - gap;
  const y = isBelow ? line.bottom + gap : line.top - gap - card.offsetHeight;
  card.style.left = `${Math.max(gap, Math.min(line.left, widest)) + scrollX}px`;
  card.style.top = `${y + scrollY}px`;
}

function passageAt(page, hash) {
  const target = page.getElementById(decodeURIComponent(hash.slice(1)));
  if (target?.closest("[data-label]:not(.exercise) dfn")) return target.closest("[data-label]");
  return target?.closest(WHOLE) ?? target;
}

/** A lecture's title, its length and needs, and its first paragraph. */
function openingOf(page) {
  const title = page.querySelector("article h1")?.cloneNode(true);
  if (!title) return null;
  title.querySelector(".headerlink")?.remove();
  const needs = page.querySelector("details.needs > summary");
  const paragraph = page.querySelector("article > p");
  return html(
    "div",
    { class: "opening" },
    html("p", {}, html("strong", {}, ...title.childNodes)),
    needs ? html("p", { class: "needs" }, needs.textContent) : [],
    paragraph?.cloneNode(true) ?? [],
  );
}

/** Whether there was anything to show. */
async function show(link) {
  wanted = link;
  const page = await pageOf(link);
  const original = page && (link.hash ? passageAt(page, link.hash) : openingOf(page));
  if (!original || wanted !== link) return Boolean(original);
  hide();
  const go = html("a", { href: link.href, tabindex: -1, onclick: hide }, "Go there");
  card.replaceChildren(copyOf(original, link.href), html("p", { class: "go" }, go));
  document.body.append(card);
  link.setAttribute("aria-describedby", card.id);
  wanted = shown = link;
  place(link);
  return true;
}

function hide() {
  clearTimeout(timer);
  shown?.removeAttribute("aria-describedby");
  wanted = shown = null;
  card.remove();
}

function later(action) {
  clearTimeout(timer);
  timer = setTimeout(action, HOVER_DELAY);
}

const referenceAt = (event) => event.target.closest?.("a.reference");

addEventListener("pointerover", (event) => {
  if (event.pointerType === "touch") return;
  const link = referenceAt(event);
  if (card.contains(event.target) || (link && link === shown)) clearTimeout(timer);
  else if (link) later(() => show(link));
  else if (!wanted?.matches(":focus-visible")) later(hide);
});
addEventListener("pointerdown", (event) => {
  byTouch = event.pointerType === "touch";
  if (!card.contains(event.target) && referenceAt(event) !== shown) hide();
});
addEventListener("focusin", (event) => {
  if (referenceAt(event)?.matches(":focus-visible")) show(event.target);
  else if (!card.contains(event.target) && event.target !== shown) hide();
});
addEventListener("keydown", (event) => {
  byTouch = false;
  if (event.key === "Escape") hide();
});
addEventListener("click", async (event) => {
  const link = referenceAt(event);
  if (!link) return;
  if (!byTouch || link === shown) return hide();
  event.preventDefault();
  if (!(await show(link))) location.assign(link.href);
});
