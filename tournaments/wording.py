"""What the pure libraries find, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.presenting import words
from tournaments.ladder import Obstacle, Situation
from tournaments.models import Tournament
from tournaments.pairing import Kind

Format = Tournament.Format

OBSTACLES = {
    Obstacle.NOT_ON_LADDER: gettext_lazy("Both players must be on the ladder."),
    Obstacle.OWN_ENTRY: gettext_lazy("You cannot challenge yourself."),
    Obstacle.NOT_ABOVE: gettext_lazy("You can only challenge players above you."),
    Obstacle.CHALLENGER_AWAY: gettext_lazy("You cannot challenge while you are paused or away."),
    Obstacle.DEFENDER_AWAY: gettext_lazy("They are paused or away."),
    Obstacle.ALREADY_PLAYING: gettext_lazy("You two are already playing."),
    Obstacle.TOO_MANY_CHALLENGES: gettext_lazy("Finish one of your open challenges first."),
    Obstacle.DEFENDER_BUSY: gettext_lazy("They cannot take another challenge yet."),
}
COMPROMISES = {
    Kind.NOT_APART: gettext_lazy("One household at one table"),
    Kind.REPEAT: gettext_lazy("They have met before"),
    Kind.UNEVEN_BYES: gettext_lazy("Two more byes than someone else"),
    Kind.UNEVEN_TABLES: gettext_lazy("Two more tables of another size than someone else"),
    Kind.FAR_IN_STANDINGS: gettext_lazy("Far apart in the standings"),
    Kind.UNEVEN_FIRST_SEAT: gettext_lazy("Two more first seats than someone else"),
}
TIE_BREAKS = {
    "wins": gettext_lazy("Wins"),
    "prestige_index": gettext_lazy("Prestige index"),
    "opponents_strength": gettext_lazy("Opponents' strength"),
    "head_to_head": gettext_lazy("Head to head"),
}
DECIDERS = {
    **TIE_BREAKS,
    "play_off": gettext_lazy("Play-off"),
    "lot": gettext_lazy("Lot"),
    "knockout": gettext_lazy("Knockout"),
}


def why_not(obstacle: Obstacle, situation: Situation, challenger: int, defender: int) -> str:
    if obstacle is Obstacle.OUT_OF_REACH:
        rung = situation.highest_in_reach(challenger)
        return _("Too far above you: you reach rung %(rung)s.") % {"rung": rung}
    if obstacle is Obstacle.REMATCH_TOO_SOON:
        when = words.when(situation.rematch_at(challenger, defender))
        return _("You can have a rematch from %(when)s.") % {"when": when}
    return str(OBSTACLES[obstacle])


def format_rules(tournament: Tournament) -> str:
    if tournament.is_ladder and not tournament.ladder.self_pairing:
        return _("You challenge players above you, and climb by beating them.")
    sentences: dict[str, str] = {
        Format.LADDER: _(
            "Neighbours are seated at tables of %(size)s, and swap rungs by their places."
        ),
        Format.ROUND_ROBIN: _(
            "At tables of %(size)s, you meet as many different players as can be."
        ),
        Format.SWISS: _(
            "At tables of %(size)s, each round you meet players with a score like yours."
        ),
        Format.KNOCKOUT: _("At tables of %(size)s, only the best go on to the next round."),
        Format.DIVISIONS: _(
            "At tables of %(size)s, you play within your division. The best go up."
        ),
    }
    return sentences[tournament.format] % {"size": tournament.table_size}


def stage(tournament: Tournament) -> str:
    if tournament.closed_at:
        return _("Finished") if tournament.signed_off_at else _("Closed")
    return _("Under way") if tournament.started_at else _("Not started")
