"""Keeping a set of rules as "my casino"."""

from blackjack_app.domain.errors import Broken, RefusalError
from blackjack_app.domain.rules import Rules
from blackjack_app.models import GameSession, MyCasino, Player

from ._transaction import write_transaction


def keep_rules(*, player: Player, rules: Rules) -> None:
    if not rules.takes_options:
        raise RefusalError(Broken.GAME_TAKES_NO_OPTIONS, game=str(rules.game))
    with write_transaction():
        MyCasino.objects.update_or_create(player=player, defaults=GameSession.columns_for(rules))


def forget_rules(*, player: Player) -> None:
    with write_transaction():
        MyCasino.objects.filter(player=player).delete()
