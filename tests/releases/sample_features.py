"""The sample's company, tournaments and learning. Each function gives the addresses that it leaves behind."""

from django.utils import timezone

from blackjack_app.core import heartbeat
from blackjack_app.lab.services import _store_simulation
from blackjack_app.simulation import CHUNK_ROUNDS
from blackjack_app.tournaments.services import entering
from tests.support.playing import play_rounds
from tests.support.simulations import STANDARD, simulated
from tests.support.tables import NOON, new_player
from tests.support.tournaments import (
    deal_hand,
    play_hand,
    play_out,
    started,
    stored,
    table_codes,
    waiting,
)

LATER_OPTIONS = {"peek": "false", "early_surrender": "any", "original_bets_only": "true", "charlie": "6"}


def play_with_bots(visitor):
    visitor.open_table(bots=2, own_hands=2, **LATER_OPTIONS)
    play_rounds(visitor.code, visitor.table.host, count=2)
    return [visitor.path]


def hold_tournaments(ara):
    """One is won, one has a hand open, and one waits for its start."""
    dan = new_player("dan")
    won = started(ara, dan, hands=2)
    play_hand(*table_codes(won), [2_000, 3_000])
    play_out(won)
    running = started(dan, new_player("eun"), bots=1, hands=2)
    deal_hand(*table_codes(running), [2_000, 3_000])
    unstarted = waiting(dan, new_player("fay"))
    removed = stored(unstarted).entrants.get(name="fay")
    entering.remove_entrant(code=unstarted, host=dan, entrant_id=removed.pk, now=NOON)
    heartbeat.beat(now=NOON)
    heartbeat.rest(now=NOON)
    addresses = [stored(code).get_absolute_url() for code in (won, unstarted, running)]
    return addresses[:2], addresses[2]


def answer_all(visitor, choices, onward=None):
    while visitor.page.select(choices):
        visitor.press(choices)
        if onward:
            visitor.submit_get(onward)


def learn(visitor):
    visitor.get("/learn/first-hand/")
    while not visitor.page.select("#start"):
        visitor.submit_get(".hinted" if visitor.page.select(".hinted") else "#next, .moves :enabled")
    answer_all(visitor.press("#start-check input"), "[name=choice], #move-stand", "#next")
    check, day = visitor.path, f"/daily/{timezone.localdate()}/"
    answer_all(visitor.get(day), "#move-stand")
    visitor.post(*visitor.get().form_of("[name=listed]"))
    visitor.get("/my-casino/").press("main button.wide", decks=2)
    return [check, day, "/my-casino/"]


def count(visitor):
    """A test-out that is played to its report, however badly."""
    visitor.get("/counting/").press("main form[method=post] button", system="hi-lo")
    visitor.get("/practice/test-out/?decks=4").press("#start", bots=4)
    while tasks := visitor.values("[data-task]", "data-task"):
        path, data = visitor.form_of("#dock button:not([type=button])")
        move = "decline" if "decline" in visitor.moves else "stand"
        answer = {"count": {"count": 0}, "bet": {"units": 1}}.get(tasks[0], {"move": move})
        visitor.post(path, {name: data[name] for name in ("csrfmiddlewaretoken", "step")} | answer)
    _store_simulation(setup=STANDARD, totals=simulated(STANDARD, CHUNK_ROUNDS), now=NOON)
    return [visitor.path, "/lab/?spread=1:1,2:10"]
