// Keeps an explorer's settings in the query string, and leaves the rest of the address as it is.

import { html } from "./elements.js";
import { faultsIn } from "./fields.js";
import { shareLink } from "./share.js";

// Browsers refuse to rewrite the address as often as a drag would.
const PAUSE_MILLISECONDS = 300;

export const shortened = (text) => (text.length > 20 ? `${text.slice(0, 20)}…` : text);

/** The present address, with `pairs` in place of all the parameters that have these keys. */
function addressWith(keys, pairs) {
  const url = new URL(location.href);
  // Other parameters keep their spelling: URLSearchParams would turn "solutions" into "solutions=".
  const isOurs = (part) => keys.some((key) => new URLSearchParams(part).has(key));
  const others = url.search.slice(1).split("&").filter((part) => part && !isOurs(part));
  url.search = [...others, new URLSearchParams(pairs)].join("&");
  return url;
}

/** The part of the address that holds the settings with these `names`. */
export function addressOf(host, names) {
  // Explorers on one page must not read each other's settings, so later ones number theirs.
  const rank = [...document.querySelectorAll(".explorer")].indexOf(host);
  const key = (name) => (rank ? `${name}.${rank + 1}` : name);
  const linked = {};
  for (const [found, text] of new URLSearchParams(location.search)) {
    const name = names.find((name) => key(name) === found);
    if (name) linked[name] = text;
  }
  const isLinked = Object.keys(linked).length > 0;
  const notice = html("p", { class: "problem notice" });
  const share = shareLink(() => faultsIn(host));
  let timer;
  // What the address should hold. It stays bare until the reader changes something.
  let latest = isLinked ? linked : null;

  function holding(texts) {
    const pairs = Object.entries(texts).map(([name, text]) => [key(name), text]);
    return addressWith(names.map(key), pairs);
  }

  function write() {
    clearTimeout(timer);
    const url = latest && holding(latest);
    // Replacing, so that Back leaves the page instead of undoing a drag step by step.
    if (url && url.href !== location.href) history.replaceState(history.state, "", url);
  }

  function complain(name, fault) {
    notice.append(`The link has ${name} = “${shortened(linked[name])}”, which ${fault}. `);
  }

  /** Points the share link at these texts. */
  function offer(texts) {
    const url = holding(texts);
    url.hash = host.closest("figure")?.id ?? "";
    share.point(url);
  }

  // Before the reader leaves, and after going back to an entry with older settings.
  addEventListener("click", ({ target }) => target.closest("a") && write(), { capture: true });
  host.addEventListener("focusout", (event) => host.contains(event.relatedTarget) || write());
  addEventListener("popstate", write);

  return {
    linked,
    isLinked,
    notice,
    share: share.element,
    complain,
    offer,
    /** What `parse` makes of a setting. Null if it is absent, or no good, which the notice says. */
    read(name, parse) {
      if (!(name in linked)) return null;
      const value = parse(linked[name]);
      if (value === null) complain(name, "cannot be used and has been ignored");
      return value;
    },
    /** Takes the reader's change. While an entry is no good, `texts` is null and the last stay. */
    save(texts) {
      notice.replaceChildren();
      share.hush();
      if (!texts) return;
      offer((latest = texts));
      clearTimeout(timer);
      timer = setTimeout(write, PAUSE_MILLISECONDS);
    },
  };
}
