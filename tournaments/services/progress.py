"""What a tournament does by itself. The caller holds the league's lock."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.accounts.models import Invitation
from tournaments.models import Round, Tournament
from tournaments.selectors import leagues, rounds, tables
from tournaments.services import ladder_upkeep, pairings, seasons, seating
from tournaments.services import rounds as round_services
from tournaments.services.events import announce, tell_organizers
from tournaments.services.locking import call_sweep, save

LADDER_ROUNDS = timedelta(hours=1)


def advance(tournament: Tournament) -> None:
    now = timezone.now()
    unstarted = tables.undecided(tournament).filter(game=None)
    if tournament.started_at and not tournament.in_person and unstarted.exists():
        seating.start_games(tournament, unstarted)
        call_sweep(tournament)
        return
    if tournament.league.paused_at:
        save(tournament, alarm_at=None)
        return
    if tournament.starts_at and not tournament.started_at:
        _start(tournament, tournament.starts_at <= now)
    elif tournament.is_running and tournament.closes_at and tournament.closes_at <= now:
        seasons.close(tournament, by=None)
        tell_organizers(tournament, "closed")
    tournament = leagues.tournaments().get(pk=tournament.pk)
    if tournament.is_running and tournament.is_ladder:
        ladder_upkeep.run(tournament)
    elif tournament.is_running:
        _move_rounds_on(tournament, now)
    is_starting = tournament.started_at and not tournament.in_person and unstarted.exists()
    save(tournament, alarm_at=now if is_starting else _next_alarm(tournament, now))


def _start(tournament: Tournament, is_due: bool) -> None:
    invited = Invitation.objects.filter(entry__tournament=tournament)
    all_answered = invited.exists() and not invited.open().exists()
    if is_due or (all_answered and not tournament.join_link):
        if leagues.playing(tournament).count() > 1:
            seasons.start(tournament, by=None)
        elif is_due:
            save(tournament, starts_at=None)
            tell_organizers(tournament, "too_few")


def _move_rounds_on(tournament: Tournament, now: datetime) -> None:
    pairings.reschedule_if_stale(tournament)
    for overdue in tournament.rounds.filter(ended_at=None, ends_at__lte=now):
        round_services.end(overdue, by=None)
    while not tables.undecided(tournament).exists():
        just_ended = tournament.rounds.filter(ended_at=None).exclude(opened_at=None)
        if is_news := just_ended.update(ended_at=now):
            announce("round.finished", tournament)
        if pairings.is_played_out(tournament):
            if is_news:
                tell_organizers(tournament, "played_out")
        elif tournament.auto_rounds or _is_entered(rounds.upcoming(tournament).first()):
            round_services.open_next(tournament, by=None)
            continue
        elif is_news and not tournament.in_person:
            tell_organizers(tournament, "round_over")
        return


def _is_entered(round_: Round | None) -> bool:
    """Whether all its results were entered without its being opened."""
    return bool(round_ and not (round_.is_draft or round_.tables.filter(result=None).exists()))


def _next_alarm(tournament: Tournament, now: datetime) -> datetime | None:
    if not tournament.is_running:
        return None if tournament.started_at else tournament.starts_at
    dates = [*tournament.rounds.filter(ended_at=None).values_list("ends_at", flat=True)]
    dates += [tournament.closes_at, now + LADDER_ROUNDS if tournament.is_ladder else None]
    return min(filter(None, dates), default=None)
