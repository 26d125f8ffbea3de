"""One person's two lines in a league, when their accounts are merged."""

from django.utils import timezone

from splendor_site.accounts.models import User
from splendor_site.core.rows import save
from tournaments import phrases, stages
from tournaments.models import Act, Challenge, Entry, Member, Report, Standing
from tournaments.selectors import ladders, leagues
from tournaments.services.core import former_members, standings
from tournaments.services.core.locking import locked, locked_league
from tournaments.services.core.notifications import audit
from tournaments.services.people import entries

FILLED_IN = ("email", "guest_name", "household", "time_zone", "position")


def merge(other: User, into: User, *, by: User) -> None:
    Member.objects.filter(addressee=other).update(addressee=into)
    for line in other.memberships.order_by("league"):
        with locked_league(line.league_id) as league:
            if kept := league.members.filter(user=into).first():
                _merge_member(line, kept)
                standings.rate(league)
                audit(Act.MEMBERS_MERGED, league, by, member=kept)
            else:
                save(line, user=into)


def drop_second_invitations(user: User) -> None:
    """Withdraw their invitations and applications to seasons that they play in already."""
    playing = Entry.objects.filter(member__user=user, state=Entry.State.ACTIVE)
    unheld = leagues.entries_of(user).filter(member=None)
    for entry in unheld.filter(tournament__in=playing.values("tournament")):
        entries.leave_behind(entry, by=None, reason=phrases.MERGED)


def _merge_member(line: Member, kept: Member) -> None:
    """Where both are entered, the better entry goes on. The other stays, under the spare line."""
    for entry in line.entries.all():
        with locked(entry.tournament, during=stages.ALWAYS) as tournament:
            standings.rank_if_stale(tournament)
    former_members.pass_results(line, to=kept)
    for entry in line.entries.all():
        if twin := kept.entries.filter(tournament=entry.tournament_id).first():
            better, worse = sorted([twin, entry], key=_demerit)
            if better.is_active and not better.tournament.system.has_rounds:
                _pass_open_games(worse, better)
            entries.leave_behind(worse, by=None, reason=phrases.MERGED)
            _exchange(better, worse, kept, line)
        else:
            save(entry, member=kept)
    joined = {name: getattr(kept, name) or getattr(line, name) for name in FILLED_IN}
    joined["joined_at"] = min(kept.joined_at, line.joined_at)
    joined["left_at"] = kept.left_at if line.left_at else None
    if line.entries.exists() or line.chairs.exists() or line.report_lines.exists():
        blank = dict.fromkeys(FILLED_IN, "") | {"position": None}
        save(line, **blank, user=None, merged_into=kept, left_at=timezone.now())
    else:
        line.delete()
    save(kept, **joined)


def _pass_open_games(worse: Entry, better: Entry) -> None:
    """On a ladder, the entry that goes on takes over the games that could win it a rung.

    The others stay, so that an opponent who wins gets the place that they played for.
    """
    rungs = ladders.rungs(better.tournament)
    undecided = worse.chairs.filter(table__result=None).exclude(table__chairs__entry=better)
    for chair in undecided:
        if challenge := Challenge.objects.filter(table=chair.table_id).first():
            if challenge.challenger != worse:
                continue
            save(challenge, challenger=better)
        elif all(rungs.get(e.pk, len(rungs)) >= rungs[better.pk] for e in chair.table.entries):
            continue
        save(chair, entry=better)
    reports = Report.objects.filter(lines__entry=worse, state__in=Report.UNSETTLED)
    for report in reports.exclude(lines__entry=better).exclude(table__chairs__entry=worse):
        report.lines.filter(entry=worse).update(entry=better)
        if report.by == worse:
            save(report, by=better)


def _demerit(entry: Entry) -> tuple[bool, int]:
    position = Standing.objects.filter(entry=entry).values_list("position", flat=True).first()
    return not entry.is_active, position or entry.seed


def _exchange(better: Entry, worse: Entry, kept: Member, spare: Member) -> None:
    """By way of a third line, since a member cannot hold two entries even for a moment."""
    if better.member != kept:
        interim = kept.league.members.create()
        for entry, member in ((worse, interim), (better, kept), (worse, spare)):
            save(entry, member=member)
        interim.delete()
