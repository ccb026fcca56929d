from importlib import import_module

from django.apps import apps
from django.db import connection

_MIGRATION = import_module("blackjack_app.migrations.0011_fill_running_sums")


def sum_up_afresh():
    """As an upgrade does, for rounds that were stored without being settled."""
    _MIGRATION.fill(apps, connection.schema_editor())
