from importlib import import_module

from django.apps import apps
from django.db import connection

_MIGRATIONS = ("0011_fill_running_sums", "0016_fill_more_running_sums")


def sum_up_afresh():
    """As an upgrade does, for rounds that were stored without being settled."""
    for name in _MIGRATIONS:
        import_module(f"blackjack_app.migrations.{name}").fill(apps, connection.schema_editor())
