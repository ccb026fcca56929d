"""The rules to remember, as sentences. Each is derived from the chart of the rules at hand."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby

from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.models.labels import MOVE_LABELS
from blackjack_app.strategy.queries.grades import Assessment

from .coach import cost_text, up_text
from .counting import call_rule, call_verdict

_ABOUT_AN_INDEX = (odds.Verdict.INDEX, odds.Verdict.MISSED)
_UPS = (*range(2, 11), 1)
_VERDICTS = {
    None: gettext_lazy("Best move: %(best)s."),
    odds.Verdict.BEST: gettext_lazy("%(chosen)s was the best move."),
    odds.Verdict.CHART: gettext_lazy("%(chosen)s follows the chart."),
    odds.Verdict.INDEX: gettext_lazy("%(chosen)s is fair with the cards that have gone."),
    odds.Verdict.MISTAKE: gettext_lazy("%(best)s was best."),
}
_AGAINST = {
    Move.HIT: gettext_lazy("Hit %(hands)s against %(ups)s."),
    Move.STAND: gettext_lazy("Stand on %(hands)s against %(ups)s."),
    Move.DOUBLE: gettext_lazy("Double %(hands)s against %(ups)s."),
    Move.SPLIT: gettext_lazy("Split %(hands)s against %(ups)s."),
    Move.SURRENDER: gettext_lazy("Surrender %(hands)s against %(ups)s."),
    None: gettext_lazy("Do not split %(hands)s against %(ups)s."),
}
_AGAINST_ANY = {
    Move.HIT: gettext_lazy("Hit %(hands)s."),
    Move.STAND: gettext_lazy("Stand on %(hands)s."),
    Move.DOUBLE: gettext_lazy("Double %(hands)s."),
    Move.SPLIT: gettext_lazy("Split %(hands)s."),
    Move.SURRENDER: gettext_lazy("Surrender %(hands)s."),
    None: gettext_lazy("Never split %(hands)s."),
}
_UNLESS = {
    frozenset({Move.DOUBLE}): gettext_lazy("%(rule)s, unless you double."),
    frozenset({Move.SURRENDER}): gettext_lazy("%(rule)s, unless you surrender."),
    frozenset({Move.DOUBLE, Move.SURRENDER}): gettext_lazy("%(rule)s, unless you double or surrender."),
}


def run_text(run: odds.Run, moves: Collection[Move] = tuple(Move)) -> str:
    """One rule. Of its exceptions it names those among `moves`."""
    ups = [up for up in run.ups if up]
    facts = {"hands": _hands_text(run)}
    if len(ups) not in (0, len(_UPS)):
        rule = str(_AGAINST[run.move]) % {**facts, "ups": _spans_text(ups, _UPS)}
    elif run.move is Move.SPLIT and not run.unless:
        # No rule for a total is an "always": a pair, a double or a Charlie can come before it.
        rule = _("Always split %(hands)s.") % facts
    else:
        rule = str(_AGAINST_ANY[run.move]) % facts
    if run.cards:
        return _("With %(cards)s cards: %(rule)s") % {"cards": run.cards, "rule": rule}
    unless = _UNLESS.get(run.unless & frozenset(moves))
    return str(unless) % {"rule": rule.removesuffix(".")} if unless else rule


def taught_text(run: odds.Run, taught: Collection[Move] = tuple(Move)) -> str:
    """A rule for the course, where it stands without a hand: it owns to every exception."""
    rule = run_text(run, taught)
    if run.unless - set(taught) or (run.unless_pairs and Move.SPLIT not in taught):
        return _("For now: %(rule)s") % {"rule": rule}
    if run.unless_pairs:
        facts = {"rule": rule, "pairs": _pairs_text(run.unless_pairs)}
        return _("%(rule)s For %(pairs)s, the rules for pairs come first.") % facts
    return rule


def cell_rule_text(rules: Rules, cell: odds.Cell | None, offered: Collection[Move]) -> str:
    """The rule that decides a cell, or with `None` insurance. It never solves a whole game."""
    return _cell_rule_text(rules, cell, tuple(offered), get_language())


@lru_cache(maxsize=1024)
def _cell_rule_text(rules: Rules, cell: odds.Cell | None, offered: tuple[Move, ...], _language: str) -> str:
    if cell is None:
        return _("Never take insurance.")
    runs = odds.runs_at(rules, cell, offered)
    always_hits = runs[0].move is Move.HIT and len(runs[0].ups) == len(_UPS)
    # "Unless you double" would leave open the very thing that has to be decided.
    if always_hits and Move.DOUBLE in offered and (doubling := odds.run_in_row(rules, cell, Move.DOUBLE)):
        return _("%(rule)s Otherwise hit.") % {"rule": run_text(doubling, offered)}
    return " ".join(run_text(run, offered) for run in runs)


def rule_text(assessed: Assessment) -> str:
    """The rule that covers a decision, and a word more where the cards at hand are an exception to it."""
    if call := assessed.index:
        rule = call_rule(call, names_count=assessed.verdict not in _ABOUT_AN_INDEX)
        if call.play.hidden_by is not assessed.best:
            return rule
        facts = {"move": MOVE_LABELS[assessed.best], "rule": rule}
        return _("%(move)s comes first, since it is worth more than a hit or a stand. %(rule)s") % facts
    cell = _cell_of(assessed)
    near_a_charlie = odds.long_run_at(assessed.rules, cell, len(assessed.hand.cards)) if cell else None
    rule = (
        run_text(near_a_charlie) if near_a_charlie else cell_rule_text(assessed.rules, cell, assessed.offered)
    )
    if assessed.best is assessed.chart_move:
        return rule
    facts = {"rule": rule, "best": MOVE_LABELS[assessed.best]}
    return _("%(rule)s With the cards seen, %(best)s is better.") % facts


def verdict_text(assessed: Assessment) -> str:
    """The verdict without its price."""
    if assessed.index and assessed.chosen and assessed.verdict in _ABOUT_AN_INDEX:
        return call_verdict(assessed.index, assessed.chosen)
    facts = {"best": MOVE_LABELS[assessed.best], "chosen": MOVE_LABELS[assessed.chosen or assessed.best]}
    return str(_VERDICTS[assessed.verdict]) % facts


def average_cost_text(assessed: Assessment) -> str:
    """Empty where nothing was given up."""
    if assessed.chosen in (None, assessed.best):
        return ""
    facts = {"chosen": MOVE_LABELS[assessed.chosen or assessed.best], "cost": cost_text(assessed)}
    if assessed.verdict is odds.Verdict.INDEX and assessed.index:
        return (
            _("A count cannot see everything: with these very cards, %(chosen)s gives up %(cost)s.") % facts
        )
    return _("%(chosen)s gives up %(cost)s on average.") % facts


def _cell_of(assessed: Assessment) -> odds.Cell | None:
    if Move.DECLINE in assessed.offered:
        return None
    return odds.cell_of_hand(assessed.hand, assessed.up, assessed.offered)


def _hands_text(run: odds.Run) -> str:
    if run.kind is odds.Kind.PAIR:
        return _pairs_text(run.totals)
    name = _("soft %(total)s") if run.kind is odds.Kind.SOFT else _("hard %(total)s")
    return name % {"total": _spans_text(run.totals, range(22))}


def _pairs_text(cards: Sequence[int]) -> str:
    return _listed([f"{up_text(card)}-{up_text(card)}" for card in cards])


def _spans_text(values: Sequence[int], order: Sequence[int]) -> str:
    """Such as "2, 3 or 7 to A"."""
    parts = []
    for is_among, neighbours in groupby(order, values.__contains__):
        names = [up_text(value) for value in neighbours] if is_among else []
        if len(names) > 2:
            names = [_("%(first)s to %(last)s") % {"first": names[0], "last": names[-1]}]
        parts += names
    return _listed(parts)


def _listed(parts: list[str]) -> str:
    *others, last = parts
    return _("%(others)s or %(last)s") % {"others": ", ".join(others), "last": last} if others else last
