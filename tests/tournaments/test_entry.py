"""A tournament before its start, and its rematch."""

from datetime import timedelta
from functools import partial

import pytest

from blackjack_app.accounts.services import moderation, pruning
from blackjack_app.domain.rules import DUEL
from blackjack_app.models import Player, Tournament
from blackjack_app.tables.errors import TableError
from blackjack_app.tournaments.errors import TournamentError
from blackjack_app.tournaments.queries.finding import table_of, tournaments_of
from blackjack_app.tournaments.services import entering, hosting, pausing
from tests.support.refusals import refused
from tests.support.tables import NOON, new_player
from tests.support.tournaments import (
    NEXT_DAY,
    after,
    overview,
    people,
    play_out,
    started,
    stored,
    waiting,
)

pytestmark = pytest.mark.django_db


def names_in(code):
    return [each.name for each in overview(code).standings]


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"rules": DUEL}, TournamentError.TOURNAMENT_NEEDS_BETS),
        ({"turn_seconds": 5}, TournamentError.TURN_SECONDS),
        ({"bots": 49}, TournamentError.TOURNAMENT_BOT_COUNT),
    ],
)
def test_bad_choices_are_refused(choices, reason):
    with refused(reason):
        waiting(new_player(), **choices)


def test_a_player_hosts_only_so_many_until_one_is_called_off():
    ara = new_player()
    codes = [waiting(ara) for _ in range(hosting.MAX_OPEN_TOURNAMENTS)]

    with refused(TournamentError.TOO_MANY_TOURNAMENTS):
        waiting(ara)
    hosting.cancel(code=codes[0], host=ara, now=NOON)

    assert waiting(ara)


def test_joining_twice_acts_once_and_a_name_is_taken_from_a_bot_but_not_from_a_person():
    ara, bom = people(2)
    code = waiting(ara, bots=1)

    with refused(TournamentError.ENTRANT_NAME_TAKEN):
        entering.join(code=code, player=bom, name="P0", now=NOON)
    for _ in range(2):
        entering.join(code=code, player=bom, name="pixel", now=NOON)

    assert names_in(code) == ["p0", "Mango", "pixel"]


def test_a_bot_gives_its_place_to_a_person_and_a_fiftieth_person_is_refused():
    host, *others, last = people(50)
    code = waiting(host, *others, bots=48)

    assert [each.is_bot for each in overview(code).standings] == [False] * 49
    with refused(TournamentError.TOURNAMENT_FULL):
        entering.join(code=code, player=last, name="last", now=NOON)


def test_only_the_host_starts_and_only_once_and_then_nobody_withdraws():
    ara, bom, cho = people(3)
    code = waiting(ara, bom)

    with refused(TournamentError.HOST_MAY_STILL_START):
        hosting.start(code=code, host=bom, now=NOON)
    with refused(TableError.NOT_HOST):
        hosting.start(code=code, host=cho, now=NEXT_DAY)
    hosting.start(code=code, host=ara, now=NOON)

    with refused(TournamentError.ALREADY_STARTED):
        hosting.start(code=code, host=ara, now=NOON)
    with refused(TournamentError.WITHDREW_TOO_LATE):
        entering.withdraw(code=code, player=bom, now=NOON)


def test_an_entrant_starts_it_once_the_host_has_not_looked_for_two_minutes():
    ara, bom = people(2)
    code = waiting(ara, bom)
    pausing.note_viewer(tournament=stored(code), player=ara, now=after(100))
    pausing.note_viewer(tournament=stored(code), player=bom, now=after(200))

    with refused(TournamentError.HOST_MAY_STILL_START):
        hosting.start(code=code, host=bom, now=after(219))
    hosting.start(code=code, host=bom, now=after(220))

    assert table_of(stored(code), ara)


def test_whoever_was_removed_stays_out_of_it_and_its_rematch_until_the_host_lets_them_back():
    ara, bom, cho = people(3)
    code = waiting(ara, bom, cho, hands=1)
    entering.remove_entrant(code=code, host=ara, entrant_id=bom.entries.get().pk, now=NOON)
    join = partial(entering.join, player=bom, name="new", now=NOON)

    with refused(TournamentError.WAS_REMOVED):
        join(code=code)
    hosting.start(code=code, host=ara, now=NOON)
    with refused(TournamentError.WAS_REMOVED):
        join(code=code)
    play_out(code)
    again = hosting.rematch(code=code, player=ara, now=NEXT_DAY)
    with refused(TournamentError.WAS_REMOVED):
        join(code=again.code)
    let_back = partial(entering.let_back, code=again.code, removal_id=again.removals.get().pk, now=NOON)
    with refused(TableError.NOT_HOST):
        let_back(host=bom)
    let_back(host=ara)
    join(code=again.code)

    assert names_in(again.code) == ["p0", "p2", "new"]


