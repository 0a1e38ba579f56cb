// Offers to resume where the reader stopped, and shows again the quick questions answered.

import { html } from "./explorers/elements.js";
import { isReturn } from "./explorers/navigation.js";
import { SITE, answers, forget, keepAnswers, keepPlace, pathOf, places } from "./memory.js";

const LANDMARKS = "h2[id], h3[id], [data-label][id], .proof[id]";
// A reader who rests this long is reading, and not passing through.
const REST = 1000;
// In pixels, just under the header, so that resuming skips nothing that was on the screen.
const TOP = 100;

const here = pathOf(location.href);
const article = document.querySelector("article") ?? document.body;
const isLecture = Boolean(article.querySelector("details.needs"));
const rows = [...article.querySelectorAll(".course-map [data-lecture]")];
const offer = html("div", { class: "reminder resume" });
const tally = html("div", { class: "reminder tally" });
let [resting, isWatching] = [null, true];

// Under `mkdocs serve`, an edit may replace them.
const questions = () => [...article.querySelectorAll(".statement.question[id]")];
const choicesOf = (question) => [...question.querySelectorAll(".choices > li > details")];
const wordsOf = (choice) => textOf(choice.querySelector("summary"));
const button = (words, onclick) => html("button", { type: "button", onclick }, words);

function textOf(element) {
  const copy = element?.cloneNode(true);
  for (const part of copy?.querySelectorAll(".headerlink, annotation") ?? []) part.remove();
  return copy?.textContent.replace(/\s+/g, " ").trim() ?? "";
}

function notePlace() {
  clearTimeout(resting);
  resting = null;
  const passed = [...article.querySelectorAll(LANDMARKS)].filter(
    (each) => !each.closest("details:not([open])") && each.getBoundingClientRect().top < TOP,
  );
  // A look at the top of the page does not lose the place.
  if (!passed.length || !scrollY) return;
  keepPlace(here, {
    anchor: passed.at(-1).id,
    section: textOf(passed.findLast((each) => each.matches("h2, h3"))),
    title: textOf(article.querySelector("h1")),
  });
}

/** In a lecture, its own place. On the home page or by a map, the latest in any lecture. */
function placeToOffer() {
  const all = Object.entries(places());
  if (isLecture) {
    const isThere = ([path, { anchor }]) => path === here && document.getElementById(anchor);
    return location.hash ? null : all.find(isThere);
  }
  // A lecture may have been dropped since.
  const listed = rows.map((row) => pathOf(row.dataset.lecture));
  return all.findLast(([path]) => (rows.length ? listed.includes(path) : here === ""));
}

function showOffer() {
  const [path, place] = placeToOffer() ?? [];
  if (!place) return offer.remove();
  const where = [isLecture ? "" : place.title, place.section].filter(Boolean).join(": ");
  const href = `${isLecture ? "" : SITE.href + path}#${encodeURIComponent(place.anchor)}`;
  const link = html("a", { href }, `Resume${where ? ` at “${where}”` : ""}`);
  offer.replaceChildren(html("span", {}, link), forgetButton(offer));
  const title = article.querySelector("h1");
  if (title) title.after(offer);
  else article.prepend(offer);
}

/** For each question, its choices that were taken. One that has been reworded is a new choice. */
function choicesTaken() {
  const taken = answers(here);
  return questions().map((question) =>
    (taken.get(question.id) ?? []).flatMap((words) =>
      choicesOf(question).filter((choice) => wordsOf(choice) === words),
    ),
  );
}

function showTally() {
  const answered = choicesTaken().filter((choices) => choices.length);
  if (!answered.length) return tally.remove();
  const right = answered.filter(([first]) => first.matches(".right")).length;
  const said = `You have answered ${answered.length} of ${questions().length}`;
  tally.replaceChildren(
    html("span", {}, `${said}, and got ${right} right at the first try.`),
    button("Try these again", tryAgain),
    forgetButton(tally),
  );
  questions().at(-1).after(tally);
}

function showAnswers() {
  const taken = choicesTaken().flat();
  for (const choice of questions().flatMap(choicesOf)) choice.open = taken.includes(choice);
  showTally();
  for (const row of rows) {
    const { size } = answers(pathOf(row.dataset.lecture));
    row.querySelector(".answered")?.remove();
    const mark = html("span", { class: "answered" }, ` · ${size}\u00a0answered`);
    if (size) row.querySelector(".name").append(mark);
  }
}

function noteChoice({ target }) {
  const choice = target.closest(".statement.question[id] .choices > li > details > summary");
  if (!choice) return;
  const [taken, { id }] = [answers(here), choice.closest(".statement.question")];
  taken.set(id, [...new Set([...(taken.get(id) ?? []), textOf(choice)])]);
  keepAnswers(here, taken);
  showTally();
}

function tryAgain() {
  keepAnswers(here, new Map());
  showAnswers();
  questions()[0].querySelector(".choices summary")?.focus();
}

function forgetButton(reminder) {
  return button("Forget all my places and answers", () => {
    clearTimeout(resting);
    resting = null;
    forget();
    // The keyboard's place is kept, though the button goes.
    const said = html("div", { class: reminder.className, tabindex: -1 }, "Forgotten.");
    reminder.replaceWith(said);
    offer.remove();
    showAnswers();
    said.focus({ preventScroll: true });
    // Closing the answers has moved the page, and that is not the reader reading on.
    isWatching = false;
  });
}

/** A reader who is brought back into a lecture needs no offer, and it would move their place. */
function remind() {
  if (!(isLecture && scrollY)) showOffer();
  showAnswers();
}

if (isLecture) {
  for (const name of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(name, () => (isWatching = true), { passive: true });
  }
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = isWatching ? setTimeout(notePlace, REST) : null;
  });
  document.addEventListener("visibilitychange", () => resting && notePlace());
}
article.addEventListener("click", noteChoice);
// The Back button may bring the page back as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && remind());
if (isLecture && isReturn()) {
  showAnswers();
  // Only once the page has loaded has the browser gone back to the place.
  addEventListener("load", () => requestAnimationFrame(() => scrollY || showOffer()));
} else remind();
