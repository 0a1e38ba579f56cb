"""A stock Firefox, which Playwright cannot drive, through Mozilla's Marionette."""

import gc
import os
import shutil
from contextlib import contextmanager

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

PATIENCE_SECONDS = 120
# WebDriver's codes for keys.
SHIFT, ARROW_UP = "\ue008", "\ue013"
# As on a phone, a scroll bar takes no room.
PREFERENCES = {"ui.useOverlayScrollbars": 1, "general.smoothScroll": False}
RESIZE = """
    const [width, height] = [...arguments].map((pixels) => `${pixels}px`);
    const size = { minWidth: width, maxWidth: width, minHeight: height, maxHeight: height };
    Object.assign(gBrowser.selectedBrowser.style, size);
"""


class Firefox:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def open(self, url, width=375, height=600):
        # The window itself cannot be as narrow as a phone.
        with self.driver.using_context("chrome"):
            self.driver.execute_script(RESIZE, [width, height])
        self.driver.navigate(self.address + url)
        self.until(f"innerWidth === {width}")
        self.settle()

    def settle(self):
        self.until("!document.querySelector('.explorer[hidden]')")
        self.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")

    def evaluate(self, expression, *arguments, sandbox=None):
        return self.driver.execute_script(f"return {expression}", arguments, sandbox=sandbox)

    def until(self, condition):
        wait = Wait(self.driver, PATIENCE_SECONDS)
        wait.until(lambda _: self.evaluate(condition), message=condition)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def show(self, selector):
        element = self.find(selector)
        self.evaluate("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def click(self, selector):
        self.show(selector).click()

    def fill(self, label, text):
        path = f"//div[label[contains(., '{label}')]]/input[@type='text']"
        entry = self.driver.find_element(By.XPATH, path)
        entry.clear()
        entry.send_keys(text)

    def drag(self, selector, right, down):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=self.show(selector)).pointer_down()
        mouse.pointer_move(round(right), round(down), origin="pointer").pointer_up().perform()


@contextmanager
def launched(address, folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Firefox on the path; install it, for example with `apt install firefox-esr`")
    driver = Marionette(
        app="fxdesktop",
        bin=program,
        port=0,
        headless=True,
        prefs=PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.timeout.script = PATIENCE_SECONDS
        driver.set_window_rect(width=1360, height=1100)
        yield Firefox(driver, address)
    finally:
        driver.cleanup()
        # Its profiles tidy up again when they are freed, which would fail as Python exits.
        driver.instance = None
        gc.collect()
