"""The arguments that the commands about odds share."""

import re
from collections.abc import Mapping
from typing import Any

from django.core.management.base import CommandParser, OutputWrapper

from blackjack_app.domain.counting import HI_LO, SYSTEMS
from blackjack_app.domain.rules import GAMES, OPTIONS, Game, Rules, rules_for
from blackjack_app.domain.shorthand import options_after
from blackjack_app.strategy.text.rules import rules_in_words

_BY_NAME = re.compile(r"(\w++)\s*+=\s*+([^\s,]*+(?: ?[%/][ 0-9.]*+)?)")


def add_rule_arguments(parser: CommandParser) -> None:
    parser.add_argument("--game", default=Game.CASINO.value, help=f"{', '.join(GAMES)}; casino by default")
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="RULES",
        help=f"shorthand such as '6D H17 DAS', or NAME=VALUE for one of: {', '.join(OPTIONS)}",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, at full precision")


def add_system_argument(parser: CommandParser) -> None:
    parser.add_argument("--system", default=HI_LO.name, help=f"{', '.join(SYSTEMS)}; {HI_LO} by default")


def read_rules(options: Mapping[str, Any], stdout: OutputWrapper) -> Rules:
    """From `--game` and `--rule`. Shorthand is said back in words, except among JSON."""
    by_name = [found for setting in options["rule"] if (found := _BY_NAME.fullmatch(setting.strip()))]
    stated = {found[1]: found[2] for found in by_name}
    line = " ".join(setting for setting in options["rule"] if not _BY_NAME.fullmatch(setting.strip()))
    if not line:
        return rules_for(options["game"], stated)
    rules = rules_for(options["game"], options_after(line, start={}, stated=stated))
    if not options["json"]:
        stdout.write(rules_in_words(rules))
    return rules
