from datetime import datetime

from django.dispatch import receiver

from games.clocks.round_cutoffs import Stop
from games.models import Seat
from games.replies import reply_tokens
from games.replies.handlers.league_commands import Errand
from games.result_extras import Aftermath
from games.signals import (
    aftermath_asked,
    clock_corrected,
    errand_given,
    game_ended,
    stops_asked,
    terms_asked,
)
from splendor_site.accounts.models import User
from splendor_site.accounts.signals import address_removed, join_link_asked, welcome_asked
from splendor_site.core.wake import wake
from tournaments import stages
from tournaments.models import Entry, Member, ReportLine, Table, Tournament
from tournaments.services import league_commands
from tournaments.services.ladders import news
from tournaments.services.people import joining, members
from tournaments.services.seasons import clock_jumps

reply_tokens.READERS["r"] = ReportLine


@receiver(game_ended)
def wake_sweep(**_: object) -> None:
    """The work is left to the task, so that the last move of a game is as quick as any."""
    wake("tournaments.sweep")


@receiver(clock_corrected)
def move_dates_back(now: datetime, **_: object) -> None:
    clock_jumps.correct(now)


@receiver(terms_asked)
def terms_entered(user: User, **_: object) -> list[int]:
    entered = Entry.objects.filter(member__user=user, state=Entry.State.ACTIVE)
    online = entered.filter(tournament__stage__in=stages.OPEN, tournament__in_person=False)
    return list(online.values_list("tournament__terms", flat=True))


@receiver(welcome_asked)
def has_played_in_person(email: str, **_: object) -> bool:
    """They can then sign in to see their results, and to dispute one."""
    lines = Member.objects.filter(email=email, left_at=None, user=None, addressee=None)
    listed = Entry.objects.filter(member__in=lines, is_unasked=True)
    return listed.filter(tournament__stage__in=stages.STARTED).exists()


@receiver(join_link_asked)
def is_join_link(path: str, **_: object) -> bool:
    return joining.is_open_link(path)


@receiver(address_removed)
def follow_account(user: User, email: str, **_: object) -> None:
    members.follow_account(user, email)


@receiver(stops_asked)
def ends_of_rounds(games: list[int], **_: object) -> list[Stop]:
    scored = Table.objects.filter(
        game__in=games, tournament__unfinished=Tournament.Unfinished.SCORE
    )
    found = []
    for table in scored.select_related("round", "tournament__terms"):
        season, round_ = table.tournament, table.round
        ends = (
            [Stop(season.closes_at, season.name)] if season.closes_at and season.is_running else []
        )
        if round_ and round_.ends_at and not round_.ended_at:
            name = season.name if season.all_at_once else f"{season}: {round_}"
            ends.append(Stop(round_.ends_at, name))
        found += sorted(ends)[:1]
    return found


@receiver(aftermath_asked)
def what_it_means(seat: Seat, **_: object) -> Aftermath | None:
    return news.after_game(seat)


@receiver(errand_given)
def run_errand(errand: Errand, **_: object) -> str:
    return league_commands.run(errand)
