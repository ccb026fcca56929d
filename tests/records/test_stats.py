import re
from itertools import pairwise

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from blackjack_app.core.plots import nice_ticks
from blackjack_app.domain.cards import DECK
from blackjack_app.domain.rules import rules_for
from blackjack_app.domain.shoe import Shoe
from blackjack_app.models import Decision, Player, RoundValue, Throttle
from blackjack_app.records.audit import findings
from blackjack_app.records.queries.stats import COVARIANCES, MOST_POINTS, STANDARD_DEVIATIONS, thinned
from blackjack_app.simulation import Setup
from blackjack_app.strategy.services import calculations
from tests.support.simulations import store
from tests.support.stacking import reseal
from tests.support.tables import bet, live_table, move, run_out_the_clock, set_balance, solo_table

# Eric Farmer's analyzer, for the casino's default rules.
CASINO_VALUE = -0.00330268037337503


def amounts(text):
    return [
        int(sign.replace("−", "-") + digits.replace(",", ""))
        for sign, digits in re.findall(r"([+−]?)₩([\d,]+)", text)
    ]


def test_a_new_player_gets_a_helpful_empty_page(guest):
    assert "Play a few rounds" in guest.get("/stats/").text()
    assert "Play a few rounds" in guest.sit_solo().get("/stats/").text()


def test_profit_is_split_into_edge_mistakes_and_luck(guest):
    guest.sit_solo().deal("T T T 9", bet="100k").move("stand").deal("T T T 9 T", bet="200k").move("hit")
    cost = Decision.objects.get(verdict="mistake").cost
    edge = round(300_000 * CASINO_VALUE)

    assert amounts(guest.get("/stats/").text("#split")) == [-100_000, edge, -cost, -100_000 - edge + cost]
    band = round(2 * STANDARD_DEVIATIONS["casino"] * (100_000**2 + 200_000**2) ** 0.5)
    assert amounts(guest.text(".plot:first-child tbody tr:last-child")) == [-100_000, edge - cost, band]
    assert "50% of your moves were right: 1 of 2" in guest.text()
    assert "too early to call your luck" in guest.text()


def test_refills_adjustments_and_pass_and_play_stay_out_of_the_profit(guest):
    sentence = guest.sit_solo().deal("T T T 9").move("stand").get("/stats/").text("#split")

    set_balance(Player.objects.get(), 5)
    guest.get("/").press("[action='/accounts/refill/'] button")
    guest.open_table(mode="local", names="bom").deal("T T T 9 T").move("hit")

    assert guest.get("/stats/").text("#split") == sentence
    assert amounts(guest.text(".plot:nth-child(2) tbody")) == [1_000_000, 1_010_000, 5, 1_000_000]
    assert not guest.select(".ranking")


def test_several_hands_are_one_round_with_a_wider_band_and_stakes_do_not_dent_the_bankroll(guest):
    guest.sit_solo()
    me = Player.objects.get()
    waiting, code = solo_table(me, own_hands=2, bots=2), solo_table(me, own_hands=2)
    bet(waiting, me, "? ? ? ? A", bets=[50_000, 50_000])
    bet(code, me, "T T T T T 9", bets=[10_000, 20_000])
    move(code, me, "stand stand")

    assert "+₩30,000 over 1 round is" in guest.get("/stats/").text("#split")
    alone = STANDARD_DEVIATIONS["casino"] ** 2 * (10_000**2 + 20_000**2)
    band = round(2 * (alone + 2 * COVARIANCES["casino"] * 10_000 * 20_000) ** 0.5)
    assert amounts(guest.text(".plot:first-child tbody tr:last-child"))[-1] == band
    assert amounts(guest.text(".plot:nth-child(2) tbody")) == [1_000_000, 1_030_000]


def test_the_band_goes_by_a_stored_simulation_of_the_rules_that_were_played(guest):
    guest.sit_solo().deal("T T T 9").move("stand")

    def band():
        return amounts(guest.get("/stats/").text(".plot:first-child tbody tr:last-child"))[-1]

    store(Setup(rules_for("casino", {"decks": 2})), {0: (1, 0.8)})
    assert band() == round(2 * STANDARD_DEVIATIONS["casino"] * 10_000)
    store(Setup(rules_for("casino", {"penetration": 0.5})), {0: (1, 0.6)})
    assert band() == 2 * 8_000


def test_the_costliest_mistake_comes_first_and_leads_to_its_drill(guest):
    guest.open_table(decks="8").deal("T 3 2 T").move("stand").deal("T T T 9 T").move("hit")

    assert guest.get("/stats/").text(".ranking a > :first-child") == "1. pair 10,10 vs 10 2. hard 12 vs 3"
    assert guest.text(".costly tbody") == "hard 12 2 pair 10,10 1"
    link = guest.values(".ranking a", "href")[0]
    assert "decks=8" in link
    assert guest.get(link).values("#drill", "data-cell") == ["pair-10-10"]


