"""A player in WebKit or Firefox, through Selenium."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from selenium import webdriver
from selenium.common import JavascriptException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.chromium import MISFITS, TIMEOUT_MS
from tests.support.programs import skip_unless_ci
from tests.support.stacking import seed_for

FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
    # Each process that it does without saves time.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}
# MiniBrowser's toolbar would keep its window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }"
FINISH_ANIMATIONS = "document.getAnimations().forEach((animation) => animation.finish())"


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or skip_unless_ci(f"No {names[0]} on PATH.")


@contextmanager
def _shut_in(folder):
    """A browser's environment, and a proxy that refuses it every host but loopback."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = f"127.0.0.1:{deaf.getsockname()[1]}"
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
        env |= {"http_proxy": f"http://{proxy}", "https_proxy": f"http://{proxy}", "no_proxy": "127.0.0.1"}
        yield env, {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}


@contextmanager
def _display():
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def firefox(folder):
    options, program = webdriver.FirefoxOptions(), _program("geckodriver")
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with _shut_in(folder) as (env, proxy):
        options.set_capability("proxy", proxy)
        service = webdriver.FirefoxService(program, env=env)
        with webdriver.Firefox(options=options, service=service) as driver:

            def resize(size):
                driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)

            yield Window(driver, resize)


@contextmanager
def webkit(folder):
    options, program = webdriver.WebKitGTKOptions(), _program("WebKitWebDriver")
    styles = Path(folder, ".config/gtk-3.0/gtk.css")
    styles.parent.mkdir(parents=True)
    styles.write_text(NARROW_TOOLBAR)
    with _shut_in(folder) as (env, proxy), _display() as display:
        options.set_capability("proxy", proxy)
        env |= {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env=env)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            bars = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")

            def resize(size):
                driver.set_window_size(size["width"] + bars[0], size["height"] + bars[1])

            yield Window(driver, resize)


class Window:
    def __init__(self, driver, resize):
        self.driver, self._resize, self.site = driver, resize, ""

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        """A script fails if its page is replaced under it."""
        wait = WebDriverWait(self.driver, TIMEOUT_MS / 1000, 0.1, [JavascriptException])
        return wait.until(lambda _driver: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def values(self, selector, attribute):
        read = "return [...document.querySelectorAll(arguments[0])].map((n) => n.getAttribute(arguments[1]))"
        return self.run(read, selector, attribute)

    def resize(self, size):
        self._resize(size)
        self.until(lambda: self.run("return { width: innerWidth, height: innerHeight }") == size)
        return self

    def settled(self):
        self.until(lambda: self.run("return document.readyState") == "complete")
        self.run(FINISH_ANIMATIONS)
        return self

    def go(self, path):
        self.driver.get(self.site + path)
        return self.settled()

    def open_table(self, **choices):
        return self.go(f"/tables/new/?{urlencode(choices)}").press("main button.wide")

    def press(self, selector):
        """By a key, as quick clicks would be a double click. It waits until the button is replaced."""
        button = self.find(selector)
        self.settled()
        button.send_keys(webdriver.Keys.ENTER)
        self.until(lambda: staleness_of(button)(self.driver))
        return self.settled()

    def move(self, *moves):
        for move in moves:
            self.press(f"[name=move][value={move}]:enabled")
        return self

    def type(self, keys):
        """Into whatever has the focus."""
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def stack(self, values, **options):
        seed = seed_for(self.code, values, **options)
        self.run("document.getElementById('seed').value = arguments[0]", seed)
        return seed

    def deal(self, values):
        self.stack(values)
        return self.move("deal")

    def misfits(self, *sizes):
        """What is hidden, cut or covered at each of these sizes."""
        check = f"{FINISH_ANIMATIONS}; const check = {MISFITS}; return check()"
        return [f"{size['width']}: {each}" for size in sizes for each in self.resize(size).run(check)]

    @property
    def code(self):
        return self.driver.current_url.split("/")[4]

    @property
    def moves(self):
        return set(self.values("[name=move]:enabled", "value"))

    @property
    def outcomes(self):
        return self.values("[data-outcome]", "data-outcome")
