// Under `mkdocs serve`, follows the edits to this page. It runs before any script changes the page.
(() => {
  const { edits } = document.currentScript.dataset;
  let { version } = document.currentScript.dataset;
  // Other scripts set these up only when the page loads.
  const SET_UP = "pre, table, script, .explorer, .tabbed-set";

  // The article as it was served, and where each of its nodes is in the page.
  const article = document.querySelector("article");
  const served = article?.cloneNode(true);
  const shown = new WeakMap();
  if (article) pair(served, article);

  function pair(node, twin) {
    shown.set(node, twin);
    for (let a = node.firstChild, b = twin.firstChild; a; a = a.nextSibling, b = b.nextSibling) {
      pair(a, b);
    }
  }

  // Whether they differ at most in what they hold.
  function isAlike(a, b) {
    const isScript = a.nodeName === "SCRIPT";
    return isScript ? a.isEqualNode(b) : a.cloneNode().isEqualNode(b.cloneNode());
  }

  function needsSetUp(node) {
    return node.nodeType === Node.ELEMENT_NODE && (node.matches(SET_UP) || node.querySelector(SET_UP));
  }

  // A script may have wrapped the node, or moved it away.
  function placeOf(node, parent) {
    let place = shown.get(node);
    while (place && place.parentNode !== parent) place = place.parentNode;
    if (!place) throw new Error("a changed node is no longer in the page");
    return place;
  }

  function patch(old, fresh) {
    const [before, now] = [[...old.childNodes], [...fresh.childNodes]];
    const pairs = [];
    let next = null;
    // Both ends are matched first by what is equal, so that a new paragraph shifts nothing.
    for (const matches of [(a, b) => a.isEqualNode(b), isAlike]) {
      while (before.length && now.length && matches(before.at(-1), now.at(-1))) {
        pairs.push([(next = before.pop()), now.pop()]);
      }
      while (before.length && now.length && matches(before[0], now[0])) {
        pairs.push([before.shift(), now.shift()]);
      }
    }
    replace(old, before, now, next);
    for (const [a, b] of pairs) if (!a.isEqualNode(b)) patch(a, b);
  }

  function replace(old, gone, added, next) {
    const parent = shown.get(old);
    if (!parent.isConnected || [...gone, ...added].some(needsSetUp)) throw new Error("not just text");
    for (const node of added) {
      const twin = document.importNode(node, true);
      pair(node, twin);
      parent.insertBefore(twin, next && placeOf(next, parent));
      old.insertBefore(node, next);
    }
    for (const node of gone) {
      placeOf(node, parent).remove();
      node.remove();
    }
  }

  let asking = null;

  async function follow() {
    const { signal } = (asking = new AbortController());
    while (!signal.aborted) {
      const query = new URLSearchParams({ page: decodeURIComponent(location.pathname), since: version });
      let news;
      try {
        news = await (await fetch(`${edits}?${query}`, { signal, cache: "no-store" })).json();
      } catch {
        // The server may be starting again.
        await new Promise((resume) => setTimeout(resume, 1000));
        continue;
      }
      if (news.mustReload || (news.article && !show(news.article))) return location.reload();
      version = news.version ?? version;
    }
  }

  function show(html) {
    try {
      patch(served, new DOMParser().parseFromString(html, "text/html").body.firstChild);
      return true;
    } catch {
      return false;
    }
  }

  // A browser keeps only a few connections to a server, so a hidden tab holds none.
  function followIfVisible() {
    asking?.abort();
    if (!document.hidden) follow();
  }
  addEventListener("load", followIfVisible);
  document.addEventListener("visibilitychange", followIfVisible);
})();
