"""A reader's fingers, and what would hinder a reader with a disability."""

import numpy as np
from axe_playwright_python.sync_playwright import Axe

SERIOUS = {"serious", "critical"}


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


def barriers(page, within=None, *, minor_too=False):
    """Each rule of axe that is broken, with the element that breaks it."""
    return [
        (violation["id"], node["html"][:200])
        for violation in Axe().run(page, context=within).response["violations"]
        for node in violation["nodes"]
        if minor_too or violation["impact"] in SERIOUS
    ]
