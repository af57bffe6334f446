"""Debian's Chromium at a phone's size. It finds things as a screen reader does: by their role and their name."""

import os
import shutil

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from program import wait_until

WIDTH, HEIGHT = 360, 740
CONTROLS = "a, button, input, select, summary, [role=option]"


class Phone:
    def __init__(self, folder, language="en-GB"):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        # No name resolves, so the page can need nothing from the internet.
        for flag in ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                     "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
                     f"--accept-lang={language}", f"--user-data-dir={folder / 'chromium'}",
                     *["--no-sandbox"] * (os.geteuid() == 0)):
            options.add_argument(flag)
        options.add_experimental_option("mobileEmulation", {
            "deviceMetrics": {"width": WIDTH, "height": HEIGHT, "pixelRatio": 2, "touch": False}})
        options.add_experimental_option("prefs", {"download.default_directory": str(folder / "downloads")})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.downloads = folder / "downloads"
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def _seen(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].filter(each => each.checkVisibility())", selector)

    def find(self, name, among=CONTROLS, index=0):
        def look():
            try:
                return [each for each in self._seen(among) if each.accessible_name.startswith(name)][index:]
            except StaleElementReferenceException:
                return []

        element = wait_until(look, f'a control called "{name}"')[0]
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def tap(self, name, among="a, button, summary, [role=option], [type=checkbox], [type=radio]", index=0):
        self.find(name, among, index).click()

    def tap_picture(self, right_px, down_px):
        ActionChains(self.driver).move_to_element_with_offset(self.find("", "img"), right_px, down_px).click().perform()

    def confirm(self):
        self.driver.switch_to.alert.accept()

    def open(self, tab, title=None):
        self.tap(tab, "nav a")
        self.await_title(title or tab)

    def type(self, name, text, index=0):
        field = self.find(name, "input", index)
        if field.get_attribute("type") != "file":
            field.clear()
        field.send_keys(str(text))

    def pick(self, name, value, index=0):
        """As a phone's own picker of dates and times does."""
        self.driver.execute_script("arguments[0].value = arguments[1];"
                                   "arguments[0].dispatchEvent(new Event('change', {bubbles: true}))",
                                   self.find(name, "input", index), value)

    def choose(self, name, option):
        Select(self.find(name, "select")).select_by_visible_text(option)

    def text(self):
        return self.driver.find_element(By.TAG_NAME, "body").text

    def await_text(self, words):
        wait_until(lambda: words in self.text(), f'the words "{words}"')

    def await_title(self, title):
        wait_until(lambda: self.driver.title == f"{title} · Parisians", f'the screen "{title}"')
        self.check_screen()

    def check_screen(self):
        """Every control has a name and is big enough for a finger, nothing runs off the side, and no script failed."""
        nameless = [each for each in self._seen(CONTROLS) if not each.accessible_name]
        # A control that the page has hidden meanwhile has no name either.
        assert [each.get_attribute("outerHTML") for each in self._seen(CONTROLS) if each in nameless] == []
        assert self.driver.execute_script("""
            return [...document.querySelectorAll("button, select, summary, nav a, input:not([type=checkbox])")]
              .filter(each => each.checkVisibility() && each.offsetHeight < 44).map(each => each.outerHTML)""") == []
        assert self.driver.execute_script("return document.documentElement.scrollWidth") <= WIDTH
        assert [line for line in self.driver.get_log("browser") if line["source"] != "network"] == []
