"""What Chromium cannot show: that the site plays in WebKit and in Firefox."""

from contextlib import closing

import pytest

from blackjack_app.models import Decision
from tests.support.chromium import DESKTOP, LOW, NARROW, PHONE
from tests.support.stacking import reseal
from tests.support.vectors import SECRET
from tests.support.wire import Wire, run

pytestmark = [pytest.mark.slow, pytest.mark.browser]

SIZES = (DESKTOP, LOW, NARROW, PHONE)
# By its letters, since a text's box is not where every engine draws it.
PRINT_OFF_CENTRE = """
  const text = document.querySelector(".print .pays");
  const ends = [text.getStartPositionOfChar(0), text.getEndPositionOfChar(text.getNumberOfChars() - 1)];
  const drawing = text.ownerSVGElement;
  const [box, view] = [drawing.getBoundingClientRect(), drawing.viewBox.baseVal];
  const middle = box.left + ((ends[0].x + ends[1].x) / 2 - view.x) * box.width / view.width;
  const felt = document.getElementById("felt").getBoundingClientRect();
  return middle - (felt.left + felt.right) / 2;
"""


def visit(friend, errand):
    """The friend's connection ends with each event loop."""

    async def act():
        with closing(friend):
            await errand

    run(act())


def test_a_solo_round(window):
    assert window.open_table().misfits(*SIZES) == []
    for size in (DESKTOP, PHONE):
        assert abs(window.resize(size).run(PRINT_OFF_CENTRE)) < 5

    assert window.deal("8 6 8 T T").misfits(*SIZES) == []
    window.find("#move-split").click()
    window.find(".hand + .hand")

    assert window.move("stand", "stand").misfits(*SIZES) == []
    assert len(window.outcomes) == 2


def test_a_name_that_is_typed_while_the_cards_come_is_no_move(window, server):
    window.open_table(mode="live", turn_seconds=120)
    friend = Wire(server.port)
    visit(friend, friend.join(f"/tables/{window.code}/", "bom"))
    window.find(".seat + .seat")
    seed = window.stack("T T T T 9 8")
    window.move("deal").find("#settings > summary").click()
    window.find("#greeting summary").click()
    window.find("#greeting [name=name]").clear()
    window.find("#greeting [name=name]").send_keys("Jo")

    visit(friend, friend.move("deal", bet=10_000, seed=seed))
    window.find("#move-stand:enabled")
    window.settled().type("sh")

    assert window.find("#greeting [name=name]").get_property("value") == "Josh"
    assert not Decision.objects.exists()
    window.press("#greeting button")
    window.run("document.getElementById('settings').open = false")
    assert window.find(".seat .name").get_property("textContent") == "Josh"
    assert window.misfits(*SIZES) == []
    window.move("stand")
    visit(friend, friend.look())
    visit(friend, friend.move("stand"))
    window.until(lambda: window.outcomes == ["win", "win"])
    assert window.misfits(*SIZES) == []


def test_a_lesson(window):
    window.go("/learn/first-hand/")

    while not window.values("#start", "id"):
        window.press(".hinted" if window.values(".hinted", "id") else "#next, [name=move]:enabled")

    assert (window.outcomes, window.misfits(*SIZES)) == (["win"], [])


def test_a_tournament(window):
    window.go("/tournaments/new/")
    fill = "for (const [name, value] of arguments[0]) document.querySelector(`[name=${name}]`).value = value"
    window.run(fill, [["name", "ara"], ["hands", 1], ["bots", 3], ["turn_seconds", 120]])
    window.press("main button.wide").press("#move-start").find("#move-deal:enabled")
    reseal(window.code, secret=SECRET)
    assert window.go(f"/tables/{window.code}/").misfits(*SIZES) == []

    window.stack("T T T T 6")
    assert window.move("deal").misfits(*SIZES) == []
    window.move("stand").find("[data-winner]")

    for size in SIZES:
        assert window.resize(size).run("return document.documentElement.scrollWidth <= innerWidth")
