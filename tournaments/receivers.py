"""What leagues do when games and accounts send their signals."""

from datetime import datetime

from django.dispatch import receiver

from games.replies import reply_tokens
from games.signals import clock_corrected, game_ended
from splendor_site.accounts.models import User
from splendor_site.accounts.signals import address_removed
from splendor_site.core.wake import wake
from tournaments.models import ReportLine
from tournaments.services.people import members
from tournaments.services.seasons import clock_jumps

reply_tokens.READERS["r"] = ReportLine


@receiver(game_ended)
def wake_sweep(**_: object) -> None:
    """Leave the result to the sweep, so that a game's last move is as fast as any other."""
    wake("tournaments.sweep")


@receiver(clock_corrected)
def move_dates_back(now: datetime, **_: object) -> None:
    clock_jumps.correct(now)


@receiver(address_removed)
def follow_account(user: User, email: str, **_: object) -> None:
    members.follow_account(user, email)
