import pytest

from blackjack_app import odds
from blackjack_app.domain.counting import HI_LO
from blackjack_app.domain.rules import CASINO
from blackjack_app.models import IndexSet, Player, RoundValue
from blackjack_app.strategy.queries.solved import stored_indices
from blackjack_app.strategy.services import indices
from tests.support.visitor import HTMX


@pytest.mark.slow
def test_the_systems_are_compared_and_looking_makes_no_guest(guest):
    guest.get("/counting/")

    assert len(guest.values("[data-system]", "data-system")) == 7
    assert guest.text("[data-system=halves] [data-correlation]") == "0.99 0.72"
    assert "2 +0.5 3 +1 4 +1 5 +1.5" in guest.text("[data-system=halves] .tags")
    assert (Player.objects.count(), RoundValue.objects.exclude(removal_effects=None).count()) == (0, 1)


def test_the_chart_follows_the_picked_system_and_can_be_made_plain_again(guest):
    assert guest.get("/strategy/").select(".chart small") == []

    guest.get("/counting/").press("#save", system="zen", plays="5").get("/strategy/")

    assert "Zen index plays · Insure at +5 or more" in guest.text(".index-switch")
    assert len(guest.select(".chart small")) == 4
    guest.get("/strategy/" + guest.values(".segments a", "href")[0])
    assert guest.select(".chart small") == []
    assert "system=none" in guest.values("#hard-16-10", "href")[0]


def test_an_address_shows_every_index_on_the_chart(guest):
    guest.get("/strategy/?system=HiLo&surrender=false")

    assert guest.text("#hard-16-10, #hard-12-4, #pair-10-5") == "S H<0 H S≥0 S P≥5"
    assert "Stand at 0 or more" in guest.values("#hard-16-10", "aria-label")[0]
    assert guest.alerts == ""


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_cell_opens_its_moves_against_the_count(guest, headers):
    indices.store_indices(rules=CASINO, indices=odds.indices(CASINO, HI_LO))

    guest.get("/strategy/?system=hi-lo&cell=hard-15-10", headers=headers)

    assert set(guest.values(".by-count .lines [data-move]", "data-move")) == {"hit", "stand", "surrender"}
    assert "If you cannot surrender: Stand at +4 or more; otherwise hit." in guest.text(".index-rules")
    assert guest.text(".by-count .counts") in ("0 +4", "+4 0")
    assert len(guest.select(".by-count tbody tr")) == 21


@pytest.mark.parametrize(
    "page", ["/strategy/", "/counting/indices/", "/practice/indices/", "/practice/test-out/"]
)
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("system=red-seven", "no counting system “red-seven”"),
        ("system=ko&penetration=0", "shuffled for every round"),
        ("system=ko&game=party", "shuffled for every round"),
    ],
)
def test_what_cannot_be_counted_gets_its_cause(guest, page, query, cause):
    assert cause in guest.get(f"{page}?{query}").text()


@pytest.mark.parametrize(("plays", "length"), [("5", 5), ("18", 18)])
def test_the_list_has_the_plays_that_gain_most(guest, plays, length):
    guest.get(f"/counting/indices/?plays={plays}")

    cells = guest.values(".ranked li", "data-cell")
    assert (len(cells), cells[:2]) == (length, ["insurance", "hard-16-10"])
    assert f"These {length} bring" in guest.text("#share")


def test_a_stored_set_is_used_by_whoever_asks_next(guest):
    guest.get("/counting/indices/")
    stored = IndexSet.objects.get()
    stored.indices["ranked"][0]["index"] = 9
    stored.save()

    assert guest.get("/counting/indices/?penetration=0.5").values(".ranked li", "data-index")[0] == "9"


def test_the_oldest_sets_make_room(guest):
    IndexSet.objects.bulk_create(
        IndexSet(rules=str(number), system="ko", indices={}) for number in range(indices.MAX_STORED)
    )

    guest.get("/counting/indices/")

    assert stored_indices(CASINO, HI_LO) == odds.indices(CASINO, HI_LO)
    assert IndexSet.objects.count() == indices.MAX_STORED
    assert not IndexSet.objects.filter(rules="0").exists()


@pytest.mark.parametrize(
    ("path", "decks"),
    [("/counting/indices/", 1), ("/strategy/", 3), ("/learn/", 4), ("/practice/indices/", 5)],
)
def test_a_page_shows_progress_and_never_waits_for_a_set(guest, path, decks):
    guest.waits = False

    guest.get(f"{path}?game=casino&decks={decks}&max_hands=1&system=hi-opt-2")

    assert (guest.status, IndexSet.objects.count(), guest.select(".error:not([hidden])")) == (202, 0, [])
    assert (guest.values("#solving progress", "value"), "being worked out" in guest.alerts) == (["0.0"], True)


def test_asking_for_the_progress_stores_the_set(guest):
    guest.waits = False
    (url,) = guest.get("/counting/indices/?decks=2&max_hands=1&system=zen").values("#solving", "data-url")
    guest.waits = True

    assert (guest.get(url).html, IndexSet.objects.get().system) == ("1", "zen")
