"""The obstacles to a challenge, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.presenting import words
from tournaments.ladder import Obstacle, Situation

OBSTACLES = {
    Obstacle.NOT_ON_LADDER: gettext_lazy("Both players must be on the ladder."),
    Obstacle.OWN_ENTRY: gettext_lazy("You cannot challenge yourself."),
    Obstacle.NOT_ABOVE: gettext_lazy("You can only challenge players above you."),
    Obstacle.ALREADY_PLAYING: gettext_lazy("You two are already playing."),
    Obstacle.TOO_MANY_CHALLENGES: gettext_lazy("Finish one of your open challenges first."),
    Obstacle.DEFENDER_BUSY: gettext_lazy("They cannot take another challenge yet."),
}


def why_not(obstacle: Obstacle, situation: Situation, challenger: int, defender: int) -> str:
    if obstacle is Obstacle.OUT_OF_REACH:
        rung = situation.highest_in_reach(challenger)
        return _("Too far above you: you reach rung %(rung)s.") % {"rung": rung}
    if obstacle is Obstacle.REMATCH_TOO_SOON:
        when = words.when(situation.rematch_at(challenger, defender))
        return _("You can have a rematch from %(when)s.") % {"when": when}
    return str(OBSTACLES[obstacle])
