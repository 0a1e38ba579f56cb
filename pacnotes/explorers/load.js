// Starts each explorer on the page. Until one is ready, or if it cannot load, its figure stays.

import { html } from "./elements.js";

function loadStyle(path) {
  return new Promise((onload, onerror) => {
    const href = new URL(path, import.meta.url);
    document.head.append(html("link", { rel: "stylesheet", href, onload, onerror }));
  });
}

async function start(host) {
  const name = host.dataset.explorer.replace("-", "_");
  const [{ mount }] = await Promise.all([
    import(`./${name}/index.js`),
    loadStyle("controls.css"),
    loadStyle(`${name}/style.css`),
  ]);
  const data = JSON.parse(host.querySelector("script").textContent);
  const links = [...host.querySelector("template").content.querySelectorAll("a")];
  // Another course may lack the statement, and then there is no link.
  const link = (id) => {
    const found = links.find((a) => a.href.endsWith(`#${id}`));
    return found ? document.importNode(found, true) : "";
  };
  mount(host, data, link);
  host.hidden = false;
}

document.querySelectorAll(".explorer").forEach(start);
