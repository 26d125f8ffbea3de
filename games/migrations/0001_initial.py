import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.links


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mailbox", models.CharField(max_length=500, unique=True)),
                ("validity", models.BigIntegerField(default=0, help_text="IMAP's UIDVALIDITY.")),
                ("last_uid", models.BigIntegerField(default=0)),
                ("error", models.TextField(blank=True, help_text="Of the latest poll.")),
                ("retry_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("active", "Active"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("stored_deal", models.JSONField(editable=False)),
                ("stored_position", models.JSONField(editable=False)),
                (
                    "salt",
                    models.CharField(default=games.links.new_secret, editable=False, max_length=40),
                ),
                ("deal_hash", models.CharField(max_length=64)),
                (
                    "custom_deal",
                    models.BooleanField(default=False, help_text="Not shuffled, so never rated."),
                ),
                (
                    "sequence",
                    models.PositiveIntegerField(default=0, help_text="Of the latest log entry."),
                ),
                ("turn", models.PositiveIntegerField(default=1)),
                ("to_move", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "alarm_at",
                    models.DateTimeField(
                        blank=True, help_text="When the sweep next looks.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematches",
                        to="games.game",
                    ),
                ),
            ],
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
                (
                    "secret",
                    models.CharField(default=games.links.new_secret, editable=False, max_length=40),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("guest_name", models.CharField(blank=True, max_length=80)),
                ("clock_started_at", models.DateTimeField(blank=True, null=True)),
                ("reserve_seconds", models.PositiveIntegerField(default=0)),
                ("notes", models.TextField(blank=True, help_text="Seen by this seat alone.")),
                ("muted", models.BooleanField(default=False, help_text="Sees no table talk.")),
                ("allows_watching", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "invitation",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seat",
                        to="accounts.invitation",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="The same for a redelivery.", max_length=64, unique=True
                    ),
                ),
                (
                    "turn",
                    models.PositiveIntegerField(
                        default=0, help_text="0 if the mail was for no turn."
                    ),
                ),
                ("subject", models.CharField(blank=True, max_length=300)),
                ("references", models.TextField(blank=True, help_text="Its thread, itself last.")),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "answer_to",
                    models.EmailField(
                        blank=True, help_text="Blank if it gets no answer.", max_length=254
                    ),
                ),
                ("answer", models.JSONField(default=list, help_text="Paragraphs.")),
                (
                    "went_through",
                    models.BooleanField(default=False, help_text="So its answer is no refusal."),
                ),
                ("shows_board", models.BooleanField(default=False)),
                ("shows_help", models.BooleanField(default=False)),
                (
                    "pending",
                    models.CharField(blank=True, help_text="Awaits confirmation.", max_length=200),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="accounts.invitation",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "replies",
            },
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sequence",
                    models.PositiveIntegerField(help_text="Of the latest log entry at the time."),
                ),
                ("text", models.CharField(max_length=500)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remarks",
                        to="games.game",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remarks",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Terms",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                (
                    "link",
                    models.CharField(
                        blank=True, help_text="The tournament's path.", max_length=200
                    ),
                ),
                ("turn_seconds", models.PositiveIntegerField(default=172800)),
                (
                    "on_timeout",
                    models.CharField(
                        choices=[
                            ("forfeit", "The player is out of the game"),
                            ("autoplay", "A simple move is played for them"),
                        ],
                        default="forfeit",
                        max_length=10,
                    ),
                ),
                ("reserve_seconds", models.PositiveIntegerField(default=0)),
                ("holiday_days", models.PositiveSmallIntegerField(default=0)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Players and organizers"), ("public", "Anyone")],
                        default="private",
                        max_length=10,
                    ),
                ),
                (
                    "organizers",
                    models.ManyToManyField(
                        blank=True, related_name="terms_organized", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "terms",
            },
        ),
        migrations.AddField(
            model_name="game",
            name="terms",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="games", to="games.terms"
            ),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=40)),
                ("data", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.game",
                    ),
                ),
                (
                    "terms",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.terms",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveIntegerField()),
                ("turn", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("move", models.CharField(max_length=200)),
                (
                    "effects",
                    models.JSONField(
                        blank=True, help_text="Null unless this is a move.", null=True
                    ),
                ),
                (
                    "revealed",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="The refill.", null=True
                    ),
                ),
                (
                    "via",
                    models.CharField(
                        choices=[
                            ("page", "Page"),
                            ("api", "Api"),
                            ("mail", "Mail"),
                            ("plan", "Plan"),
                            ("bot", "Bot"),
                            ("timeout", "Timeout"),
                            ("forced", "Forced"),
                        ],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
                "ordering": ["sequence"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "sequence"), name="one_entry_per_sequence"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "index"), name="one_seat_per_index"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("game", "player"), name="one_seat_per_player"
            ),
        ),
        migrations.AddIndex(
            model_name="reply",
            index=models.Index(fields=["answer_to", "at"], name="answers_by_address"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("alarm_at__isnull", False)),
                fields=["alarm_at"],
                name="game_alarm",
            ),
        ),
    ]
