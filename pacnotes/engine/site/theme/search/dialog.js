// Works the theme's search dialog. Nothing of the index is fetched until the reader opens it.

import { markPage } from "./marks.js";
import { item, summary } from "./results.js";

const dialog = document.querySelector(".md-search");
const toggle = document.querySelector("#__search");
const input = dialog.querySelector(".md-search__input");
const status = dialog.querySelector(".md-search-result__meta");
const list = dialog.querySelector(".md-search-result__list");
const scroller = dialog.querySelector(".md-search__scrollwrap");
const { features } = JSON.parse(document.querySelector("#__config").textContent);
const highlight = features.includes("search.highlight");

let worker;
// The query whose results are in the list, and one that Enter was pressed on before they came.
let shown;
let entered;

const typed = () => input.value.trim();

function startWorker() {
  status.textContent = "Loading the index…";
  const started = new Worker(new URL("worker.js", import.meta.url));
  started.onmessage = ({ data }) => data.query === typed() && show(data);
  started.onerror = (event) => {
    event.preventDefault();
    started.terminate();
    worker = undefined;
    status.textContent = "The index did not load. Check your connection, and type again.";
  };
  return started;
}

function search() {
  worker ??= startWorker();
  worker.postMessage(typed());
}

function show(answer) {
  if (answer.query !== shown) {
    list.replaceChildren(...answer.results.map((result) => item(result, { highlight })));
    scroller.scrollTop = 0;
  }
  status.textContent = summary(answer);
  shown = answer.query;
  if (entered === shown) followFirst();
}

function followFirst() {
  entered = shown === typed() ? undefined : typed();
  if (entered === undefined) list.querySelector("a")?.click();
}

// The theme follows the toggle by its events.
function setOpen(isOpen) {
  if (toggle.checked !== isOpen) toggle.click();
}

function reflectToggle() {
  list.hidden = !toggle.checked;
  scroller.tabIndex = toggle.checked ? 0 : -1;
  if (!toggle.checked) entered = undefined;
}

function moveFocus(step) {
  const stops = [input, ...list.querySelectorAll("a")];
  stops.at((Math.max(0, stops.indexOf(document.activeElement)) + step) % stops.length).focus();
}

function keyWhileOpen({ type, claim }) {
  if (type === "ArrowDown" || type === "ArrowUp") {
    moveFocus(type === "ArrowDown" ? 1 : -1);
    claim();
  } else if (type === "Escape" || type === "Tab") {
    input.focus();
    setOpen(false);
    input.blur();
  } else if (type.length === 1 || type === "Backspace") {
    input.focus();
  } else if (type === "Enter" && document.activeElement === input) {
    followFirst();
    claim();
  }
}

function keyWhileClosed({ type, claim }) {
  if (!["/", "s", "f"].includes(type)) return;
  input.focus();
  input.select();
  claim();
}

function open() {
  setOpen(true);
  search();
}

status.setAttribute("role", "status");
list.removeAttribute("role");
reflectToggle();
toggle.addEventListener("change", reflectToggle);
input.addEventListener("focus", open);
input.addEventListener("input", open);
input.form.addEventListener("submit", (event) => event.preventDefault());
input.form.addEventListener("reset", () => {
  input.value = "";
  input.focus();
  search();
});
list.addEventListener("click", () => setOpen(false));
// A phone shows its keyboard only if the focus moves during the tap.
document.querySelector(".md-header__button[for=__search]").addEventListener("click", (event) => {
  event.preventDefault();
  setOpen(true);
  input.focus();
});
keyboard$.subscribe((key) => (key.mode === "search" ? keyWhileOpen : keyWhileClosed)(key));
if (highlight) document$.subscribe(markPage);

const linked = new URLSearchParams(location.search).get("q");
if (linked) {
  input.value = linked;
  input.focus();
}
// The reader may have been quicker than this script.
if (document.activeElement === input) open();
