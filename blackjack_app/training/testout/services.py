"""The counting test-out. It stakes nothing, and counts in no stats."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from blackjack_app import odds
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.counting import System, count_of
from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import SECRET_BYTES
from blackjack_app.domain.spread import Spread
from blackjack_app.domain.spread_notation import parse_spread
from blackjack_app.models import Player, ShoeTest
from blackjack_app.strategy.services import calculations
from blackjack_app.strategy.services.indices import require_indices
from blackjack_app.training.errors import TrainingError
from blackjack_app.training.testout.queries.report import Edge, Report, report_on
from blackjack_app.training.testout.queries.state import Action, ShoeTestState, Task, states_of


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules
    system: System
    plays: str
    spread: Spread
    bots: int
    pace: str


def start_test(*, player: Player, terms: Terms, client_ip: str, now: datetime) -> ShoeTest:
    """It replaces an unfinished one. If that is untouched and the same, as after a double tap, it is kept."""
    odds.require_countable(terms.rules)
    _require_a_hand(terms)
    calculations.solve_round_value(rules=terms.rules, client_ip=client_ip, now=now)
    columns = {
        "options": terms.rules.options,
        "system": terms.system.name,
        "plays": terms.plays,
        "spread": str(terms.spread),
        "bots": terms.bots,
        "pace": terms.pace,
        "actions": [],
    }
    with write_transaction():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        unfinished = player.shoe_tests.filter(finished_at=None)
        for test in unfinished:
            if all(getattr(test, name) == value for name, value in columns.items()):
                return test
        unfinished.delete()
        return player.shoe_tests.create(**columns, secret=secrets.token_hex(SECRET_BYTES), started_at=now)


def act(*, test: ShoeTest, step: int, action: Action, client_ip: str, now: datetime) -> None:
    """`step` is the number of actions that the page knew of, so a repeat changes nothing."""
    states = states_of(test)
    _check(states[-1], action, is_present=step == len(test.actions) and not test.finished_at)
    indices = require_indices(rules=test.rules, system=states[0].system, client_ip=client_ip, now=now)
    actions = [*map(Action.read, test.actions), action]
    states.append(states[-1].after(action))
    while states[-1].task is Task.BOT:
        actions.append(Action(Task.BOT, odds.chart_move(states[-1].situation)))
        states.append(states[-1].after(actions[-1]))
    changes: dict[str, object] = {"actions": list(map(str, actions))}
    if states[-1].task is Task.DONE:
        report = _report(test, list(zip(states[:-1], actions, strict=True)), indices, client_ip, now)
        changes |= {"report": report.as_json(), "is_passed": report.is_passed, "finished_at": now}
    with write_transaction():
        if not ShoeTest.objects.filter(pk=test.pk, actions=test.actions).update(**changes):
            raise RefusalError(TrainingError.TEST_MOVED_ON)


def _require_a_hand(terms: Terms) -> None:
    """Where each shoe lasts one round, a spread that sits the first round out would never bet."""
    shoe = Shoe.full(terms.rules.decks)
    left_at_best = shoe.size - 2 * (terms.bots + 1)
    lasts_one_round = left_at_best <= shoe.shuffle_point(terms.bots + 1, terms.rules.penetration)
    if lasts_one_round and not terms.spread.units_at(count_of(shoe, system=terms.system).to_play_by):
        raise RefusalError(TrainingError.TEST_NEVER_BETS)


def _check(state: ShoeTestState, action: Action, *, is_present: bool) -> None:
    if not is_present or action.task is not state.task:
        raise RefusalError(TrainingError.TEST_MOVED_ON)
    if action.task is Task.MOVE and action.text not in (legal := state.situation.legal_moves):
        raise RefusalError(RuleViolation.MOVE_ILLEGAL, move=Move(action.text), allowed=legal)


def _report(
    test: ShoeTest,
    steps: list[tuple[ShoeTestState, Action]],
    indices: odds.Indices,
    client_ip: str,
    now: datetime,
) -> Report:
    rules, system = test.rules, indices.system
    edge = Edge(
        calculations.solve_round_value(rules=rules, client_ip=client_ip, now=now),
        odds.value_of_a_count(system, calculations.solve_removal_effects()),
    )
    plays = indices.best(Player.Plays(test.plays).number)
    return report_on(steps, plays, parse_spread(test.spread, system, rules.decks), edge)
