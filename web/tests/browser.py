"""A test case that drives the page in headless Chromium, against the real server."""

import json
import os
import re
import shutil
import sys
import unittest

from harness import BINARY, PATIENCE, started
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

SKIPPED = 77
DESKTOP = (1280, 900)
PHONE = (360, 740)
# Chromium itself logs each call that the server refuses.
REFUSAL = re.compile(r"/polyrules\.v1\.(\S+) - Failed to load resource: .* status of (\d+)")


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.add_argument("--headless")
    options.add_argument("--disable-dev-shm-usage")
    options.add_argument("--no-proxy-server")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "INFO"})
    # With a path, Selenium downloads nothing.
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


class PageTest(unittest.TestCase):
    """Any message in the console fails a test, but for the refusals that it expects."""

    flags = ()
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        ports = ("--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--log-level", "warning")
        server = cls.enterClassContext(started(BINARY, "serve", *ports, *cls.flags))
        server.stdout.readline()
        cls.origin = "http://" + server.stdout.readline().split()[-1]
        cls.driver = cls.enterClassContext(start_chromium())
        permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        cls.driver.execute_cdp_cmd("Browser.grantPermissions", {"permissions": permissions})

    def setUp(self):
        self.refusals = set()
        self.resize(*DESKTOP)
        self.prefer("light")
        self.addCleanup(self.check_console)

    def check_console(self):
        messages = [entry["message"] for entry in self.driver.get_log("browser")]
        found = {it.groups() if (it := REFUSAL.search(text)) else text for text in messages}
        self.assertEqual(found, self.refusals)

    def expect_refusal(self, method, status=400):
        self.refusals.add((method, str(status)))

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def prefer(self, scheme):
        features = {"prefers-color-scheme": scheme, "prefers-reduced-motion": "reduce"}
        listed = [{"name": name, "value": value} for name, value in features.items()]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": listed})

    def open(self, link="", settles=True):
        self.driver.get("about:blank")
        self.driver.get(link if link.startswith("http") else f"{self.origin}/{link}")
        if settles:
            self.settle()

    def wait(self, condition, what):
        stale = [StaleElementReferenceException]
        waiting = WebDriverWait(self.driver, PATIENCE, 0.02, stale)
        return waiting.until(lambda _: condition(), f"gave up waiting for {what}")

    def settle(self):
        """Until all that has been asked is answered."""
        # What an event has put off to the next task comes first.
        self.driver.execute_async_script("setTimeout(arguments[0], 10)")
        self.wait(lambda: not self.all("[aria-busy]"), "the answers")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.wait(lambda: self.all(selector), selector)[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.innerText)"
        return self.driver.execute_script(script, selector)

    def text(self, selector):
        return self.one(selector).text

    def value(self, selector):
        return self.one(selector).get_property("value")

    def click(self, selector):
        element = self.one(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        self.settle()

    def choose(self, selector, value):
        Select(self.one(selector)).select_by_value(value)
        self.settle()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        self.settle()

    def enter(self, selector, text):
        self.one(selector).send_keys(Keys.CONTROL, "a", Keys.NULL, text or Keys.DELETE, Keys.ENTER)
        self.settle()

    def paste(self, text, selector="#paste"):
        """By way of the clipboard, over all that the box has."""
        self.one(selector).click()
        self.driver.execute_script("return navigator.clipboard.writeText(arguments[0])", text)
        self.one(selector).send_keys(Keys.CONTROL, "a", "v")
        self.settle()

    def copy_link(self):
        self.click("#copy-link")
        self.one("#notice p")
        return self.driver.execute_script("return navigator.clipboard.readText()")

    def focused(self):
        return self.driver.switch_to.active_element.get_attribute("id")

    def tab_to(self, target):
        for _ in range(200):
            if self.focused() == target:
                return
            ActionChains(self.driver).send_keys(Keys.TAB).perform()
        self.fail(f"the Tab key never reaches {target}")

    def call(self, method, request):
        script = """return fetch(`polyrules.v1.${arguments[0]}`, {method: "POST",
            body: arguments[1], headers: {"Content-Type": "application/json"}})
            .then((it) => it.json())"""
        return self.driver.execute_script(script, method, json.dumps(request))


def main():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        print("chromium and chromedriver are not both on the PATH", file=sys.stderr)
        sys.exit(SKIPPED)
    unittest.main()
