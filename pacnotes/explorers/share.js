// A link to an explorer's settings, which copies itself when pressed.

import { html } from "./elements.js";

export function shareLink() {
  const link = html("a", { class: "share", href: location.href, onclick }, "Link to these settings");
  const outcome = html("span", { class: "copied", "aria-live": "polite" });
  const byHand = html("input", { type: "text", readonly: "", hidden: "", "aria-label": "The link" });

  async function onclick(event) {
    // With a key held, it opens in a new tab like any link.
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    try {
      await navigator.clipboard.writeText(link.href);
      outcome.textContent = "Copied.";
    } catch {
      // A site without HTTPS has no clipboard, and a reader may forbid its use.
      outcome.textContent = "Copy it from here:";
      Object.assign(byHand, { hidden: false, value: link.href });
      byHand.focus();
      byHand.select();
    }
  }

  return {
    element: html("p", { class: "sharing" }, link, " ", outcome, byHand),
    point(url) {
      link.href = url;
      outcome.textContent = "";
      byHand.hidden = true;
    },
  };
}
