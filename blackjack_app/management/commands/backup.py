from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from blackjack_app.management.base import CasinoCommand
from casino.backups import back_up, database_path


class Command(CasinoCommand):
    help = "Copy the SQLite database to a file. Safe while people play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write")
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        # As it is: a backup before an upgrade must not migrate it.
        back_up(file, may_replace=force)
        self.report(f"Backed up {database_path()} to {file}.")
        self.report("It holds password hashes and secrets, so keep it private.")
