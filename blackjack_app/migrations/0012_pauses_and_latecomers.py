import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("blackjack_app", "0011_fill_running_sums"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("beat_at", models.DateTimeField(null=True)),
                ("resumed_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RemoveConstraint(
            model_name="tournament",
            name="short_codes_unique",
        ),
        migrations.RemoveConstraint(
            model_name="tournament",
            name="tournament_fits_its_status",
        ),
        migrations.AddField(
            model_name="entrant",
            name="gave_way",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="entrantseat",
            name="starting_chips",
            field=models.BigIntegerField(default=0),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="gamesession",
            name="is_skipped",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="stagetable",
            name="is_pending",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="paused_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="paused"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="resumed_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="seen_at",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="tournament",
            name="was_abandoned",
            field=models.BooleanField(default=False, verbose_name="ended by a day’s pause"),
        ),
        migrations.AddIndex(
            model_name="gamesession",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)), fields=["deadline"], name="running_clocks"
            ),
        ),
        migrations.AddIndex(
            model_name="stagetable",
            index=models.Index(
                condition=models.Q(("is_pending", True)), fields=["table"], name="pending_stage_tables"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("paused_at__isnull", False)),
                fields=["paused_at"],
                name="paused_tournaments",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                condition=models.Q(("short_code", ""), _negated=True),
                fields=("short_code",),
                name="short_codes_unique",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("paused_at", None), ("status", "running"), _connector="OR"),
                name="only_play_is_paused",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("ended_at", None),
                        ("started_at", None),
                        ("status", "waiting"),
                        models.Q(("short_code", ""), _negated=True),
                    ),
                    models.Q(("ended_at", None), ("started_at__isnull", False), ("status", "running")),
                    models.Q(
                        ("ended_at__isnull", False),
                        ("short_code", ""),
                        ("status__in", ["finished", "cancelled"]),
                    ),
                    _connector="OR",
                ),
                name="tournament_fits_its_status",
            ),
        ),
        migrations.AddField(
            model_name="removal",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="removals",
                to="blackjack_app.player",
            ),
        ),
        migrations.AddField(
            model_name="removal",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="removals",
                to="blackjack_app.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="removal",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="one_removal_a_player"),
        ),
    ]
