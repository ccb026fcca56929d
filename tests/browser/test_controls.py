import pytest
from playwright.sync_api import expect

from blackjack_app.models import Decision, Wager
from tests.support.chromium import DESKTOP


def test_keys_play_under_a_korean_layout_and_stay_quiet_in_a_field(open_tab):
    tab = open_tab(viewport=DESKTOP).sit_solo("duel")
    tab.stack("2 3 T T 2")
    tab.swap(lambda: tab.page.keyboard.press("Enter"))
    tab.page.click(".greeting summary")
    tab.page.locator("[name=name]").press_sequentially("hs")

    tab.swap(lambda: tab.page.dispatch_event("body", "keydown", {"key": "ㅗ", "code": "KeyH"}))
    tab.swap(lambda: tab.page.press("[data-dock]", "s"))

    assert list(Decision.objects.order_by("step").values_list("move", flat=True)) == ["hit", "stand"]


@pytest.mark.slow
def test_focus_survives_a_swap(tab):
    tab.sit_solo().deal("2 6 3 T 2")

    tab.swap(lambda: tab.page.press("#move-hit", "Enter"))
    expect(tab.page.locator("#move-hit")).to_be_focused()
    tab.swap(lambda: tab.page.press("#move-stand", "Enter"))
    expect(tab.page.locator("[data-dock]")).to_be_focused()


def test_chips_half_and_double_build_a_bet_within_the_limits(tab):
    field = tab.sit_solo().page.locator("[name=bet]")
    steps = [("[data-add='5000']", "15,000"), ("[data-times='2']", "30,000"), ("[data-times='0']", "")]
    for button, text in [*steps, ("[data-add='1000']", "1,000"), ("[data-times='0.5']", "1,000")]:
        tab.page.click(button)
        expect(field).to_have_value(text)

    field.fill("60만5천")
    tab.page.click("[data-times='2']")
    expect(field).to_have_value("1,000,000")


@pytest.mark.slow
def test_chips_stack_up_in_the_circle_as_they_are_typed_or_tapped(tab):
    def stacks():
        return [tab.values(f".seat:nth-child({number}) [data-riding] i", "data-chip") for number in (1, 2)]

    tab.open_table(own_hands=2).page.fill("#bet-1", "165,000")
    assert stacks() == [["100000", "50000", "10000", "5000"], ["10000"]]

    tab.page.click(".seat:nth-child(2) .circle")
    for _ in range(2):
        tab.page.click("[data-add='5000']")

    assert stacks()[1] == ["10000", "5000", "5000"]
    assert tab.page.locator(".stake").all_inner_texts() == ["₩165,000", "₩20,000"]


# Notes each animation as it starts, since a slow machine would miss a short one.
NOTE_ANIMATIONS = """{
  const animate = Element.prototype.animate;
  window.played = [];
  Element.prototype.animate = function (frames, timing) {
    const owner = this.closest("[data-owner]");
    const kinds = [".card", ".result", ".settled", ".spark"].filter((kind) => this.matches(kind));
    const who = owner?.matches(".dealer") ? "dealer" : owner?.matches("[data-bot]") ? "bot" : "own";
    played.push({ kind: kinds[0], who, at: timing.delay, properties: frames.flatMap(Object.keys) });
    return animate.call(this, frames, timing);
  };
}"""


PRESS_STAND_AS_THE_CARDS_COME = """() => document.addEventListener("table:dealt", () => {
  const stand = document.getElementById("move-stand");
  window.pressedEarly = stand.getAttribute("aria-disabled") === "true";
  stand.click();
}, { once: true })"""


@pytest.fixture
def moving(open_tab):
    tab = open_tab(reduced_motion="no-preference")
    tab.page.add_init_script(NOTE_ANIMATIONS)
    return tab


def played(tab):
    return tab.page.evaluate("played.splice(0)")


def times_of(animations, kind, who=None):
    return [each["at"] for each in animations if each["kind"] == kind and who in (None, each["who"])]


@pytest.mark.slow
def test_only_new_cards_move_and_the_result_and_the_chips_wait_for_the_last(moving):
    assert len(times_of(played(moving.sit_solo().deal("T 2 T 3 T T")), ".card")) == 4

    animations = played(moving.move("stand"))

    third, fourth = times_of(animations, ".card")
    assert 0 < third < fourth < times_of(animations, ".result")[0] == times_of(animations, ".settled")[0]
    assert {name for each in animations for name in each["properties"]} == {"transform", "opacity", "offset"}
    expect(moving.page.locator("[data-balance]")).to_have_text("₩1,010,000")


@pytest.mark.slow
def test_bots_take_their_cards_one_after_another(moving):
    moving.open_table(bots=2).deal("2 T 2 7 3 9 3")

    animations = played(moving)

    first_cards_end = max(times_of(animations, ".card", "dealer"))
    assert max(times_of(animations, ".card", "bot")) > first_cards_end
    assert moving.move("stand").outcomes


def test_a_press_before_the_cards_are_out_is_no_move_and_brings_them_out(moving):
    moving.sit_solo().stack("T 6 6 T")
    moving.page.evaluate(PRESS_STAND_AS_THE_CARDS_COME)

    moving.move("deal")

    expect(moving.page.locator("#move-stand:not([aria-disabled])")).to_be_visible()
    assert (moving.page.evaluate("pressedEarly"), Decision.objects.count()) == (True, 0)
    assert moving.move("stand").outcomes


@pytest.mark.slow
def test_a_blackjack_is_celebrated_and_the_chosen_speed_is_kept(moving):
    ends = []
    for speed in ("slow", "fast", "instant"):
        moving.sit_solo().open_settings().page.click(f"#speed [value={speed}]")
        ends.append(times_of(played(moving.sit_solo().deal("A 9 T")), ".spark")[:1])

    assert ends[0] > ends[1] > ends[2] == []


@pytest.mark.slow
def test_nothing_moves_for_those_who_ask_for_less_motion(tab):
    tab.sit_solo().deal("T 6 9")

    assert tab.page.evaluate("document.getAnimations().length") == 0


@pytest.mark.slow
def test_a_screen_reader_hears_what_was_dealt_and_who_won(tab):
    announcer = tab.sit_solo().deal("9 8 9 9").page.locator("#announcer")
    expect(announcer).to_contain_text("Dealer: 8 of ")
    expect(announcer).to_contain_text(": 9 of ")

    tab.move("stand")

    expect(announcer).to_contain_text("18, Win vs 17 +₩10,000")


@pytest.mark.slow
def test_sound_is_off_until_asked_for_and_is_then_remembered(tab):
    expect(tab.sit_solo().page.locator("#sound")).to_have_attribute("aria-pressed", "false")

    tab.open_settings().page.click("#sound")
    tab.page.keyboard.press("Escape")
    tab.deal("T T T 9").move("stand").page.reload()

    expect(tab.page.locator("#sound")).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_enter_deals_after_a_chip_was_clicked(open_tab):
    tab = open_tab(viewport=DESKTOP).sit_solo()
    tab.page.click("[data-add='5000']")

    tab.swap(lambda: tab.page.keyboard.press("Enter"))

    assert Wager.objects.get().bet == 15_000
