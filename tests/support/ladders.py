"""A small league, for tests of the pages around it."""

from tests.support.games import play_out
from tournaments.services import challenges, entries, ladders, leagues, sweep


def ladder_with_a_result(organizer, challenger, name="Club", **settings):
    """An open ladder of these two, who have finished one game on it."""
    ladder = ladders.create(leagues.create(organizer, name), name, by=organizer, **settings)
    emails = [organizer.email, challenger.email]
    top, _ = entries.enter(ladder, emails, by=organizer, accepted=True)
    ladders.start(ladder, by=organizer)
    play_out(challenges.challenge(ladder, challenger, top.pk).game_id)
    sweep.run()
    return ladder
