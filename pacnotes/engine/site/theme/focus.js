// Keeps the keyboard's focus in sight: clear of the header, and on the top panel of the drawer.

const drawer = document.getElementById("__drawer");
const opener = document.querySelector('.md-header [for="__drawer"]');
const menu = document.querySelector(".md-nav--primary");
const CLEARANCE = 12;

// To the browser, what lies under the header is already in view.
function clearHeader() {
  const header = document.querySelector(".md-header");
  if (!header || !document.activeElement?.closest(".md-content")) return;
  const { top } = document.activeElement.getBoundingClientRect();
  const hidden = header.getBoundingClientRect().bottom + CLEARANCE - top;
  if (hidden > 0) scrollBy(0, -hidden);
}

// On a wide screen there is no drawer, whatever its switch says.
const isOpen = () => drawer.checked && opener.checkVisibility();

// The drawer's panels slide over one another.
function topControls(panel = menu) {
  const own = (selector) =>
    [...panel.querySelectorAll(selector)].filter(
      (each) => each.parentElement.closest(".md-nav") === panel && each.checkVisibility(),
    );
  const [above] = own(".md-nav__toggle:checked ~ .md-nav");
  return above ? topControls(above) : own("a[href], label");
}

function focus(control) {
  if (control.matches("label:not([tabindex='0'])")) control.tabIndex = -1;
  // Focusing would scroll a panel sideways while it slides in.
  control.focus({ preventScroll: true });
  const list = control.closest(".md-nav__list");
  if (list?.closest(".md-nav") !== control.closest(".md-nav")) return;
  const [inner, outer] = [control, list].map((each) => each.getBoundingClientRect());
  list.scrollTop += Math.max(0, inner.bottom - outer.bottom) + Math.min(0, inner.top - outer.top);
}

function onKeyInDrawer(event) {
  if (event.key === "Escape") drawer.click();
  if (event.key !== "Tab") return;
  event.preventDefault();
  const controls = topControls();
  const now = controls.indexOf(document.activeElement);
  focus(controls.at(event.shiftKey ? Math.max(now, 0) - 1 : (now + 1) % controls.length));
}

function onToggle({ target }) {
  if (target === drawer) opener.ariaExpanded = drawer.checked;
  else if (!menu.contains(target)) return;
  if (isOpen()) focus(topControls()[0]);
  else if (target === drawer) opener.focus({ preventScroll: true });
}

addEventListener("keydown", ({ key }) => key === "Tab" && requestAnimationFrame(clearHeader));

if (drawer && opener && menu) {
  Object.assign(opener, { tabIndex: 0, role: "button", ariaLabel: "Menu", ariaExpanded: false });
  // The theme itself clicks a label on Enter.
  opener.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    drawer.click();
  });
  addEventListener("keydown", (event) => isOpen() && onKeyInDrawer(event));
  addEventListener("change", onToggle);
}
