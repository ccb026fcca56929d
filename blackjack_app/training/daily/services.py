"""The daily hands: choosing a day's ten, and scoring them."""

from datetime import date, datetime
from random import Random

from django.utils.crypto import salted_hmac

from blackjack_app import odds
from blackjack_app.core.outages import skipped_in_an_outage
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import CASINO
from blackjack_app.models import DailyHands, Player
from blackjack_app.training.drills.queries.dealing import hand_in_cell, with_grades
from blackjack_app.training.drills.queries.questions import HandQuestion
from blackjack_app.training.drills.services import answer_in_set
from blackjack_app.training.errors import TrainingError

from .queries import assessed_moves, given_up, is_in_time, questions_of_day

_HARD, _SOFT, _PAIR = odds.Kind
# From easy to hard: a kind of hand, and the least and the most by which its best move leads the next.
_LADDER = (
    (_HARD, 0.20, 0.45),
    (_PAIR, 0.20, 0.45),
    (_HARD, 0.12, 0.20),
    (_SOFT, 0.12, 0.20),
    (_HARD, 0.06, 0.12),
    (_PAIR, 0.06, 0.12),
    (_SOFT, 0.04, 0.08),
    (_HARD, 0.015, 0.04),
    (_PAIR, 0.015, 0.04),
    (_SOFT, 0.01, 0.03),
)


def hands_of_day(*, day: date) -> DailyHands:
    """The stored hands, which whoever looks first chooses by the site's secret and the date."""
    if stored := DailyHands.objects.filter(day=day).first():
        return stored
    chance = Random(salted_hmac("daily hands", day.isoformat(), algorithm="sha256").digest())
    questions = [_choose(*rung, chance).facts for rung in _LADDER]
    chosen = DailyHands(day, questions)
    with skipped_in_an_outage(), write_transaction():
        DailyHands.objects.bulk_create([chosen], ignore_conflicts=True)
    return DailyHands.objects.filter(day=day).first() or chosen


def answer_daily(*, player: Player, hands: DailyHands, number: int, answer: str, now: datetime) -> None:
    """The last answer stores the score, if it comes in time. Nothing changes it afterwards."""
    with write_transaction():
        answers = answer_in_set(player, questions_of_day(hands), number, answer, now)
        begun_at, finished_at = answers[0].answered_at, answers[-1].answered_at
        if len(answers) < len(hands.questions) or not is_in_time(
            hands.day, begun_at=begun_at, now=finished_at
        ):
            return
        moves = [each.answer for each in answers]
        score = sum(map(given_up, assessed_moves(hands, moves)))
        facts = {"moves": moves, "given_up": score, "finished_at": finished_at}
        player.daily_results.get_or_create(hands=hands, defaults=facts)


def set_listed(*, player: Player, hands: DailyHands, is_listed: bool) -> None:
    with write_transaction():
        if not player.daily_results.filter(hands=hands).update(is_listed=is_listed):
            raise RefusalError(TrainingError.NO_RESULT)


def _choose(kind: odds.Kind, least: float, most: float, chance: Random) -> HandQuestion:
    shares = [share for share in odds.cell_shares(CASINO).values() if share.dealt and share.cell.kind is kind]
    cells = [share.cell for share in shares if least <= share.lead < most and _teaches(share.cell)]
    chosen = (with_grades(hand_in_cell(CASINO, cell, chance)) for cell in chance.sample(cells, len(cells)))
    # Whoever knows the chart must be able to give up nothing.
    return next(each for each in chosen if not each.assessed(odds.chart_move(each.situation)).cost)


def _teaches(cell: odds.Cell) -> bool:
    """Nobody needs telling to hit a hard 8."""
    return cell.kind is not _HARD or cell.total > 8
