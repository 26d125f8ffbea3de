"""No round, season or invitation is cut short by an outage, a hold or a pause."""

from datetime import datetime

from games.models import Game
from tests.simulation.club.checks import stopwatch
from tests.simulation.club.checks.complaining import Complaint, check
from tests.simulation.club.seasons import TIME_TO_ANSWER
from tests.simulation.club.times import DAY, MINUTE

INVITATIONS_LAST, SLACK = 14 * DAY, 3 * MINUTE


def _cut_short(club, what, start, end, length, *, in_league=True):
    ledger = club.ledger
    lost = [*ledger.outages, *ledger.holds, *(ledger.league_pauses if in_league else ())]
    club.ledger.counts[f"dates reached: {what}"] += 1
    if (had := stopwatch.running(start, end, lost)) + SLACK < length:
        yield Complaint(f"{what} ended after {had} of its {length}", end, start)


@check
def no_round_is_cut_short(club, turns):
    season, when = club.season, datetime.fromisoformat
    stopped = set(Game.objects.filter(log__move="end").values_list("pk", flat=True))
    tables = club.site.read(club.organizer, season.route("tables"))
    numbers = {table["round"] for table in tables if table["game"] in stopped}
    for each in (
        club.site.read(club.organizer, season.route("rounds")) if season.round_length else ()
    ):
        if each["number"] in numbers:
            dates = when(each["opened_at"]), when(each["ended_at"])
            yield from _cut_short(club, "a round", *dates, season.round_length)


@check
def no_season_starts_or_closes_early(club, turns):
    season, when = club.season, datetime.fromisoformat
    shown, since = club.site.read(club.organizer, season.route()), season.announced_at
    if season.length and shown["closed_at"]:
        yield from _cut_short(club, "a season", since, when(shown["closed_at"]), season.length)
    if started_at := shown["started_at"] and when(shown["started_at"]):
        answers = [n for n in club.ledger.notes if n.at <= started_at and n.what == "accepts"]
        if set(club.players) - {club.organizer, *(note.person for note in answers)}:
            yield from _cut_short(club, "the time to enter", since, started_at, TIME_TO_ANSWER)


@check
def no_invitation_is_cut_short(club, turns):
    for game in Game.objects.filter(status="cancelled").exclude(pk__in=club.ledger.declined):
        dates = game.created_at, game.ended_at
        yield from _cut_short(club, "an invitation", *dates, INVITATIONS_LAST, in_league=False)
    for letter, at in club.ledger.expired_invitations:
        if "invites you to play" in letter.subject:
            yield from _cut_short(
                club, "an invitation", club.season.announced_at, at, INVITATIONS_LAST
            )