def test_whoever_withdraws_or_is_removed_is_gone_and_one_entrant_is_too_few():
    ara, bom, cho = people(3)
    code = waiting(ara, bom, cho, host_plays=False, bots=1)
    stamp = overview(code).stamp

    entering.withdraw(code=code, player=bom, now=NOON)
    entering.remove_entrant(code=code, host=ara, entrant_id=cho.entries.get().pk, now=NOON)

    assert names_in(code) == ["Pixel"]
    assert overview(code).stamp != stamp
    with refused(TournamentError.TOO_FEW_ENTRANTS):
        hosting.start(code=code, host=ara, now=NOON)


def test_a_short_code_is_read_in_any_case_and_spacing_until_the_end():
    code = waiting(ara := new_player(), bots=1)
    typed = {"text": " - ".join(stored(code).short_code.lower()), "client_ip": "home", "now": NOON}

    assert entering.find_by_short_code(**typed).code == code
    hosting.start(code=code, host=ara, now=NOON)
    assert entering.find_by_short_code(**typed).code == code
    hosting.cancel(code=code, host=ara, now=NOON)
    with refused(TournamentError.SHORT_CODE_UNKNOWN):
        entering.find_by_short_code(**typed)


def test_a_class_may_mistype_a_code_but_nobody_may_guess_on():
    for _ in range(200):
        with refused(TournamentError.SHORT_CODE_UNKNOWN):
            entering.find_by_short_code(text="000000", client_ip="school", now=NOON)

    with refused(TournamentError.TOO_MANY_CODES):
        entering.find_by_short_code(text="000000", client_ip="school", now=NOON)


def test_playing_alone_starts_at_once_and_so_does_its_rematch():
    ara = new_player()
    first = hosting.play_alone(player=ara, now=NOON)

    assert hosting.play_alone(player=ara, now=NOON) == first
    assert len(names_in(first.code)) == 7
    play_out(first.code)
    assert table_of(hosting.rematch(code=first.code, player=ara, now=NEXT_DAY), ara)


def test_a_rematch_is_opened_once_by_any_entrant_for_all_who_can_play():
    ara, bom, cho, stranger = people(4)
    code = started(ara, bom, cho, hands=1, bots=1)
    with refused(TournamentError.REMATCH_TOO_SOON):
        hosting.rematch(code=code, player=bom, now=NOON)
    play_out(code)
    moderation.set_suspended(player=cho, is_suspended=True, now=NEXT_DAY)

    with refused(TournamentError.NOT_ENTERED):
        hosting.rematch(code=code, player=stranger, now=NEXT_DAY)
    again = hosting.rematch(code=code, player=bom, now=NEXT_DAY)

    assert hosting.rematch(code=code, player=ara, now=NEXT_DAY) == again
    assert (again.host, again.hands, names_in(again.code)) == (ara, 1, ["p0", "p1", "Pixel"])
    assert [each.place is None for each in tournaments_of(ara)] == [True, False]


def test_an_entrant_starts_a_rematch_once_its_host_has_had_a_minute():
    ara, bom = people(2)
    play_out(code := started(ara, bom, hands=1))
    again = hosting.rematch(code=code, player=bom, now=NEXT_DAY).code

    with refused(TournamentError.HOST_MAY_STILL_START):
        hosting.start(code=again, host=bom, now=NEXT_DAY + timedelta(seconds=59))
    hosting.start(code=again, host=bom, now=NEXT_DAY + timedelta(seconds=60))

    assert table_of(stored(again), ara)


def test_a_rematch_whose_host_is_gone_is_hosted_by_whoever_asks():
    ara, bom = people(2)
    code = started(ara, bom, hands=1)
    play_out(code)
    moderation.set_suspended(player=ara, is_suspended=True, now=NEXT_DAY)

    assert hosting.rematch(code=code, player=bom, now=NEXT_DAY).host == bom


def test_whoever_is_out_against_bots_can_begin_another():
    ara = new_player()
    first = hosting.play_alone(player=ara, now=NOON)
    entering.remove_entrant(code=first.code, host=ara, entrant_id=ara.entries.get().pk, now=NOON)

    assert hosting.play_alone(player=ara, now=NOON) != first


def test_a_suspended_host_hands_the_waiting_room_on_and_the_last_calls_it_off():
    ara, bom = people(2)
    code = waiting(ara, bom)

    moderation.set_suspended(player=ara, is_suspended=True, now=NOON)
    assert (stored(code).host, names_in(code)) == (bom, ["p1"])
    moderation.set_suspended(player=bom, is_suspended=True, now=NOON)

    assert stored(code).status == Tournament.Status.CANCELLED


def test_pruning_removes_what_never_started_and_finishes_what_did():
    ara, bom, cho, dan = people(4)
    waiting(ara, bom)
    code = started(cho, dan, hands=2)
    times = {"idle_since": NEXT_DAY, "now": NEXT_DAY + timedelta(days=30)}

    assert (pruning.prune_tournaments(**times), pruning.prune_guests(**times)) == (1, 2)
    assert (stored(code).status, set(Player.objects.all())) == ("finished", {cho, dan})