def test_a_duellist_has_accuracy_and_no_money_plots(guest):
    guest.sit_solo("duel").deal("T T").move("stand")

    assert guest.get("/stats/").text(".plot:has(svg) h2") == "Accuracy over time"


@pytest.mark.parametrize("count", [0, 1, 237, 238, 239, 240, 477, 30_000])
def test_thinning_keeps_both_ends_and_an_even_spacing(count):
    points = thinned(range(count))

    assert len(points) <= MOST_POINTS
    assert (points[:1], points[-1:]) == (list(range(count))[:1], list(range(count))[-1:])
    assert len({after - before for before, after in pairwise(points[:-1])}) <= 1


@given(st.integers(-(10**12), 10**12), st.integers(0, 10**12))
def test_an_axis_takes_in_its_values_with_a_few_ticks(low, spread):
    ticks = nice_ticks(low, low + spread, 1)

    assert ticks[0] <= low + spread * 1e-8
    assert ticks[-1] >= low + spread * (1 - 1e-8)
    assert 2 <= len(ticks) <= 6


def test_a_hinted_mistake_is_charged_neither_in_the_review_nor_here(guest):
    guest.sit_solo().deal("T T T 9 T").press("#hint").move("hit")

    assert "No mistake counts" in guest.get(guest.values("#coach a", "href")[0]).text("#summary")
    assert amounts(guest.get("/stats/").text("#split"))[2] == 0
    assert "None yet" in guest.text()


def test_the_same_cell_of_two_games_is_two_mistakes(guest):
    guest.sit_solo().deal("5 T 3 7", bet="20k").move("stand").sit_solo("party").deal("5 3 T 7").move("stand")

    ranking = guest.get("/stats/").text(".ranking a > :first-child")

    assert ranking == "1. hard 8 vs 10 · Casino 2. hard 8 vs 10 · Party"
    assert guest.text(".costly tbody") == "hard 8 Casino 1 hard 8 Party 2"
    assert ["double" in guest.get(link).moves for link in guest.values(".ranking a", "href")] == [True, False]


def test_what_was_played_is_drawn_for_its_player_and_for_admin_past_every_ration(guest, boss):
    guest.open_table(decks=7, max_hands=1, double_on="9-11").deal("T 9 T").move("stand")
    calculations.RULE_SETS.spend("127.0.0.1", now=timezone.now())
    Throttle.objects.update(count=calculations.RULE_SETS.attempts)

    assert "The house’s result" in boss.get("/admin/").text(".plots")
    assert "from the house edge" in guest.get("/stats/").text("#split")


def test_what_a_timed_out_move_cost_is_not_luck(guest, django_capture_on_commit_callbacks):
    guest.sit_solo()
    code = live_table(me := Player.objects.get())
    bet(code, me, "5 T 6 T")
    with django_capture_on_commit_callbacks(execute=True):
        run_out_the_clock(code)
    cost, edge = Decision.objects.get().cost, round(10_000 * CASINO_VALUE)

    assert amounts(guest.get("/stats/").text("#split")) == [-10_000, edge, 0, -cost, -10_000 - edge + cost]
    assert (cost > 0, list(findings())) == (True, [])


@pytest.mark.parametrize(("second_bet", "gain"), [("10k", 0), ("110k", 1_600)])
def test_betting_more_on_a_rich_shoe_is_not_luck(guest, second_bet, gain):
    guest.sit_solo().deal("T T T 9").move("stand")
    # A true count of +5.5 is worth about 3.2%, on the ₩50,000 by which the bet is above the mean.
    reseal(
        guest.code,
        shoe=Shoe(6, tuple(6 - 3 * (2 <= card.points <= 6 and card.suit in "CD") for card in DECK)),
    )
    guest.get().deal("T T T 9", bet=second_bet).move("stand")

    profit, *parts = amounts(guest.get("/stats/").text("#split"))

    assert (sum(parts[2:-1]), sum(parts)) == (pytest.approx(gain, rel=0.05), profit)
    assert ("What the count gained" in guest.text()) is bool(gain)


def test_a_duels_mistakes_are_listed(guest):
    guest.sit_solo("duel").deal("2 T 3 T").move("stand")

    assert guest.get("/stats/").text(".ranking") == "1. hard 12 ×1"


def test_a_request_solves_only_a_few_games_and_the_page_reloads_until_all_are_known(guest):
    guest.sit_solo()
    player = Player.objects.get()
    for decks in range(1, calculations.SOLVED_IN_A_REQUEST + 2):
        code = solo_table(player, decks=decks, max_hands=1)
        bet(code, player, "T T T 9")
        move(code, player, "stand")

    assert guest.get("/stats/").page.select("[http-equiv=refresh]")
    assert RoundValue.objects.count() == calculations.SOLVED_IN_A_REQUEST
    assert amounts(guest.get("/stats/").text("#split"))[0] == 40_000
