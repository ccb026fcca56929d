from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from blackjack_app.management.base import CasinoCommand
from casino.backups import back_up, dated_path
from casino.keys.choice import key_from_environment
from casino.keys.live import WHAT_THE_KEY_HOLDS, change_key, is_right_key
from casino.prepare import migration_lock
from casino.presence import is_serving

_COST = f"ends {WHAT_THE_KEY_HOLDS}. Accounts keep their passwords and bankrolls."


class Command(CasinoCommand):
    help = f"Change the site's secret key to CASINO_SECRET_KEY, or without that to a new one. It {_COST}"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--force", action="store_true", help="accept what is lost")

    def handle(self, *args: Any, force: bool, **options: Any) -> None:
        with migration_lock():
            _refuse_unless_meant(force=force)
            if connection.vendor == "sqlite":
                back_up(copy := dated_path("before-changekey"))
                self.stdout.write(f"A copy of the database as it was is in {copy}")
            kept = change_key()
        place = "CASINO_SECRET_KEY" if key_from_environment() else f"a new one in {settings.DATA_DIR}"
        self.stdout.write(f"The site's key is now {place}. That {_COST}")
        if kept:
            self.stdout.write(f"The data folder's old key is in {kept}")


def _refuse_unless_meant(*, force: bool) -> None:
    if is_serving():
        raise CommandError("A server is using the present key. Stop it, then change the key.")
    if key_from_environment() and is_right_key(key_from_environment()):
        raise CommandError("CASINO_SECRET_KEY is the site's key already. Set it to the new key first.")
    if not force:
        raise CommandError(f"Changing the key {_COST} To go ahead, add --force.")
