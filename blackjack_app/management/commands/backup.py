from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from blackjack_app.management.base import CasinoCommand
from casino.backups import back_up, database_path
from casino.prepare import prepare_database


class Command(CasinoCommand):
    help = "Copy the SQLite database to a file. Safe while people play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write")
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        # One that exists is copied as it is: a backup before an upgrade must not migrate it.
        if not database_path().exists():
            prepare_database()
        back_up(file, may_replace=force)
        self.report(f"Backed up to {file}. It holds password hashes and secrets, so keep it private.")
