import secrets

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

LETTERS = "3479ACDEFHJKMNPRTWXY"


def give_open_live_tables_a_code(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    tables, seats, tournaments = (
        apps.get_model("blackjack_app", name).objects.using(schema_editor.connection.alias)
        for name in ("GameSession", "Seat", "Tournament")
    )
    taken = {"", *tournaments.values_list("short_code", flat=True)}
    seated = seats.filter(left_at=None, player__isnull=False).values("session")
    for pk in list(tables.filter(mode="live", pk__in=seated).values_list("pk", flat=True)):
        code = ""
        while code in taken:
            code = "".join(map(secrets.choice, [LETTERS[10:], *[LETTERS] * 5]))
        taken.add(code)
        tables.filter(pk=pk).update(short_code=code)


class Migration(migrations.Migration):
    dependencies = [
        ("blackjack_app", "0020_faces"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="mycasino",
            options={
                "default_permissions": ("view",),
                "verbose_name": "player’s rules",
                "verbose_name_plural": "players’ rules",
            },
        ),
        migrations.AlterModelOptions(
            name="gamesession", options={"verbose_name": "table", "verbose_name_plural": "tables"}
        ),
        migrations.AlterField(
            model_name="round",
            name="session",
            field=models.ForeignKey(
                db_index=False,
                on_delete=models.PROTECT,
                related_name="rounds",
                to="blackjack_app.gamesession",
                verbose_name="table",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="session",
            field=models.ForeignKey(
                on_delete=models.PROTECT,
                related_name="seats",
                to="blackjack_app.gamesession",
                verbose_name="table",
            ),
        ),
        migrations.AddField(
            model_name="gamesession",
            name="short_code",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=6),
        ),
        migrations.AlterField(
            model_name="gamesession",
            name="is_listed",
            field=models.BooleanField(default=False, verbose_name="listed among the open tables"),
        ),
        migrations.AlterField(
            model_name="gamesession",
            name="mode",
            field=models.CharField(
                choices=[
                    ("solo", "Solo"),
                    ("local", "Pass-and-play"),
                    ("live", "Live table"),
                    ("tournament", "Tournament"),
                ],
                max_length=10,
                verbose_name="mode",
            ),
        ),
        migrations.AddConstraint(
            model_name="gamesession",
            constraint=models.UniqueConstraint(
                condition=models.Q(("short_code__gt", "")),
                fields=("short_code",),
                name="table_short_codes_unique",
            ),
        ),
        migrations.RunPython(give_open_live_tables_a_code, migrations.RunPython.noop),
    ]
