"""The league's part of a result email: the new rank and rating, and whom to challenge next."""

from django.utils.translation import gettext as _

from games.hooks import Offer, ResultExtras
from games.models import Seat
from games.notifications import player_links
from splendor_site.core.links import absolute
from tournaments import ladder, stages
from tournaments.models import Chair, Entry, Tournament
from tournaments.selectors import ladders, rankings, tables
from tournaments.selectors.ratings import Ratings
from tournaments.services.core.locking import locked


def after_game(seat: Seat) -> ResultExtras | None:
    chairs = Chair.objects.filter(table__game=seat.game_id, index=seat.index)
    if (chair := chairs.select_related("entry__tournament").first()) is None:
        return None
    if seat.game.awaits_league:
        with locked(chair.entry.tournament, during=stages.ALWAYS):
            pass  # Locking records the result, which the sweep may not have done yet.
    return after(chairs.get())


def after(chair: Chair) -> ResultExtras | None:
    entry, result = chair.entry, chair.table.result
    tournament = entry.tournament
    link = absolute(tournament.get_absolute_url())
    if result and result.void:
        return None
    if result and not tables.counted_scores().filter(result=result, chair=chair).exists():
        said = _("After a disqualification, this game gives you no points and no rating.")
        return ResultExtras("", said, link)
    if tournament.system.has_rounds:
        headline, rank = _rank(chair)
        return ResultExtras(headline, f"{rank} {_rating(chair)}".strip(), link)
    rungs, before = ladders.rungs(tournament), ladders.rungs(tournament, but_for=chair.table_id)
    if entry.pk not in rungs or entry.member != chair.member:
        return ResultExtras("", _("It was played in %s.") % tournament, link)
    facts = {"ladder": tournament, "rung": rungs[entry.pk], "before": before[entry.pk]}
    said = _("You stay at rank %(rung)s in %(ladder)s.")
    if rungs[entry.pk] < before[entry.pk]:
        said = _("You move up from rank %(before)s to rank %(rung)s in %(ladder)s.")
    elif rungs[entry.pk] > before[entry.pk]:
        said = _("You move down from rank %(before)s to rank %(rung)s in %(ladder)s.")
    offered = offers(entry, ladders.situation(tournament, rungs))
    return ResultExtras(
        _("Your rank: %(rank)s") % {"rank": rungs[entry.pk]},
        f"{said % facts} {_rating(chair)}".strip(),
        link,
        offered,
        hint(),
    )


def offers(entry: Entry, situation: ladder.Situation) -> list[Offer]:
    if not (entry.player and (opponents := ladders.opponents_for(entry, situation))):
        return []
    own, label = player_links.of(entry.player), _("Challenge %(name)s (rank %(rung)s)")
    return [
        Offer(
            label % {"name": other, "rung": situation.rungs[other.pk]},
            own.for_only("tournaments:challenge-link", other.pk),
        )
        for other in opponents
    ]


def hint() -> str:
    return _('You can also reply "challenge" and a name, "standings", "pause" or "help".')


def _rank(chair: Chair) -> tuple[str, str]:
    """Return the player's rank in a season with rounds, for the subject and as a sentence."""
    entry, season = chair.entry, chair.entry.tournament
    ranks = _ranks(season)
    if entry.pk not in ranks or entry.member != chair.member:
        return "", _("It counts for %s.") % season
    division = set(season.entries.filter(division=entry.division).values_list("pk", flat=True))
    rivals = division & ranks.keys()
    facts = {"rank": ranks[entry.pk], "players": len(rivals), "season": season}
    if entry.division and len(rivals) < len(ranks):
        facts["season"] = season.system.division_name(entry.division)
    sentence = _("Your rank is now %(rank)s of %(players)s in %(season)s.") % facts
    return _("Your rank: %(rank)s") % facts, sentence


def _ranks(season: Tournament) -> dict[int, int]:
    """Return each entry's rank. The stored standings may not have this result yet."""
    if season.standings_stale:
        return rankings.division_ranks(season, rankings.ranking(season)[0])
    return dict(season.standings.values_list("entry", "division_rank"))


def _rating(chair: Chair) -> str:
    ratings = Ratings(chair.entry.tournament.league)
    if (change := ratings.change(chair.member_id, chair.table_id)) is None:
        return ""
    facts = {"rating": round(ratings.history(chair.member_id)[-1]), "change": f"{round(change):+d}"}
    return _("Your rating is %(rating)s (%(change)s for this game).") % facts
