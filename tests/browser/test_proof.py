import hashlib
import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from blackjack_app.domain.rules import GAMES
from blackjack_app.models import Hand, Player, Round, Wager
from tests.support.playing import finish, local_table, play_into_a_spare_deck, play_rounds
from tests.support.stacking import reseal
from tests.support.vectors import SECRET, VECTORS

FITS = {"commitment-fits", "cards-fit"}
HOLDS = {"holds", *FITS, "hash-remembered", "seed-remembered"}
CONSISTENT = {"consistent", *FITS, "nothing-remembered"}
# As on a plain-HTTP LAN address.
WITHOUT_SUBTLE = "delete Crypto.prototype.subtle"


def play(tab, game="casino"):
    tab.sit_solo(game).move("deal")
    finish(tab.code)
    return Round.objects.filter(status="finished").latest("pk")


def findings(tab, round_id):
    tab.go(f"/rounds/{round_id}/").page.click("#verify")
    expect(tab.page.locator(".conclusion:visible")).to_have_count(1)
    return {each.get_attribute("data-finding") for each in tab.page.locator("[data-finding]:visible").all()}


@pytest.mark.slow_after_first
@pytest.mark.parametrize("has_subtle", [True, False])
def test_a_round_of_each_game_is_verified_against_what_the_browser_remembers(tab, has_subtle):
    if not has_subtle:
        tab.page.add_init_script(WITHOUT_SUBTLE)

    for game in GAMES:
        assert findings(tab, play(tab, game).pk) == HOLDS

    assert tab.page.evaluate("Boolean(crypto.subtle)") == has_subtle
    assert tab.violations() == []


def test_the_script_gives_the_documented_vectors_and_hashes_every_length(tab):
    tab.page.add_init_script(WITHOUT_SUBTLE)
    findings(tab, play(tab).pk)

    for vector in VECTORS:
        proof = {**vector, "secret": SECRET.hex(), "seeds": json.loads(vector["seeds"])}
        assert tab.page.evaluate("proof => shuffle.commitmentOf(proof)", proof) == vector["commitment"]
        cards = tab.page.evaluate("proof => shuffle.deal(proof, 54)", proof)
        for key in (key for key in vector if key.startswith("cards")):
            first, last = map(int, key.split()[1].split("-"))
            assert " ".join(cards[first - 1 : last]) == vector[key]
    texts = ["x" * length for length in range(200)]
    hashes = tab.page.evaluate("texts => Promise.all(texts.map((text) => hashing.hashOf(text)))", texts)
    assert hashes == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


@pytest.mark.slow
def test_a_browser_that_did_not_bet_says_so_and_follows_splits_and_a_spare_deck(tab):
    tab.sit_solo()
    player = Player.objects.get()
    assert findings(tab, play_into_a_spare_deck(player)) == CONSISTENT
    assert tab.page.locator("#proof .tag").count() == 0

    play_rounds(code := local_table(player, ["a", "b"], peek=False), player, seed="")

    assert findings(tab, Round.objects.get(session__code=code, number=1).pk) == CONSISTENT
    expect(tab.page.locator("#proof .tag")).to_have_text("committed, not contributed to")
    assert code not in tab.page.locator("#proof").evaluate("proof => proof.outerHTML")


@pytest.mark.slow
def test_a_stranger_checks_a_shared_round_and_learns_no_table_code(tab, open_tab):
    record = play(tab)
    link = tab.go(f"/rounds/{record.pk}/").page.input_value("#share input")
    stranger = open_tab().go(urlsplit(link).path).page

    stranger.click("#verify")

    expect(stranger.locator("[data-finding=consistent]")).to_be_visible()
    assert record.session.code not in stranger.content()


@pytest.mark.slow
def test_a_tampered_record_is_rejected(tab):
    tab.sit_solo().deal("9 7 8").move("stand")
    record, hand = Round.objects.get(number=1), Hand.objects.get()
    (first, second), (up, *others) = hand.cards.split(), record.dealer_cards.split()

    Hand.objects.update(cards=f"{up} {second}")
    Round.objects.filter(pk=record.pk).update(dealer_cards=" ".join([first, *others]))
    assert findings(tab, record.pk) ^ HOLDS == {"holds", "broken", "cards-fit", "cards-differ"}

    hand.save(), record.save()
    Wager.objects.update(seed="other")
    assert {"broken", "cards-differ", "seed-missing"} <= findings(tab, record.pk)

    Round.objects.filter(pk=record.pk).update(secret="0" * 64, number=9)
    assert {"broken", "commitment-differs", "round-differs"} <= findings(tab, record.pk)


@pytest.mark.slow
def test_the_seed_that_is_checked_is_the_one_that_the_page_shows(tab):
    page = tab.go(f"/rounds/{play(tab).pk}/").page
    page.locator("#proof .seed").evaluate("seed => { seed.textContent = 'another'; }")

    page.click("#verify")

    expect(page.locator("[data-finding=broken]")).to_be_visible()


@pytest.mark.slow
def test_a_server_that_seals_again_after_showing_its_hash_is_caught(tab):
    tab.sit_solo()
    reseal(tab.code, secret=SECRET)
    finish(tab.move("deal").code)

    assert findings(tab, Round.objects.get(number=1).pk) == {"broken", *FITS, "hash-differs"}


@pytest.mark.slow
def test_a_deal_that_was_refused_on_a_stale_page_does_not_fail_the_honest_round(tab):
    tab.sit_solo("duel")
    play_rounds(tab.code, Player.objects.get())

    expect(tab.move("deal").page.locator("#dock [role=alert]")).to_be_visible()

    expected = {"consistent", *FITS, "hash-remembered", "seed-unplaced"}
    assert findings(tab, Round.objects.get(number=1).pk) == expected


@pytest.mark.slow
def test_a_shared_round_is_first_shown_in_the_readers_time_zone(tab, open_tab):
    tab.sit_solo("duel").move("deal", "stand").go("/history/").follow(".history a")
    shared = tab.page.input_value("#share input").removeprefix(tab.site)

    reader = open_tab(timezone_id="Asia/Seoul").go(shared)

    expect(reader.page.locator("time")).to_contain_text("GMT+9")
