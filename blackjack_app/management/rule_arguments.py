"""The arguments that the commands about odds share."""

from django.core.management import CommandError, CommandParser

from blackjack_app.domain.counting import HI_LO, SYSTEMS
from blackjack_app.domain.errors import excerpt
from blackjack_app.domain.rules import GAMES, OPTIONS, Game, Rules, rules_for


def add_rule_arguments(parser: CommandParser) -> None:
    parser.add_argument("--game", default=Game.CASINO.value, help=f"{', '.join(GAMES)}; casino by default")
    parser.add_argument(
        "--rule", action="append", default=[], metavar="NAME=VALUE", help=f"one of: {', '.join(OPTIONS)}"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, at full precision")


def add_system_argument(parser: CommandParser) -> None:
    parser.add_argument("--system", default=HI_LO.name, help=f"{', '.join(SYSTEMS)}; {HI_LO} by default")


def read_rules(game: str, settings: list[str]) -> Rules:
    options = {}
    for setting in settings:
        name, sign, value = setting.partition("=")
        if not sign:
            raise CommandError(f"--rule takes NAME=VALUE, such as decks=2, not “{excerpt(setting)}”.")
        options[name.strip()] = value
    return rules_for(game, options)
