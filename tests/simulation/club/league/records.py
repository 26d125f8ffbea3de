"""The few facts about heats and matches that the API does not show, read from the database."""

from tournaments.models import Lot, Penalty, Result, Round, Table


def of_round(round_):
    """Its `seeds`, who was `absent`, and whether it `is_stopped` or `is_extra`."""
    return Round.objects.get(pk=round_["id"])


def penalties(entry, phases):
    return Penalty.objects.filter(entry=entry, phase__in=phases).values_list("points", flat=True)


def settlements(season, phase):
    """The ids of that phase's play-offs, and the seeds of its lots."""
    there = {"tournament": season.id, "phase": phase}
    return {
        *Table.objects.filter(**there).values_list("pk", flat=True),
        *Lot.objects.filter(**there).values_list("seed", flat=True),
    }


def has_changed_since(season, phase, at):
    """Whether a result of this or an earlier phase, or of a play-off, was recorded after `at`."""
    results = Result.objects.filter(table__tournament=season.id, recorded_at__gt=at)
    return results.exclude(table__round__phase__gt=phase).exists()
