// A link to an explorer's settings, which copies itself when pressed.

import { html } from "./elements.js";

/** While `faults()` has something to say, the link is to older settings, and is not given out. */
export function shareLink(faults) {
  const handlers = { onclick, onauxclick: refuses, oncontextmenu: refuses };
  const link = html("a", { class: "share", href: location.href, ...handlers }, "Link to these settings");
  const outcome = html("span", { class: "copied", "aria-live": "polite" });
  const byHand = html("input", { type: "text", readonly: "", hidden: "", "aria-label": "The link" });

  function say(words, isProblem = false) {
    outcome.textContent = words;
    outcome.classList.toggle("problem", isProblem);
    byHand.hidden = true;
  }

  function refuses(event) {
    if (!faults()) return false;
    event.preventDefault();
    say(`Not copied. ${faults()}`, true);
    return true;
  }

  async function onclick(event) {
    if (refuses(event)) return;
    // With a key held, it opens in a new tab like any link.
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    try {
      await navigator.clipboard.writeText(link.href);
      say("Copied.");
    } catch {
      // A site without HTTPS has no clipboard, and a reader may forbid its use.
      say("Copy it from here:");
      Object.assign(byHand, { hidden: false, value: link.href });
      byHand.focus();
      byHand.select();
    }
  }

  return {
    element: html("p", { class: "sharing" }, link, " ", outcome, byHand),
    point: (url) => (link.href = url),
    /** Takes away what was said of settings that have since changed. */
    hush: () => say(""),
  };
}
