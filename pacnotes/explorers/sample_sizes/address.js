// Keeps the settings in the query string, and leaves the rest of the address as it is.

// Browsers refuse to rewrite the address as often as a drag would.
const PAUSE_MILLISECONDS = 300;

/** The texts that the address gives for any of these names. */
export function readAddress(names) {
  const query = [...new URLSearchParams(location.search)];
  return Object.fromEntries(query.filter(([name]) => names.includes(name)));
}

/** The present address, with `texts` in place of all the parameters that have these names. */
export function addressWith(names, texts) {
  const url = new URL(location.href);
  // Other parameters keep their spelling: URLSearchParams would turn "solutions" into "solutions=".
  const isOurs = (part) => names.some((name) => new URLSearchParams(part).has(name));
  const others = url.search.slice(1).split("&").filter((part) => part && !isOurs(part));
  url.search = [...others, new URLSearchParams(texts)].join("&");
  return url;
}

/** Returns a function that saves texts in the address, once they have stopped changing. */
export function addressWriter(names, host) {
  let timer, latest;
  function write() {
    clearTimeout(timer);
    if (latest) history.replaceState(history.state, "", addressWith(names, latest));
  }
  // Before the reader leaves by a link, and after going back to an entry with older settings.
  host.addEventListener("click", (event) => event.target.closest("a") && write());
  addEventListener("popstate", write);
  return (texts) => {
    latest = texts;
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE_MILLISECONDS);
  };
}

/** Scrolls to the explorer, unless a fragment or the browser's history has a place in mind. */
export async function land(host) {
  const [arrival] = performance.getEntriesByType("navigation");
  const isFresh = (arrival?.type ?? "navigate") === "navigate";
  const figure = host.closest("figure");
  if (!isFresh || (location.hash && location.hash !== `#${figure.id}`)) return;
  // The math font changes the height of everything above.
  await document.fonts.ready;
  figure.scrollIntoView();
}
