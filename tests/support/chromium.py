"""A player in a real browser."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Error

from tests.support.programs import skip_unless_ci
from tests.support.stacking import reseal, seed_for
from tests.support.visitor import PASSWORD

# What is left of a small phone inside its browser's bars.
PHONE = {"width": 375, "height": 553}
SIDEWAYS = {"width": 667, "height": 375}
NARROW = {"width": 320, "height": 568}
LOW = {"width": 667, "height": 331}
DESKTOP = {"width": 1280, "height": 800}
# How long a test waits before it fails. Simulations and index plays give way to all else on the machine.
TIMEOUT_MS, GIVING_WAY_MS = 60_000, 600_000
# Chromium would otherwise call its makers' hosts.
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Each process that the shell does without saves time in every tab.
SHELL_FLAGS = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8")
WATCH_POSTS = Path(__file__).with_name("posts.js").read_text("utf-8")
# A page's first locator loads a large script of Playwright's, so a page that is only looked at gets none.
SETTLE = """() => {
  if (document.getElementById("solving")) return true;
  for (const animation of document.getAnimations()) animation.finish();
}"""
IS_ANSWERED = """(ms) => new Promise((resolve) => {
  Promise.resolve(window.postAnswered).then(() => resolve(true));
  setTimeout(resolve, ms, false);
})"""
VALUES = """([selector, name]) =>
  [...document.querySelectorAll(selector)].map((node) => node.getAttribute(name))"""
# Only these leave the page: axe's whole report is slow to pass on.
VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false });
  return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
}"""


def find_chromium():
    # The shell first: it is the same engine without the browser around it, and quicker to open a tab in.
    browsers = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
    names = [os.environ.get("CHROMIUM"), *browsers]
    path = next((path for name in names if name and (path := shutil.which(name))), None)
    return path or skip_unless_ci("No Chromium on PATH. Install it, or set CHROMIUM to its path.")


def flags_for(path):
    return FLAGS + SHELL_FLAGS if path.endswith("headless-shell") else FLAGS


class Tab:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.problems = []
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._note)
        page.add_init_script(f"{{ {WATCH_POSTS} }}")

    def _note(self, message):
        # A refusal's status and a network that a test has cut are logged as errors too.
        expected = ("Failed to load resource", "htmx:afterRequest", "htmx:sendError", "Response Status Error")
        # So is a request that `hx-sync` replaces. `posts.js` reports the aborts that matter.
        if message.type == "error" and not message.text.startswith((*expected, "htmx:sendAbort")):
            self.problems.append(message.text)

    def go(self, path):
        self.page.goto(self.site + path)
        return self.settled()

    def follow(self, selector):
        """To whichever page comes: a poll that sees the click's effect may leave before its answer."""
        with self.page.expect_event("framenavigated"):
            self.page.click(selector)
        self.page.wait_for_load_state()
        return self.settled()

    def settled(self):
        """Wait for any index plays, and skip the moment in which a new page takes no tap."""
        while self.page.evaluate(SETTLE):
            self.page.wait_for_selector("main:not(:has(#solving))", timeout=GIVING_WAY_MS)
            self.page.wait_for_load_state()
        return self

    def open_table(self, **choices):
        return self.go(f"/tables/new/?{urlencode(choices)}").follow("main button.wide")

    def open_settings(self):
        self.page.click("#settings > summary")
        return self

    def misfits(self, *viewports):
        """What is hidden, cut or covered at each of these sizes."""
        found = []
        for viewport in viewports or (PHONE, NARROW, LOW):
            self.page.set_viewport_size(viewport)
            found += [f"{viewport['width']}: {each}" for each in self.page.evaluate(MISFITS)]
        return found

    @property
    def moves(self):
        return set(self.values("[name=move]:enabled", "value"))

    def sit_solo(self, game="casino"):
        return self.go("/").follow(f"[name=game][value={game}]")

    def open_local(self, names, game="casino"):
        self.go("/tables/new/?mode=local").page.check(f"[name=game][value={game}]")
        self.page.fill("[name=names]", names)
        return self.follow("main button.wide")

    def sign_up(self, name):
        self.go("/accounts/signup/")
        return self.submit(username=name, password1=PASSWORD, password2=PASSWORD)

    def submit(self, **fields):
        for name, value in fields.items():
            self.page.fill(f"[name={name}]", value)
        return self.follow("main form :is(button, [type=submit])")

    def reseal(self, **changes):
        """And load the page again, or its poll might replace a button in the middle of a click."""
        reseal(self.code, **changes)
        self.page.reload()
        return self.settled()

    def stack(self, values, **options):
        seed = seed_for(self.code, values, **options)
        self.type_seed(seed)
        return seed

    def type_seed(self, seed):
        """In one step: a push may replace the field between a locator's finding it and its script."""
        self.page.wait_for_selector("#seed", state="attached")
        self.page.evaluate("(seed) => document.getElementById('seed').value = seed", seed)

    def deal(self, values):
        self.stack(values)
        return self.move("deal")

    def move(self, *moves):
        for move in moves:
            self.swap(lambda move=move: self.page.click(f"[name=move][value={move}]"))
            # At a live table, other news may have replaced the dock. An answer may also lead to another page.
            with suppress(Error):
                assert self.page.evaluate(IS_ANSWERED, TIMEOUT_MS), f"{move} got no answer."
        return self

    def swap(self, action, selector="#dock"):
        """Act, and wait until the fragment has been replaced."""
        old = self.page.query_selector(selector)
        action()
        old.wait_for_element_state("hidden")

    def values(self, selector, attribute):
        return self.page.evaluate(VALUES, [selector, attribute])

    def violations(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
        return self.page.evaluate(VIOLATIONS)

    @property
    def code(self):
        return self.page.url.split("/")[4]

    @property
    def balance(self):
        return int(self.page.get_attribute("[data-balance]", "data-balance"))

    @property
    def cards(self):
        return self.values("[data-card]", "data-card")

    @property
    def outcomes(self):
        return self.values("[data-outcome]", "data-outcome")
