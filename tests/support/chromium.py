"""A player in a real browser."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe

from tests.support.programs import skip_unless_ci
from tests.support.stacking import seed_for
from tests.support.visitor import PASSWORD

PHONE = {"width": 375, "height": 667}
DESKTOP = {"width": 1280, "height": 800}
# Chromium would otherwise call its makers' hosts.
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# What a phone would hide, cut or have to scroll to.
MISFITS = """() => {
  const dock = document.querySelector(".rail").getBoundingClientRect();
  const box = (node) => node.getBoundingClientRect();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isHidden = (n) => box(n).top < 0 || box(n).bottom > dock.top || box(n).right > innerWidth;
  const isCramped = (n) => box(n).bottom > innerHeight || box(n).height < 44 || n.scrollWidth > n.clientWidth;
  return [
    ...all("#felt :is(.card, .marks)").filter(isHidden),
    ...all(".moves button").filter(isCramped),
    ...all("html").filter((n) => n.scrollWidth > innerWidth || scrollY),
  ].map((node) => node.outerHTML.slice(0, 80));
}"""


def find_chromium():
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome"]
    path = next((path for name in names if name and (path := shutil.which(name))), None)
    return path or skip_unless_ci("No Chromium on PATH. Install it, or set CHROMIUM to its path.")


class Tab:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.problems = []
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._note)

    def _note(self, message):
        # A refusal's status and a network that a test has cut are logged as errors too.
        expected = ("Failed to load resource", "htmx:afterRequest", "htmx:sendError", "Response Status Error")
        if message.type == "error" and not message.text.startswith(expected):
            self.problems.append(message.text)

    def go(self, path):
        self.page.goto(self.site + path)
        return self

    def follow(self, selector):
        with self.page.expect_navigation():
            self.page.click(selector)
        return self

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

    def stack(self, values, **options):
        seed = seed_for(self.code, values, **options)
        self.page.locator("#seed").evaluate("(field, seed) => field.value = seed", seed)
        return seed

    def deal(self, values):
        self.stack(values)
        return self.move("deal")

    def move(self, *moves):
        for move in moves:
            self.swap(lambda move=move: self.page.click(f"[name=move][value={move}]"))
        return self

    def swap(self, action, selector="#dock"):
        """Act, and wait until the fragment has been replaced."""
        old = self.page.query_selector(selector)
        action()
        old.wait_for_element_state("hidden")

    def values(self, selector, attribute):
        return [node.get_attribute(attribute) for node in self.page.locator(selector).all()]

    def violations(self):
        found = Axe().run(self.page).response["violations"]
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]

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
