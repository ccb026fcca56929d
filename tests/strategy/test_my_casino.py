import pytest
from django.utils import timezone

from blackjack_app.accounts.services.closing import close_account
from blackjack_app.domain.rules import CASINO, PARTY, rules_for
from blackjack_app.models import MyCasino, Player
from blackjack_app.strategy.queries.my_casino import my_casino
from tests.support.visitor import Visitor

OPTIONS = {"decks": "2", "blackjack_pays": "6:5", "penetration": "0"}
MINE = rules_for("casino", OPTIONS)


@pytest.fixture
def keeper(guest):
    return guest.get("/my-casino/").press("#keep", **OPTIONS)


def test_the_rules_are_kept_replaced_and_forgotten(keeper):
    player = Player.objects.get()
    assert (my_casino(player), my_casino(None)) == (MINE, CASINO)

    keeper.get("/my-casino/").press("#keep", decks="8")
    assert my_casino(player) == rules_for("casino", {**OPTIONS, "decks": 8})

    stale = keeper.get("/my-casino/").form_of("#forget")
    assert keeper.post(*stale).post(*stale).alerts == "Your casino is forgotten."
    assert my_casino(player) == CASINO


def test_the_lobby_and_its_forms_start_from_them(keeper):
    assert keeper.text("[name=game][value=casino]") == "Play my casino"
    assert "2 decks, continuous shuffler" in keeper.sit_solo().text(".rule-list")
    assert keeper.sit_solo().table.rules == keeper.open_table().table.rules == MINE
    assert keeper.sit_solo("party").table.rules == PARTY
    assert keeper.get("/tables/new/?preset=standard").press("main button.wide").table.rules == CASINO
    assert Visitor().sit_solo().table.rules == CASINO


@pytest.mark.slow_after_first
@pytest.mark.parametrize("path", ["/strategy/", "/odds/", "/practice/", "/learn/", "/tournaments/new/"])
def test_pages_start_from_them_whatever_was_played_last(keeper, path):
    keeper.sit_solo("party").deal("T 9 T 8").move("stand")

    assert keeper.get(path).values("[name=decks] [selected]", "value") == ["2"]


@pytest.mark.parametrize(
    "path", ["/strategy/?game=casino", "/strategy/?cell=hard-9-2", "/odds/?hand=9+7&up=6"]
)
def test_a_link_means_the_same_to_everyone(keeper, path):
    assert keeper.get(path).values("[name=decks] [selected]", "value") == ["6"]


def test_rules_that_cannot_be_played_are_not_kept_and_stay_in_the_form(guest):
    guest.get("/my-casino/").press("#keep", early_surrender="ten", game="party")

    assert guest.alerts == (
        "“Early surrender” needs a game with no hole card: set “Dealer checks a hole card” to No."
    )
    assert guest.values("[name=early_surrender] [selected]", "value") == ["ten"]
    assert not MyCasino.objects.exists()


def test_closing_the_account_forgets_them(keeper):
    close_account(player=Player.objects.get(), now=timezone.now())

    assert not MyCasino.objects.exists()
