// Keeps the page around an explorer out of the way of its keyboard.

const CLEARANCE = 12;

function clearOfHeader(element) {
  const header = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
  const hidden = header + CLEARANCE - element.getBoundingClientRect().top;
  if (hidden > 0) scrollBy(0, -hidden);
}

export function guardKeyboard(host) {
  // A click on any part then leaves the focus inside.
  host.tabIndex = -1;
  // The theme turns the page on "." "," "n" and "p", and opens its search on others.
  host.addEventListener("keydown", (event) => event.key?.length === 1 && event.stopPropagation());
  // A drag moves the focus by script, and browsers differ on whether that is :focus-visible.
  const watch = ({ type }) => host.classList.toggle("pointing", type === "pointerdown");
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, watch, { capture: true });
  // A browser takes what lies under the header for visible, and does not scroll to it.
  host.addEventListener("focusin", ({ target }) => {
    if (target === host || host.matches(".pointing")) return;
    requestAnimationFrame(() => clearOfHeader(target.closest(".field, label") ?? target));
  });
}
