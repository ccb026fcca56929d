from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def fill(apps: Any, _schema_editor: Any) -> None:
    chips = apps.get_model("blackjack_app", "Entrant").objects.filter(pk=OuterRef("entrant"))
    seats = apps.get_model("blackjack_app", "EntrantSeat").objects
    seats.update(starting_chips=Subquery(chips.values("tournament__chips")))
    apps.get_model("blackjack_app", "Tournament").objects.update(seen_at=F("changed_at"))
    tables = apps.get_model("blackjack_app", "StageTable").objects
    tables.filter(stage__tournament__ended_at__isnull=False).update(is_pending=False)


class Migration(migrations.Migration):
    dependencies = [("blackjack_app", "0012_pauses_and_latecomers")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
