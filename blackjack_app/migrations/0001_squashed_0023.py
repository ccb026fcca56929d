"""Makes a new database in one step. One that an earlier version made takes the steps that this replaces."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import blackjack_app.models.people
import blackjack_app.models.tables


class Migration(migrations.Migration):
    replaces = [
        ("blackjack_app", "0001_initial"),
        ("blackjack_app", "0002_links_and_guests_left_behind"),
        ("blackjack_app", "0003_bots_and_several_hands"),
        ("blackjack_app", "0004_tournaments"),
        ("blackjack_app", "0005_learning"),
        ("blackjack_app", "0006_more_rule_options"),
        ("blackjack_app", "0007_my_casino"),
        ("blackjack_app", "0008_counting"),
        ("blackjack_app", "0009_simulations"),
        ("blackjack_app", "0010_running_sums"),
        ("blackjack_app", "0011_fill_running_sums"),
        ("blackjack_app", "0012_pauses_and_latecomers"),
        ("blackjack_app", "0013_fill_starting_chips"),
        ("blackjack_app", "0014_merged_guests"),
        ("blackjack_app", "0015_more_running_sums"),
        ("blackjack_app", "0016_fill_more_running_sums"),
        ("blackjack_app", "0017_forget_outdated_figures"),
        ("blackjack_app", "0018_links_taken_back"),
        ("blackjack_app", "0019_late_grades"),
        ("blackjack_app", "0020_faces"),
        ("blackjack_app", "0021_table_short_codes"),
        ("blackjack_app", "0022_currency_side_bets_and_planner"),
        ("blackjack_app", "0023_rush_ladder_and_series"),
    ]

    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="RoundValue",
            fields=[
                ("rules", models.CharField(max_length=1000, primary_key=True, serialize=False)),
                ("value", models.FloatField()),
                ("removal_effects", models.JSONField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Throttle",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined"),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "That user name is taken."},
                        help_text="1 to 20 characters with no space, comma or invisible character, and not “dealer”.",
                        max_length=20,
                        unique=True,
                        validators=[blackjack_app.models.people.validate_name],
                        verbose_name="user name",
                    ),
                ),
                ("username_key", models.CharField(editable=False, max_length=360, unique=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
            },
            managers=[
                ("objects", blackjack_app.models.people.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=20,
                        validators=[blackjack_app.models.people.validate_name],
                        verbose_name="name",
                    ),
                ),
                (
                    "coach",
                    models.CharField(
                        choices=[("off", "Off"), ("comments", "Comments"), ("hints", "Hints only")],
                        default="comments",
                        max_length=8,
                        verbose_name="coach",
                    ),
                ),
                (
                    "count",
                    models.CharField(
                        choices=[("off", "Off"), ("show", "Show"), ("ask", "Ask me")],
                        default="off",
                        max_length=4,
                        verbose_name="card count",
                    ),
                ),
                ("created_at", models.DateTimeField(verbose_name="first seen")),
                ("last_seen_at", models.DateTimeField(verbose_name="last seen")),
                (
                    "is_suspended",
                    models.BooleanField(
                        default=False,
                        help_text="Their open hands stand, and they can sit at no table.",
                        verbose_name="suspended",
                    ),
                ),
                ("closed_at", models.DateTimeField(blank=True, null=True, verbose_name="closed")),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
                (
                    "left_behind_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="guests_left_behind",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="left behind by logging in as",
                    ),
                ),
                (
                    "is_held_to_plays",
                    models.BooleanField(default=False, verbose_name="told of a missed index play"),
                ),
                (
                    "plays",
                    models.CharField(
                        choices=[("5", "Best 5"), ("18", "Best 18"), ("all", "All")],
                        default="18",
                        max_length=3,
                        verbose_name="index plays",
                    ),
                ),
                (
                    "system",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hi-lo", "Hi-Lo"),
                            ("ko", "KO"),
                            ("hi-opt-1", "Hi-Opt I"),
                            ("hi-opt-2", "Hi-Opt II"),
                            ("zen", "Zen"),
                            ("omega-2", "Omega II"),
                            ("halves", "Halves"),
                        ],
                        max_length=16,
                        verbose_name="counting system",
                    ),
                ),
                (
                    "form_key",
                    models.CharField(blank=True, db_default="", default="", editable=False, max_length=64),
                ),
                (
                    "has_unfinished_merge",
                    models.BooleanField(db_default=False, default=False, editable=False),
                ),
                (
                    "merge_status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("moving", "Begun"),
                            ("waiting", "Waiting for a hand to end"),
                            ("done", "Finished"),
                        ],
                        db_default="",
                        default="",
                        max_length=7,
                        verbose_name="merge",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="merged_guests",
                        to="blackjack_app.player",
                        verbose_name="merged into",
                    ),
                ),
                (
                    "face",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("curls", "Curls"),
                            ("bob", "Bob"),
                            ("beard", "Beard"),
                            ("glasses", "Glasses"),
                            ("cap", "Cap"),
                            ("bun", "Bun"),
                            ("moustache", "Moustache"),
                            ("scarf", "Headscarf"),
                            ("shades", "Sunglasses"),
                            ("plaits", "Plaits"),
                            ("cat", "Cat"),
                            ("fox", "Fox"),
                        ],
                        db_default="",
                        default="",
                        max_length=12,
                        verbose_name="face",
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        choices=[("KRW", "won"), ("USD", "dollars"), ("EUR", "euros"), ("GBP", "pounds")],
                        db_default="KRW",
                        default="KRW",
                        max_length=3,
                        verbose_name="currency",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
                "indexes": [
                    models.Index(
                        condition=models.Q(("merge_status", "moving")), fields=["id"], name="merges_begun"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("form_key__gt", "")),
                        fields=("form_key",),
                        name="one_guest_a_form",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("merge_status", ""), ("merged_into", None)),
                            models.Q(
                                ("merged_into__isnull", False),
                                ("user", None),
                                models.Q(("merge_status", ""), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="only_a_guest_is_merged",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=blackjack_app.models.tables.new_code,
                        max_length=16,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                (
                    "mode",
                    models.CharField(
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
                (
                    "game",
                    models.CharField(
                        choices=[("casino", "Casino"), ("party", "Party"), ("duel", "Duel")],
                        max_length=6,
                        verbose_name="game",
                    ),
                ),
                ("decks", models.PositiveSmallIntegerField(verbose_name="decks")),
                ("hit_soft_17", models.BooleanField(verbose_name="dealer hits soft 17")),
                ("blackjack_pays", models.CharField(max_length=3, verbose_name="blackjack pays")),
                ("double_on", models.CharField(max_length=5, verbose_name="double on")),
                ("double_after_split", models.BooleanField(verbose_name="double after a split")),
                ("max_hands", models.PositiveSmallIntegerField(verbose_name="most hands after splitting")),
                ("resplit_aces", models.BooleanField(verbose_name="split aces again")),
                ("hit_split_aces", models.BooleanField(verbose_name="hit split aces")),
                ("surrender", models.BooleanField(verbose_name="late surrender")),
                ("peek", models.BooleanField(verbose_name="dealer checks a hole card")),
                ("penetration", models.FloatField(verbose_name="share dealt before a shuffle")),
                (
                    "turn_seconds",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="seconds for a turn"
                    ),
                ),
                ("allows_hints", models.BooleanField(default=True, verbose_name="hints allowed")),
                (
                    "is_listed",
                    models.BooleanField(default=False, verbose_name="listed among the open tables"),
                ),
                ("deadline", models.DateTimeField(blank=True, null=True, verbose_name="deadline")),
                ("version", models.PositiveBigIntegerField(default=0, verbose_name="version")),
                ("created_at", models.DateTimeField(verbose_name="opened")),
                ("changed_at", models.DateTimeField(verbose_name="last played")),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_tables",
                        to="blackjack_app.player",
                        verbose_name="host",
                    ),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="finished")),
                ("first_position", models.PositiveSmallIntegerField(db_default=0, default=0, editable=False)),
                ("hand_limit", models.PositiveSmallIntegerField(db_default=0, default=0, editable=False)),
                ("hands_played", models.PositiveSmallIntegerField(db_default=0, default=0, editable=False)),
                ("max_bet", models.BigIntegerField(blank=True, null=True, verbose_name="maximum bet")),
                ("min_bet", models.BigIntegerField(blank=True, null=True, verbose_name="minimum bet")),
                ("places", models.PositiveSmallIntegerField(db_default=0, default=0, editable=False)),
                ("charlie", models.PositiveSmallIntegerField(default=0, verbose_name="Charlie")),
                (
                    "early_surrender",
                    models.CharField(default="none", max_length=4, verbose_name="early surrender"),
                ),
                (
                    "original_bets_only",
                    models.BooleanField(
                        default=False, verbose_name="dealer’s blackjack takes original bets only"
                    ),
                ),
                ("is_skipped", models.BooleanField(db_default=False, default=False, editable=False)),
                ("past_version", models.PositiveBigIntegerField(db_default=0, default=0, editable=False)),
                (
                    "short_code",
                    models.CharField(blank=True, db_default="", default="", editable=False, max_length=6),
                ),
                (
                    "pair_bet",
                    models.CharField(
                        db_default="none", default="none", max_length=16, verbose_name="pair bet"
                    ),
                ),
                (
                    "poker_bet",
                    models.CharField(
                        db_default="none", default="none", max_length=16, verbose_name="poker bet"
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_listed", True)), fields=["changed_at"], name="listed_tables"
                    ),
                    models.Index(
                        condition=models.Q(("deadline__isnull", False)),
                        fields=["deadline"],
                        name="running_clocks",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("mode__in", ["live", "tournament"]), ("turn_seconds__isnull", False)),
                            models.Q(
                                ("deadline__isnull", True),
                                ("mode__in", ["solo", "local"]),
                                ("turn_seconds__isnull", True),
                            ),
                            _connector="OR",
                        ),
                        name="only_live_tables_are_timed",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hands_played__lte", models.F("hand_limit"))),
                        name="no_hand_past_the_limit",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("short_code__gt", "")),
                        fields=("short_code",),
                        name="table_short_codes_unique",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("min_bet__lte", models.F("max_bet"))),
                        name="table_limits_in_order",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="DrillAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32)),
                (
                    "drill",
                    models.CharField(
                        choices=[
                            ("strategy", "Strategy"),
                            ("running", "Running count"),
                            ("true", "True count"),
                            ("quiz", "Quiz"),
                            ("flash", "Flashing cards"),
                            ("deck", "A deck against the clock"),
                            ("tray", "Decks left"),
                            ("traytrue", "True count from the tray"),
                            ("index", "Index plays"),
                            ("rush", "Rush"),
                        ],
                        max_length=8,
                    ),
                ),
                ("kind", models.CharField(blank=True, max_length=9)),
                ("question", models.JSONField()),
                ("answer", models.CharField(max_length=9)),
                ("is_right", models.BooleanField()),
                ("streak", models.PositiveIntegerField()),
                ("answered_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="drill_answers",
                        to="blackjack_app.player",
                    ),
                ),
                ("milliseconds", models.PositiveIntegerField(null=True)),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["player", "drill", "-id"], name="drill_answers_of_player")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "token"), name="one_answer_a_question"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("is_right", True), ("streak__gt", 0)),
                            models.Q(("is_right", False), ("streak", 0)),
                            _connector="OR",
                        ),
                        name="only_right_answers_have_a_streak",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Bankroll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("balance", models.BigIntegerField(default=0, verbose_name="balance")),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "bankroll",
                "verbose_name_plural": "bankrolls",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("balance__gte", 0)), name="bankroll_not_overdrawn"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("betting", "Taking bets"),
                            ("playing", "In play"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="betting",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1, verbose_name="format")),
                ("shoe_number", models.PositiveIntegerField(verbose_name="shoe number")),
                ("shoe", models.CharField(max_length=52, verbose_name="copies of each card in the shoe")),
                ("commitment", models.CharField(max_length=64, verbose_name="commitment")),
                ("moves", models.TextField(blank=True, verbose_name="moves")),
                ("dealt_at", models.DateTimeField(blank=True, db_index=True, null=True, verbose_name="time")),
                ("secret", models.CharField(blank=True, max_length=64, verbose_name="revealed secret")),
                ("cards", models.TextField(blank=True, verbose_name="cards in dealing order")),
                ("dealer_cards", models.CharField(blank=True, max_length=64, verbose_name="dealer’s cards")),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="finished")),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="blackjack_app.gamesession",
                        verbose_name="table",
                    ),
                ),
                ("link_salt", models.CharField(blank=True, editable=False, max_length=16)),
            ],
            options={
                "verbose_name": "round",
                "verbose_name_plural": "rounds",
                "constraints": [
                    models.UniqueConstraint(fields=("session", "number"), name="round_numbers_unique"),
                    models.UniqueConstraint(
                        condition=models.Q(("finished_at", None)),
                        fields=("session",),
                        name="one_unfinished_round",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("finished_at__isnull", False), ("status__in", ["finished", "void"])),
                            models.Q(
                                ("cards", ""),
                                ("dealer_cards", ""),
                                ("finished_at", None),
                                ("secret", ""),
                                ("status__in", ["betting", "playing"]),
                            ),
                            _connector="OR",
                        ),
                        name="open_round_hides_its_cards",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(verbose_name="position")),
                ("name", models.CharField(max_length=20, verbose_name="name")),
                ("name_key", models.CharField(editable=False, max_length=360)),
                ("sat_at", models.DateTimeField(verbose_name="sat down")),
                ("left_at", models.DateTimeField(blank=True, null=True, verbose_name="left")),
                (
                    "freed",
                    models.CharField(
                        blank=True,
                        choices=[("idle", "Missed too many rounds"), ("host", "Freed by the host")],
                        max_length=4,
                        verbose_name="why it was freed",
                    ),
                ),
                ("is_leaving", models.BooleanField(default=False, verbose_name="leaves after this round")),
                (
                    "missed_rounds",
                    models.PositiveSmallIntegerField(default=0, verbose_name="rounds missed in a row"),
                ),
                (
                    "reaction",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("👍", "Nice"),
                            ("🍀", "Good luck"),
                            ("🎉", "Hooray"),
                            ("😮", "Wow"),
                            ("😭", "Oh no"),
                        ],
                        max_length=1,
                        verbose_name="last reaction",
                    ),
                ),
                ("reacted_at", models.DateTimeField(blank=True, null=True, verbose_name="reacted")),
                ("last_bet", models.BigIntegerField(default=0, verbose_name="last bet")),
                ("profit", models.BigIntegerField(default=0, verbose_name="profit")),
                ("wins", models.PositiveIntegerField(default=0, verbose_name="wins")),
                ("pushes", models.PositiveIntegerField(default=0, verbose_name="pushes")),
                ("losses", models.PositiveIntegerField(default=0, verbose_name="losses")),
                (
                    "counted_moves",
                    models.PositiveIntegerField(default=0, verbose_name="moves that count toward accuracy"),
                ),
                ("mistakes", models.PositiveIntegerField(default=0, verbose_name="mistakes")),
                (
                    "bankroll",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="blackjack_app.bankroll",
                        verbose_name="paid from",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="blackjack_app.player",
                        verbose_name="played by",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="blackjack_app.gamesession",
                        verbose_name="table",
                    ),
                ),
                ("own_hand", models.PositiveSmallIntegerField(db_default=0, default=0, editable=False)),
                ("chips", models.BigIntegerField(blank=True, editable=False, null=True)),
                (
                    "face",
                    models.CharField(blank=True, db_default="", default="", editable=False, max_length=12),
                ),
                (
                    "style",
                    models.CharField(blank=True, db_default="", default="", editable=False, max_length=8),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("position__lt", 7)), name="seat_on_the_table"),
                    models.UniqueConstraint(
                        condition=models.Q(
                            ("left_at", None),
                            models.Q(("player__isnull", False), ("is_leaving", False), _connector="OR"),
                        ),
                        fields=("session", "position"),
                        name="one_present_seat_a_position",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("left_at", None)),
                        fields=("session", "name_key", "own_hand"),
                        name="one_present_seat_a_name_key",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("left_at", None)),
                        fields=("session", "bankroll", "own_hand"),
                        name="one_present_seat_a_bankroll",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("own_hand", 0),
                            models.Q(("bankroll__isnull", False), ("own_hand__lt", 3)),
                            _connector="OR",
                        ),
                        name="further_hands_have_a_bankroll",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("player__isnull", False),
                            models.Q(("bankroll", None), ("counted_moves", 0), ("mistakes", 0)),
                            _connector="OR",
                        ),
                        name="bot_has_no_bankroll_or_grades",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("chips", None), models.Q(("bankroll", None), ("chips__gte", 0)), _connector="OR"
                        ),
                        name="stack_stands_alone_and_is_not_overdrawn",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Wager",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20, verbose_name="name at the time")),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("settled", "Settled"), ("refunded", "Refunded")],
                        default="open",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("bet", models.BigIntegerField(verbose_name="bet")),
                ("seed", models.CharField(blank=True, max_length=64, verbose_name="seed")),
                ("insurance", models.BigIntegerField(default=0, verbose_name="insurance")),
                ("profit", models.BigIntegerField(blank=True, null=True, verbose_name="profit")),
                (
                    "hinted_step",
                    models.PositiveSmallIntegerField(default=0, verbose_name="step of the last hint"),
                ),
                (
                    "counted_moves",
                    models.PositiveSmallIntegerField(
                        default=0, verbose_name="moves that count toward accuracy"
                    ),
                ),
                ("mistakes", models.PositiveSmallIntegerField(default=0, verbose_name="mistakes")),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="blackjack_app.round",
                        verbose_name="round",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wagers",
                        to="blackjack_app.seat",
                        verbose_name="seat",
                    ),
                ),
                ("deal_order", models.PositiveSmallIntegerField(db_default=0, default=0, editable=False)),
                ("link_taken_back_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("pair_payout", models.BigIntegerField(db_default=0, default=0, editable=False)),
                ("pair_stake", models.BigIntegerField(db_default=0, default=0, verbose_name="pair bet")),
                ("poker_payout", models.BigIntegerField(db_default=0, default=0, editable=False)),
                ("poker_stake", models.BigIntegerField(db_default=0, default=0, verbose_name="poker bet")),
            ],
            options={
                "verbose_name": "wager",
                "verbose_name_plural": "wagers",
                "indexes": [
                    models.Index(fields=["player", "-id"], name="wagers_of_player"),
                    models.Index(
                        condition=models.Q(("profit", None)), fields=["player"], name="open_wagers_of_player"
                    ),
                    models.Index(
                        condition=models.Q(("status", "refunded"), models.Q(("profit", 0), _negated=True)),
                        fields=["player"],
                        name="side_bets_that_stood",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("round", "seat"), name="one_wager_a_seat"),
                    models.CheckConstraint(
                        condition=models.Q(("bet__gte", 0), ("insurance__gte", 0)), name="wager_not_negative"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("profit", None), ("status", "open")),
                            models.Q(models.Q(("status", "open"), _negated=True), ("profit__isnull", False)),
                            _connector="OR",
                        ),
                        name="only_open_wagers_lack_a_profit",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("player__isnull", False),
                            models.Q(("counted_moves", 0), ("insurance", 0), ("mistakes", 0), ("seed", "")),
                            _connector="OR",
                        ),
                        name="bot_has_no_seed_insurance_or_grades",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("pair_stake__range", (0, models.F("bet"))),
                            ("poker_stake__range", (0, models.F("bet"))),
                        ),
                        name="side_stakes_within_the_bet",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("grant", "Starting grant"),
                            ("refill", "Refill"),
                            ("stake", "Stake"),
                            ("payout", "Payout"),
                            ("side_stake", "Side bets"),
                            ("side_win", "Side bets’ payout"),
                            ("refund", "Refund"),
                            ("adjustment", "Adjustment"),
                            ("merge", "Merged guest’s result"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                ("balance_after", models.BigIntegerField(verbose_name="balance after")),
                ("step", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="step")),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="reason")),
                ("created_at", models.DateTimeField(verbose_name="time")),
                (
                    "bankroll",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="blackjack_app.bankroll",
                        verbose_name="bankroll",
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="made by",
                    ),
                ),
                (
                    "wager",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="blackjack_app.wager",
                        verbose_name="wager",
                    ),
                ),
            ],
            options={
                "verbose_name": "transfer",
                "verbose_name_plural": "transfers",
                "indexes": [
                    models.Index(
                        condition=models.Q(("wager", None)),
                        fields=["bankroll"],
                        name="transfers_outside_play",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "stake")),
                        fields=("wager", "step"),
                        name="one_stake_a_step",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind__in", ["payout", "refund"])),
                        fields=("wager",),
                        name="wager_paid_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "grant")),
                        fields=("bankroll",),
                        name="one_grant_a_bankroll",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("balance_after__gte", 0)), name="transfer_not_overdrawn"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind__in", ["side_stake", "side_win"])),
                        fields=("wager", "kind"),
                        name="side_bets_move_once",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("amount__lt", 0),
                                ("kind", "stake"),
                                ("step__isnull", False),
                                ("wager__isnull", False),
                            ),
                            models.Q(("amount__lt", 0), ("kind", "side_stake"), ("wager__isnull", False)),
                            models.Q(
                                ("amount__gt", 0),
                                ("kind__in", ["payout", "refund", "side_win"]),
                                ("wager__isnull", False),
                            ),
                            models.Q(
                                ("amount__gt", 0), ("kind__in", ["grant", "refill"]), ("wager__isnull", True)
                            ),
                            models.Q(
                                ("kind", "adjustment"),
                                ("wager__isnull", True),
                                models.Q(("amount", 0), _negated=True),
                                models.Q(("note", ""), _negated=True),
                            ),
                            models.Q(
                                ("kind", "merge"),
                                ("wager__isnull", True),
                                models.Q(("amount", 0), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="transfer_fits_its_kind",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField(verbose_name="position")),
                ("cards", models.CharField(max_length=72, verbose_name="cards")),
                ("stake", models.BigIntegerField(verbose_name="stake")),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("blackjack", "Blackjack"),
                            ("win", "Win"),
                            ("push", "Push"),
                            ("lose", "Loss"),
                            ("bust", "Bust"),
                            ("surrender", "Surrendered"),
                        ],
                        max_length=9,
                        verbose_name="outcome",
                    ),
                ),
                ("payout", models.BigIntegerField(verbose_name="payout")),
                (
                    "wager",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hands",
                        to="blackjack_app.wager",
                        verbose_name="wager",
                    ),
                ),
            ],
            options={
                "verbose_name": "hand",
                "verbose_name_plural": "hands",
                "constraints": [
                    models.UniqueConstraint(fields=("wager", "index"), name="hand_indexes_unique")
                ],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveSmallIntegerField(verbose_name="step")),
                (
                    "move",
                    models.CharField(
                        choices=[
                            ("hit", "Hit"),
                            ("stand", "Stand"),
                            ("double", "Double"),
                            ("split", "Split"),
                            ("surrender", "Surrender"),
                            ("insure", "Insure"),
                            ("decline", "No insurance"),
                        ],
                        max_length=9,
                        verbose_name="move",
                    ),
                ),
                ("offered", models.CharField(max_length=40, verbose_name="moves offered")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("player", "Chosen"),
                            ("timeout", "Time ran out"),
                            ("left", "Left the table"),
                            ("bot", "Bot"),
                        ],
                        max_length=7,
                        verbose_name="how",
                    ),
                ),
                ("hinted", models.BooleanField(default=False, verbose_name="hinted")),
                ("hand", models.CharField(max_length=72, verbose_name="hand")),
                ("hand_after", models.CharField(max_length=72, verbose_name="hand afterwards")),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("best", "Best move"),
                            ("chart", "Follows the chart"),
                            ("mistake", "Mistake"),
                            ("index", "Follows an index"),
                            ("missed", "Missed an index"),
                        ],
                        max_length=7,
                        verbose_name="grade",
                    ),
                ),
                (
                    "best",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hit", "Hit"),
                            ("stand", "Stand"),
                            ("double", "Double"),
                            ("split", "Split"),
                            ("surrender", "Surrender"),
                            ("insure", "Insure"),
                            ("decline", "No insurance"),
                        ],
                        max_length=9,
                        verbose_name="best move",
                    ),
                ),
                (
                    "chart_move",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hit", "Hit"),
                            ("stand", "Stand"),
                            ("double", "Double"),
                            ("split", "Split"),
                            ("surrender", "Surrender"),
                            ("insure", "Insure"),
                            ("decline", "No insurance"),
                        ],
                        max_length=9,
                        verbose_name="the chart’s move",
                    ),
                ),
                ("cell", models.CharField(blank=True, max_length=12, verbose_name="chart cell")),
                ("cost", models.BigIntegerField(default=0, verbose_name="cost")),
                ("advice", models.JSONField(blank=True, null=True, verbose_name="values and chances")),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decisions",
                        to="blackjack_app.round",
                        verbose_name="round",
                    ),
                ),
                (
                    "wager",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decisions",
                        to="blackjack_app.wager",
                        verbose_name="wager",
                    ),
                ),
            ],
            options={
                "verbose_name": "decision",
                "verbose_name_plural": "decisions",
                "constraints": [
                    models.UniqueConstraint(fields=("round", "step"), name="one_decision_a_step"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("source", "bot"), _negated=True),
                            models.Q(("cost", 0), ("verdict", "")),
                            _connector="OR",
                        ),
                        name="bot_is_not_graded",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RoundSecret",
            fields=[
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="blackjack_app.gamesession",
                    ),
                ),
                ("secret", models.CharField(max_length=64)),
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="blackjack_app.round",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BotChart",
            fields=[
                ("rules", models.CharField(max_length=1000, primary_key=True, serialize=False)),
                ("moves", models.JSONField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ChipTransfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("grant", "Starting stack"),
                            ("stake", "Stake"),
                            ("payout", "Payout"),
                            ("refund", "Refund"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                ("stack_after", models.BigIntegerField(verbose_name="stack after")),
                ("step", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="step")),
                ("created_at", models.DateTimeField(verbose_name="time")),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chip_transfers",
                        to="blackjack_app.seat",
                        verbose_name="seat",
                    ),
                ),
                (
                    "wager",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chip_transfers",
                        to="blackjack_app.wager",
                        verbose_name="wager",
                    ),
                ),
            ],
            options={
                "verbose_name": "chip transfer",
                "verbose_name_plural": "chip transfers",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "stake")),
                        fields=("wager", "step"),
                        name="one_chip_stake_a_step",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind__in", ["payout", "refund"])),
                        fields=("wager",),
                        name="chips_paid_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "grant")), fields=("seat",), name="one_stack_a_seat"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("stack_after__gte", 0)), name="chip_transfer_not_overdrawn"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("amount__lt", 0),
                                ("kind", "stake"),
                                ("step__isnull", False),
                                ("wager__isnull", False),
                            ),
                            models.Q(
                                ("amount__gt", 0),
                                ("kind__in", ["payout", "refund"]),
                                ("wager__isnull", False),
                            ),
                            models.Q(("amount__gt", 0), ("kind", "grant"), ("wager__isnull", True)),
                            _connector="OR",
                        ),
                        name="chip_transfer_fits_its_kind",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[("casino", "Casino"), ("party", "Party"), ("duel", "Duel")],
                        max_length=6,
                        verbose_name="game",
                    ),
                ),
                ("decks", models.PositiveSmallIntegerField(verbose_name="decks")),
                ("hit_soft_17", models.BooleanField(verbose_name="dealer hits soft 17")),
                ("blackjack_pays", models.CharField(max_length=3, verbose_name="blackjack pays")),
                ("double_on", models.CharField(max_length=5, verbose_name="double on")),
                ("double_after_split", models.BooleanField(verbose_name="double after a split")),
                ("max_hands", models.PositiveSmallIntegerField(verbose_name="most hands after splitting")),
                ("resplit_aces", models.BooleanField(verbose_name="split aces again")),
                ("hit_split_aces", models.BooleanField(verbose_name="hit split aces")),
                ("surrender", models.BooleanField(verbose_name="late surrender")),
                ("peek", models.BooleanField(verbose_name="dealer checks a hole card")),
                ("penetration", models.FloatField(verbose_name="share dealt before a shuffle")),
                (
                    "code",
                    models.CharField(
                        default=blackjack_app.models.tables.new_code,
                        max_length=16,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                ("short_code", models.CharField(blank=True, editable=False, max_length=6)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting to start"),
                            ("running", "In play"),
                            ("finished", "Finished"),
                            ("cancelled", "Called off"),
                        ],
                        default="waiting",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                ("hands", models.PositiveSmallIntegerField(verbose_name="hands in a stage")),
                ("chips", models.BigIntegerField(verbose_name="starting chips")),
                ("min_bet", models.BigIntegerField(verbose_name="minimum bet")),
                ("max_bet", models.BigIntegerField(verbose_name="maximum bet")),
                ("turn_seconds", models.PositiveSmallIntegerField(verbose_name="seconds for a turn")),
                ("is_solo", models.BooleanField(default=False, editable=False)),
                ("version", models.PositiveBigIntegerField(default=0, verbose_name="version")),
                ("created_at", models.DateTimeField(verbose_name="opened")),
                ("changed_at", models.DateTimeField(editable=False)),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="finished")),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_tournaments",
                        to="blackjack_app.player",
                        verbose_name="host",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch_of",
                        to="blackjack_app.tournament",
                        verbose_name="rematch",
                    ),
                ),
                ("charlie", models.PositiveSmallIntegerField(default=0, verbose_name="Charlie")),
                (
                    "early_surrender",
                    models.CharField(default="none", max_length=4, verbose_name="early surrender"),
                ),
                (
                    "original_bets_only",
                    models.BooleanField(
                        default=False, verbose_name="dealer’s blackjack takes original bets only"
                    ),
                ),
                ("paused_at", models.DateTimeField(blank=True, null=True, verbose_name="paused")),
                ("resumed_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("seen_at", models.DateTimeField(editable=False)),
                ("was_abandoned", models.BooleanField(default=False, verbose_name="ended by a day’s pause")),
                (
                    "pair_bet",
                    models.CharField(
                        db_default="none", default="none", max_length=16, verbose_name="pair bet"
                    ),
                ),
                (
                    "poker_bet",
                    models.CharField(
                        db_default="none", default="none", max_length=16, verbose_name="poker bet"
                    ),
                ),
                (
                    "first_in_series",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="blackjack_app.tournament",
                    ),
                ),
                (
                    "rung",
                    models.PositiveSmallIntegerField(
                        db_default=0, default=0, verbose_name="rung of the ladder"
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        blank=True, db_default="", default="", max_length=40, verbose_name="title"
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
                "indexes": [
                    models.Index(
                        condition=models.Q(("paused_at__isnull", False)),
                        fields=["paused_at"],
                        name="paused_tournaments",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("chips__gte", models.F("min_bet")),
                            ("min_bet__gt", 0),
                            ("min_bet__lte", models.F("max_bet")),
                        ),
                        name="minimum_bet_can_be_made",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("short_code", ""), _negated=True),
                        fields=("short_code",),
                        name="short_codes_unique",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("paused_at", None), ("status", "running"), _connector="OR"),
                        name="only_play_is_paused",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("ended_at", None),
                                ("started_at", None),
                                ("status", "waiting"),
                                models.Q(("short_code", ""), _negated=True),
                            ),
                            models.Q(
                                ("ended_at", None), ("started_at__isnull", False), ("status", "running")
                            ),
                            models.Q(
                                ("ended_at__isnull", False),
                                ("short_code", ""),
                                ("status__in", ["finished", "cancelled"]),
                            ),
                            _connector="OR",
                        ),
                        name="tournament_fits_its_status",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20, verbose_name="name")),
                ("name_key", models.CharField(editable=False, max_length=360)),
                ("joined_at", models.DateTimeField(verbose_name="joined")),
                ("removed_at", models.DateTimeField(blank=True, null=True, verbose_name="removed")),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="place")),
                ("is_winner", models.BooleanField(default=False, verbose_name="winner")),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entrants",
                        to="blackjack_app.tournament",
                        verbose_name="tournament",
                    ),
                ),
                ("gave_way", models.BooleanField(default=False, editable=False)),
                (
                    "style",
                    models.CharField(blank=True, db_default="", default="", editable=False, max_length=8),
                ),
            ],
            options={
                "verbose_name": "entrant",
                "verbose_name_plural": "entrants",
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "player"), name="one_entry_a_player"),
                    models.UniqueConstraint(fields=("tournament", "name_key"), name="one_entrant_a_name"),
                    models.UniqueConstraint(
                        condition=models.Q(("is_winner", True)), fields=("tournament",), name="one_winner"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="EntrantSeat",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="blackjack_app.seat",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="blackjack_app.entrant",
                    ),
                ),
                ("starting_chips", models.BigIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("is_final", models.BooleanField()),
                ("places", models.PositiveSmallIntegerField()),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="stages",
                        to="blackjack_app.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "number"), name="stage_numbers_unique"),
                    models.UniqueConstraint(
                        condition=models.Q(("is_final", True)), fields=("tournament",), name="one_final"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="StageTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("play_off", models.PositiveSmallIntegerField(default=0)),
                (
                    "stage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="blackjack_app.stage",
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="blackjack_app.gamesession",
                    ),
                ),
                ("is_pending", models.BooleanField(default=True)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_pending", True)),
                        fields=["table"],
                        name="pending_stage_tables",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("stage", "number", "play_off"), name="stage_tables_unique"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="DailyHands",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("questions", models.JSONField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="DailyResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moves", models.JSONField(verbose_name="moves")),
                ("given_up", models.PositiveIntegerField(verbose_name="value given up")),
                ("is_listed", models.BooleanField(default=False, verbose_name="on the board")),
                ("finished_at", models.DateTimeField(verbose_name="finished")),
                (
                    "hands",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="blackjack_app.dailyhands",
                        verbose_name="day",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_results",
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "daily result",
                "verbose_name_plural": "daily results",
                "default_permissions": ("view",),
                "constraints": [models.UniqueConstraint(fields=("player", "hands"), name="one_result_a_day")],
            },
        ),
        migrations.CreateModel(
            name="LessonCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "lesson",
                    models.CharField(
                        choices=[
                            ("first-hand", "Your first hand"),
                            ("dealer", "The dealer and the payouts"),
                            ("hard-totals", "When to take a card"),
                            ("doubling", "Raising a good bet"),
                            ("soft-hands", "Hands with an ace"),
                            ("pairs", "Two of a kind"),
                            ("surrender-and-insurance", "Giving up, and the side bet"),
                            ("choosing-a-table", "Choosing a table"),
                            ("at-the-casino", "At the casino"),
                            ("final-test", "Final test"),
                        ],
                        max_length=32,
                        verbose_name="lesson",
                    ),
                ),
                ("options", models.JSONField(verbose_name="rules")),
                ("questions", models.JSONField()),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="finished")),
                ("is_passed", models.BooleanField(default=False, verbose_name="passed")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="lesson_checks",
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "lesson check",
                "verbose_name_plural": "lesson checks",
                "default_permissions": ("view",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("is_passed", False), ("finished_at__isnull", False), _connector="OR"
                        ),
                        name="only_a_finished_check_is_passed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Mastery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[("casino", "Casino"), ("party", "Party"), ("duel", "Duel")], max_length=6
                    ),
                ),
                ("memories", models.JSONField(default=dict)),
                ("last_answer_id", models.BigIntegerField(default=0)),
                ("last_decision_id", models.BigIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="masteries",
                        to="blackjack_app.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("player", "game"), name="one_mastery_a_game")
                ],
            },
        ),
        migrations.CreateModel(
            name="MyCasino",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[("casino", "Casino"), ("party", "Party"), ("duel", "Duel")],
                        max_length=6,
                        verbose_name="game",
                    ),
                ),
                ("decks", models.PositiveSmallIntegerField(verbose_name="decks")),
                ("hit_soft_17", models.BooleanField(verbose_name="dealer hits soft 17")),
                ("blackjack_pays", models.CharField(max_length=3, verbose_name="blackjack pays")),
                ("double_on", models.CharField(max_length=5, verbose_name="double on")),
                ("double_after_split", models.BooleanField(verbose_name="double after a split")),
                ("max_hands", models.PositiveSmallIntegerField(verbose_name="most hands after splitting")),
                ("resplit_aces", models.BooleanField(verbose_name="split aces again")),
                ("hit_split_aces", models.BooleanField(verbose_name="hit split aces")),
                ("surrender", models.BooleanField(verbose_name="late surrender")),
                ("peek", models.BooleanField(verbose_name="dealer checks a hole card")),
                ("penetration", models.FloatField(verbose_name="share dealt before a shuffle")),
                (
                    "early_surrender",
                    models.CharField(default="none", max_length=4, verbose_name="early surrender"),
                ),
                (
                    "original_bets_only",
                    models.BooleanField(
                        default=False, verbose_name="dealer’s blackjack takes original bets only"
                    ),
                ),
                ("charlie", models.PositiveSmallIntegerField(default=0, verbose_name="Charlie")),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="casino",
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
                ("max_bet", models.BigIntegerField(blank=True, null=True, verbose_name="maximum bet")),
                ("min_bet", models.BigIntegerField(blank=True, null=True, verbose_name="minimum bet")),
                (
                    "pair_bet",
                    models.CharField(
                        db_default="none", default="none", max_length=16, verbose_name="pair bet"
                    ),
                ),
                (
                    "poker_bet",
                    models.CharField(
                        db_default="none", default="none", max_length=16, verbose_name="poker bet"
                    ),
                ),
            ],
            options={
                "verbose_name": "player’s rules",
                "verbose_name_plural": "players’ rules",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="IndexSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=1000)),
                ("system", models.CharField(max_length=16)),
                ("indices", models.JSONField()),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("rules", "system"), name="one_index_set")],
            },
        ),
        migrations.CreateModel(
            name="ShoeTest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("options", models.JSONField(verbose_name="rules")),
                (
                    "system",
                    models.CharField(
                        choices=[
                            ("hi-lo", "Hi-Lo"),
                            ("ko", "KO"),
                            ("hi-opt-1", "Hi-Opt I"),
                            ("hi-opt-2", "Hi-Opt II"),
                            ("zen", "Zen"),
                            ("omega-2", "Omega II"),
                            ("halves", "Halves"),
                        ],
                        max_length=16,
                        verbose_name="counting system",
                    ),
                ),
                (
                    "plays",
                    models.CharField(
                        choices=[("5", "Best 5"), ("18", "Best 18"), ("all", "All")],
                        max_length=3,
                        verbose_name="index plays",
                    ),
                ),
                ("spread", models.TextField(verbose_name="bet spread")),
                ("bots", models.PositiveSmallIntegerField(verbose_name="bots")),
                ("pace", models.CharField(max_length=6)),
                ("secret", models.CharField(max_length=64)),
                ("actions", models.JSONField(default=list)),
                ("report", models.JSONField(null=True)),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="finished")),
                ("is_passed", models.BooleanField(default=False, verbose_name="passed")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shoe_tests",
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "test-out",
                "verbose_name_plural": "test-outs",
                "default_permissions": ("view",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("finished_at__isnull", True), ("is_passed", False), ("report__isnull", True)
                            ),
                            models.Q(("finished_at__isnull", False), ("report__isnull", False)),
                            _connector="OR",
                        ),
                        name="a_finished_test_has_its_report",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Simulation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=1000, verbose_name="rules")),
                ("penetration", models.PositiveSmallIntegerField(verbose_name="penetration in percent")),
                ("system", models.CharField(max_length=16, verbose_name="counting system")),
                ("strategy", models.CharField(max_length=16, verbose_name="strategy")),
                ("seats", models.PositiveSmallIntegerField(verbose_name="seats")),
                ("chunks", models.PositiveSmallIntegerField(verbose_name="million rounds")),
                ("sums", models.JSONField()),
                ("changed_at", models.DateTimeField(verbose_name="last carried on")),
            ],
            options={
                "verbose_name": "simulation",
                "verbose_name_plural": "simulations",
                "default_permissions": ("view",),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("rules", "penetration", "system", "strategy", "seats"),
                        name="one_simulation_of_a_game",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="MistakeSums",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cell", models.CharField(blank=True, max_length=12)),
                ("times", models.PositiveIntegerField()),
                ("cost", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="blackjack_app.player",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="blackjack_app.gamesession",
                    ),
                ),
                (
                    "worst",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="blackjack_app.decision",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("session", "player", "cell"), name="one_sum_a_cell")
                ],
            },
        ),
        migrations.CreateModel(
            name="RoundSums",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("block", models.PositiveIntegerField()),
                ("day", models.DateField(db_index=True)),
                ("ended_at", models.DateTimeField()),
                ("rounds", models.PositiveIntegerField()),
                ("bets", models.BigIntegerField()),
                ("bet_squares", models.FloatField()),
                ("bet_products", models.FloatField()),
                ("profit", models.BigIntegerField()),
                ("counted_moves", models.PositiveIntegerField()),
                ("mistakes", models.PositiveIntegerField()),
                ("mistake_cost", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="blackjack_app.player",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="blackjack_app.gamesession",
                    ),
                ),
                ("bet_edges", models.FloatField(default=0)),
                ("hands", models.PositiveIntegerField(default=0)),
                ("play_gain", models.BigIntegerField(default=0)),
                ("shoe_edges", models.BigIntegerField(default=0)),
                ("unchosen_cost", models.BigIntegerField(default=0)),
                ("side_profit", models.BigIntegerField(db_default=0, default=0)),
                ("side_stakes", models.BigIntegerField(db_default=0, default=0)),
                ("side_value", models.FloatField(db_default=0, default=0)),
                ("side_variance", models.FloatField(db_default=0, default=0)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("session", "player", "block", "day"), name="one_sum_a_stretch"
                    )
                ],
            },
        ),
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
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="removals",
                        to="blackjack_app.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="blackjack_app.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "player"), name="one_removal_a_player")
                ],
            },
        ),
        migrations.CreateModel(
            name="LateGrade",
            fields=[
                (
                    "decision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="blackjack_app.decision",
                    ),
                ),
                ("situation", models.JSONField()),
                ("due_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="RoundProfits",
            fields=[
                ("rules", models.CharField(max_length=1000, primary_key=True, serialize=False)),
                ("chunks", models.PositiveSmallIntegerField()),
                ("counts", models.JSONField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="RushListing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(verbose_name="joined")),
                ("is_barred", models.BooleanField(default=False, verbose_name="removed by an admin")),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "name on the Rush boards",
                "verbose_name_plural": "names on the Rush boards",
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="RushRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=blackjack_app.models.tables.new_code,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("chart", "By the chart"), ("count", "With the count")],
                        max_length=5,
                        verbose_name="kind",
                    ),
                ),
                ("seed", models.CharField(editable=False, max_length=32)),
                ("answers", models.JSONField(default=list, editable=False)),
                ("score", models.PositiveSmallIntegerField(default=0, verbose_name="score")),
                ("week", models.DateField(editable=False)),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("ends_at", models.DateTimeField(verbose_name="finished")),
                ("is_removed", models.BooleanField(default=False, verbose_name="removed by an admin")),
                (
                    "challenge",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="takers",
                        to="blackjack_app.rushrun",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rush_runs",
                        to="blackjack_app.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "Rush run",
                "verbose_name_plural": "Rush runs",
                "default_permissions": ("view", "change"),
                "indexes": [
                    models.Index(fields=["player", "-ends_at"], name="latest_rush_runs"),
                    models.Index(fields=["player", "kind", "-score", "ends_at"], name="best_rush_runs"),
                    models.Index(
                        fields=["player", "kind", "week", "-score", "ends_at"], name="best_rush_runs_of_week"
                    ),
                    models.Index(fields=["seed", "player"], name="rush_runs_of_seed"),
                ],
            },
        ),
    ]
