"""Rules with the options that cannot matter set to one value, so that they share cache entries."""

from dataclasses import replace
from functools import lru_cache

from blackjack_app.domain.rules import CASINO, Rules


@lru_cache(maxsize=256)
def rules_of_play(rules: Rules) -> Rules:
    """What decides the values of moves off the top."""
    rules = replace(rules, penetration=0.0, blackjack_pays=CASINO.blackjack_pays)
    if rules.max_hands == 1:
        return rules_of_totals(rules)
    return replace(rules, resplit_aces=False) if rules.max_hands == 2 else rules


@lru_cache(maxsize=256)
def rules_of_totals(rules: Rules) -> Rules:
    """What decides a hard or soft cell. Of splitting, that is only whether pairs have their own rows."""
    return replace(
        rules,
        penetration=0.0,
        blackjack_pays=CASINO.blackjack_pays,
        max_hands=min(rules.max_hands, 2),
        double_after_split=False,
        resplit_aces=False,
        hit_split_aces=False,
    )
