"""Add reminders and the slow-play rule."""

import datetime

import django.core.validators
from django.db import migrations, models

import splendor_site.core.phrases


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0021_plain_labels"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="earlier_time",
            field=models.DurationField(
                default=datetime.timedelta, help_text="That those turns took."
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="earlier_turns",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="slow_play",
            field=models.CharField(
                blank=True,
                choices=[
                    ("warned", "warned for slow play"),
                    ("penalized", "penalized for slow play"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="reminded_at",
            field=models.DateTimeField(blank=True, help_text="By an organizer.", null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="reminder_note",
            field=models.CharField(blank=True, help_text="Of that reminder.", max_length=500),
        ),
        migrations.AddField(
            model_name="tournament",
            name="slow_play_hours",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="A player whose turns take longer on average gets a warning. Leave empty for no rule.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="slow-play limit, in hours per turn",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="slow_play_points",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="For staying slow after the warning. Enter 0 for a warning only.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="penalty points for slow play",
            ),
        ),
        migrations.AlterField(
            model_name="auditline",
            name="act",
            field=models.CharField(
                choices=[
                    ("league.created", "Created the league"),
                    ("league.changed", "Changed the league's settings"),
                    ("league.paused", "Paused all clocks"),
                    ("league.resumed", "Restarted all clocks"),
                    ("roster.imported", "Imported a roster"),
                    ("history.imported", "Imported past results"),
                    ("history.undone", "Undid an import of past results"),
                    ("champion.added", "Added a past champion"),
                    ("champion.removed", "Removed a past champion"),
                    ("member.merged", "Merged two members"),
                    ("member.changed", "Edited a member"),
                    ("member.removed", "Removed from the league"),
                    ("organizer.invited", "Invited an organizer"),
                    ("organizer.added", "Added an organizer"),
                    ("organizer.removed", "Removed an organizer"),
                    ("webhook.added", "Added a webhook"),
                    ("webhook.removed", "Removed a webhook"),
                    ("league.announced", "Sent an announcement"),
                    ("tournament.created", "Created the season"),
                    ("tournament.changed", "Changed the season's settings"),
                    ("tournament.started", "Started the season"),
                    ("tournament.closed", "Ended the season"),
                    ("tournament.signed_off", "Confirmed the final standings"),
                    ("tournament.reopened", "Reopened the season after a change"),
                    ("tournament.deleted", "Deleted a season before its start"),
                    ("entries.added", "Added or invited players"),
                    ("entry.approved", "Approved a player"),
                    ("entry.withdrawn", "Removed a player from the season"),
                    ("entry.paused", "Paused a player"),
                    ("entry.resumed", "Ended a player's pause"),
                    ("entry.moved", "Changed a player's rank"),
                    ("entry.redivided", "Moved a player to another division"),
                    ("entry.readdressed", "Invited a player at a new email address"),
                    ("entry.substituted", "Replaced a player"),
                    ("entry.penalized", "Gave a penalty"),
                    ("entry.reminded", "Reminded a player"),
                    ("entry.warned", "Warned a player for slow play"),
                    ("round.drafted", "Drafted a round"),
                    ("round.published", "Published a round"),
                    ("round.rescheduled", "Paired the remaining rounds again"),
                    ("round.dated", "Changed a round's end date"),
                    ("round.ended", "Ended a round"),
                    ("table.added", "Added a table"),
                    ("table.reseated", "Restarted a later round with the right players"),
                    ("table.not_reseated", "Kept a later round as it was played"),
                    ("table.extended", "Gave more time"),
                    ("result.entered", "Entered a result"),
                    ("result.corrected", "Corrected a result"),
                    ("result.voided", "Voided a result"),
                    ("result.replayed", "Restarted a game"),
                    ("result.upheld", "Kept a disputed result"),
                    ("report.counted", "Accepted a reported game"),
                    ("report.rejected", "Rejected a reported game"),
                    ("tie.play_off", "Start a play-off"),
                    ("tie.lot", "Drew lots"),
                ],
                max_length=30,
            ),
        ),
        migrations.AlterField(
            model_name="penalty",
            name="reason",
            field=splendor_site.core.phrases.PhraseField(max_length=500),
        ),
    ]
