// Addresses to take away: of each numbered statement, and of the files in a command.

import { html } from "./explorers/elements.js";

// The site may have been built without its address, or copied to another.
for (const span of document.querySelectorAll("[data-address]")) {
  const { origin, pathname } = new URL(span.dataset.address, location.href);
  // A shell would act on a sign such as & or (.
  const encoded = (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  span.textContent = origin + pathname.replace(/[^\w/%.~-]/g, encoded);
}

for (const statement of document.querySelectorAll(".md-typeset [data-label][id]")) {
  const said = html("span", { role: "status" });
  const link = html(
    "a",
    {
      class: "copy-link",
      href: `#${statement.id}`,
      "aria-label": `Copy link to ${statement.dataset.label}`,
      onclick: async (event) => {
        // Where there is no clipboard, the link still puts the address in the address bar.
        if (!navigator.clipboard || event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        const address = new URL(location.pathname + link.hash, location.href).href;
        try {
          await navigator.clipboard.writeText(address);
          said.textContent = "Copied";
          setTimeout(() => (said.textContent = ""), 2000);
        } catch {
          location.hash = link.hash;
        }
      },
    },
    "Copy link",
  );
  const place = statement.querySelector(":scope > .statement-heading, :scope > figcaption > p");
  const tool = html("span", { class: "linking" }, said, link);
  if (statement.matches("figure")) place.append(" ", tool);
  else place.prepend(tool);
}
