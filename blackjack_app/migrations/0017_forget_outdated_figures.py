"""Drops figures that were computed with wrong KO indices, or without drawing for a Charlie.

Nobody made them: each is computed afresh when it is next asked for.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def forget(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    index_sets, simulations = (
        apps.get_model("blackjack_app", name).objects.using(schema_editor.connection.alias)
        for name in ("IndexSet", "Simulation")
    )
    index_sets.filter(system="ko").delete()
    simulations.filter(Q(system="ko", strategy="indices") | Q(rules__contains=" charlie=")).delete()


class Migration(migrations.Migration):
    dependencies = [("blackjack_app", "0016_fill_more_running_sums")]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
