"""What a reader does to a page, and what would hinder a reader with a disability."""

import numpy as np
from axe_playwright_python.base import AXE_SCRIPT

SERIOUS = {"serious", "critical"}
# The rules of axe that a change of theme can affect.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# Only for violations is it worth axe's while to describe each element.
AXE = """async ([within, rules]) => {
    const options = { resultTypes: ["violations"], runOnly: rules ?? undefined };
    const { violations } = await axe.run(within ?? document, options);
    return violations.flatMap(({ id, impact, nodes }) =>
        nodes.map(({ html }) => [id, impact, html.slice(0, 200)]));
}"""


class Fingers:
    """Playwright itself can only tap."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def touch(self, kind, *places):
        """Start, Move or End. A place is one finger's, or None to leave that finger out."""
        points = [
            {"x": float(place[0]), "y": float(place[1]), "id": finger}
            for finger, place in enumerate(places)
            if place is not None
        ]
        event = {"type": f"touch{kind}", "touchPoints": points}
        self._session.send("Input.dispatchTouchEvent", event)

    def swipe(self, start, distance):
        self.touch("Start", start)
        for share in (0.25, 0.5, 0.75, 1):
            self.touch("Move", np.add(start, np.multiply(share, distance)))
        self.touch("End")


def barriers(page, within=None, *, minor_too=False, rules=None):
    """Each rule of axe that is broken, with the element that breaks it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(AXE, [within, rules])
    return [(rule, html) for rule, impact, html in found if minor_too or impact in SERIOUS]


def simplify(page):
    """Spares axe thousands of elements that are no controls: in drawings, formulas, folded code."""
    page.evaluate("""() => {
        document.querySelectorAll("svg.plot, math").forEach(part => part.textContent += "");
        document.querySelectorAll("details:not([open]) pre").forEach(code => code.remove());
    }""")


def switch_theme(page):
    """Presses the theme's switch, and waits until every colour has changed."""
    page.evaluate("""async () => {
        const scheme = () => document.body.dataset.mdColorScheme;
        const before = scheme();
        document.querySelector(".md-header__option label:not([hidden])").click();
        while (scheme() === before) await new Promise(requestAnimationFrame);
    }""")
    come_to_rest(page)


def resize(page, width, height=900):
    page.set_viewport_size({"width": width, "height": height})
    come_to_rest(page)


def come_to_rest(page):
    """Waits for the explorers, the fonts and a frame, and cuts short every transition."""
    page.evaluate("""async () => {
        const deadline = performance.now() + 60_000;
        while (document.querySelector(".explorer[hidden]")) {
            if (performance.now() > deadline) throw new Error("An explorer did not start.");
            await new Promise(wake => setTimeout(wake, 20));
        }
        await new Promise(requestAnimationFrame);
        await document.fonts.ready;
        // A colour that is inherited starts a transition of its own when its parent's ends.
        for (let running; (running = document.getAnimations()).length; ) {
            running.forEach(animation => animation.cancel());
        }
    }""")
