// Keeps the reader's place while explorers take over from their figures, which are far shorter.

import { isReturn } from "./navigation.js";

// About an explorer's height, for one that has not been measured.
const USUAL_ROOM = "40rem";
const LANDMARKS = "article [id]:not(.explorer *, svg *, details *)";

const topOf = (element) => element.getBoundingClientRect().top;

/** The landmark that the reader has come to, and how far down the screen it starts. */
function spot() {
  const shown = [...document.querySelectorAll(LANDMARKS)].filter((mark) => mark.offsetHeight);
  const isAhead = (mark) => topOf(mark) >= 0 || topOf(mark) + mark.offsetHeight > innerHeight / 2;
  const mark = shown.find(isAhead) ?? shown.at(-1);
  return { id: mark?.id, top: mark && topOf(mark) };
}

function returnTo({ id, top }) {
  const mark = document.getElementById(id);
  if (mark && Math.abs(topOf(mark) - top) >= 1) scrollBy(0, topOf(mark) - top);
}

/** A name for this entry of the history, which lasts through a reload. */
function entryName() {
  if (!history.state?.entry) history.replaceState({ ...history.state, entry: Math.random() }, "");
  return `explorer-place-${history.state.entry}`;
}

/** What `describe` said when the reader last left this entry, if the window is still as wide. */
function recall(describe) {
  let name = entryName();
  addEventListener("popstate", () => (name = entryName()));
  try {
    const left = JSON.parse(sessionStorage.getItem(name));
    addEventListener("pagehide", () => {
      sessionStorage.setItem(name, JSON.stringify({ ...describe(), width: innerWidth }));
    });
    return isReturn() && left?.width === innerWidth ? left : null;
  } catch {
    // The reader has turned storage off.
    return null;
  }
}

export function keepPlace(hosts) {
  const frames = hosts.map((host) => host.parentElement);
  // The browser's own memory is a distance down a page that had the explorers in it.
  const left = recall(() => ({ spot: spot(), heights: frames.map((frame) => frame.offsetHeight) }));
  let goToPlace = left && (() => returnTo(left.spot));
  let hasTakenOver = false;
  for (const type of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(type, () => (hasTakenOver = true), { capture: true, passive: true });
  }

  /** Makes a change to the page without moving what the reader is looking at. */
  function steadily(change) {
    const before = spot();
    try {
      change();
    } finally {
      if (goToPlace && !hasTakenOver) goToPlace();
      else returnTo(before);
    }
  }

  steadily(() =>
    frames.forEach(({ style }, i) => {
      style.minHeight = left ? `${left.heights[i]}px` : USUAL_ROOM;
      style.alignItems = "start";
    }),
  );

  return {
    /** Gives up the room that was held for a host, as `fill` puts its explorer there. */
    replace(host, fill) {
      steadily(() => {
        host.parentElement.style.minHeight = "";
        fill();
      });
    },
    /** Opens the page on a host, unless a fragment or the history has a place in mind. */
    land(host) {
      const figure = host.closest("figure") ?? host;
      if (!isReturn() && ["", `#${figure.id}`].includes(location.hash)) {
        goToPlace ??= () => figure.scrollIntoView();
      }
    },
    /** Goes to the place once more, since the math font changes the height of everything. */
    async settle() {
      if (document.readyState !== "complete") {
        await new Promise((loaded) => addEventListener("load", loaded));
      }
      await document.fonts.ready;
      if (!hasTakenOver) goToPlace?.();
    },
  };
}
