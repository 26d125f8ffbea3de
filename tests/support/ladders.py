"""A small league, for tests of the pages around it."""

from tests.support.games import play_out
from tournaments.scoring import Mark
from tournaments.services import sweep
from tournaments.services.ladders import challenges
from tournaments.services.people import entries, leagues
from tournaments.services.results import scores
from tournaments.services.seasons import rounds, transitions
from tournaments.services.seasons.settings import create


def ladder_with_a_result(organizer, challenger, name="Club", **settings):
    """An open ladder of these two, who have finished one game on it."""
    ladder = create(leagues.create(organizer, name), name, by=organizer, **settings)
    emails = [organizer.email, challenger.email]
    top, _ = entries.enter(ladder, emails, by=organizer, accepted=True)
    transitions.start(ladder, by=organizer)
    play_out(challenges.challenge(ladder, challenger, top.pk).game_id)
    sweep.run()
    return ladder


def two_seasons(league, organizer, names):
    """In person: a Swiss with a draft of its first round, and a knockout in its second."""
    swiss = create(league, "Swiss", by=organizer, format="swiss", in_person=True)
    cup = create(league, "Cup", by=organizer, format="knockout", in_person=True, advance=2)
    for tournament in (swiss, cup):
        entries.enter(tournament, names=names, by=organizer)
    rounds.draft(swiss, by=organizer)
    transitions.start(cup, by=organizer)
    for table in cup.tables.all():
        marks = {entry.pk: Mark(15 - seat, 12) for seat, entry in enumerate(table.entries)}
        scores.enter(table, marks, by=organizer)
    rounds.publish(cup, by=organizer)
    sweep.run()
    return swiss, cup


def heats_in_person(league, organizer, names):
    """Heats in the second of their three phases."""
    phases = [{"games": 1, "advance": 4}, {"games": 1, "advance": 2}, {"games": 1}]
    settings = {"format": "heats", "in_person": True, "table_size": 2, "phases": phases}
    heats = create(league, "Open", by=organizer, **settings)
    entries.enter(heats, names=names, by=organizer)
    transitions.start(heats, by=organizer)
    for table in heats.tables.all():
        marks = {e.pk: Mark(20 - e.seed, 12) for e in table.entries}
        scores.enter(table, marks, by=organizer)
    rounds.publish(heats, by=organizer)
    sweep.run()
    return heats
