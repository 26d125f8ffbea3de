"""Translated labels and sentences for results, pairings and ladder rules."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.presenting import words
from tournaments.formats.values import Advancement, Waits
from tournaments.ladder import Obstacle, Situation
from tournaments.models import Entry, Member, OpenTable, Report, Result
from tournaments.pairing import Kind
from tournaments.scoring import Finish, Finishes

OBSTACLES = {
    Obstacle.NOT_ON_LADDER: gettext_lazy("Both players must be on the ladder."),
    Obstacle.OWN_ENTRY: gettext_lazy("You cannot challenge yourself."),
    Obstacle.NOT_ABOVE: gettext_lazy("You can only challenge players above you."),
    Obstacle.CHALLENGER_AWAY: gettext_lazy("You cannot challenge while you are paused."),
    Obstacle.DEFENDER_AWAY: gettext_lazy("They are paused."),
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
MISSEATED = gettext_lazy(
    "By this result someone else should have gone on, and a later round has been played since. "
    "An organizer can have that round played again with the right player, or let it stand."
)
ADVANCEMENTS = {
    Advancement.UP: gettext_lazy("goes up"),
    Advancement.DOWN: gettext_lazy("goes down"),
    Advancement.THROUGH: gettext_lazy("goes on"),
}


class Placed(Protocol):
    """One player's part in a result, a report or an imported game."""

    @property
    def member(self) -> Member: ...
    @property
    def place(self) -> int: ...
    @property
    def prestige(self) -> int | None: ...


def why_not(obstacle: Obstacle, situation: Situation, challenger: int, defender: int) -> str:
    """Return the sentence that explains why a challenge is not allowed."""
    if obstacle is Obstacle.OUT_OF_REACH:
        rung = situation.highest_in_reach(challenger)
        return _("Too far above you: you reach rung %(rung)s.") % {"rung": rung}
    if obstacle is Obstacle.REMATCH_TOO_SOON:
        when = words.when(situation.rematch_at(challenger, defender))
        return _("You can have a rematch from %(when)s.") % {"when": when}
    if obstacle is Obstacle.CHALLENGER_AWAY and challenger in situation.resting:
        return _("You cannot challenge while you are away on holiday.")
    if obstacle is Obstacle.DEFENDER_AWAY and defender in situation.resting:
        return _("They are away on holiday.")
    return str(OBSTACLES[obstacle])


def waits(entry: Entry) -> str:
    """Return why the entry's player has no game, or "" if there is no special reason."""
    sentences: dict[str, str] = {
        Waits.TOO_FEW: _(
            "You are waiting for a table: it takes %(size)s players, and too few are free. "
            "You get a mail when your game starts."
        ),
        Waits.NO_COMPANY: _(
            "You are waiting for a table: those who are free have just played you, share your "
            "household, or are too many rungs away. You get a mail when your game starts."
        ),
        Waits.ALONE: _(
            "You have no opponent yet, since nobody else in your division or group is playing. "
            "You get an email when a game starts."
        ),
        Waits.TOO_LATE: _(
            "You are entered, but all the tables were set before you came, so you have no games. "
            "The organizers know, and can add a table for you."
        ),
    }
    if entry.waits == Waits.TOO_LATE and entry.chairs.exists():  # They came back, or were moved.
        return _(
            "All the tables were set without you, so you get no more games. "
            "The organizers know, and can add a table for you."
        )
    return sentences[entry.waits] % {"size": entry.tournament.table_size} if entry.waits else ""


def who_beat_whom(game: Finishes, names: Mapping[int, str]) -> str:
    best = [names[finish.player] for finish in game if finish.place == 1]
    rest = [names[f.player] for f in sorted(game, key=lambda f: f.place) if f.place > 1]
    if not rest:
        return _("%s drew") % words.listed(best) if best else _("The game counts for nothing")
    return _("%(best)s beat %(rest)s") % {"best": words.listed(best), "rest": words.listed(rest)}


def result(found: Result) -> str:
    scores = list(found.scores.order_by("place", "chair__index").select_related("chair__member"))
    if not scores:
        return _("The table counts for nothing.")
    forfeit = _("forfeit")
    scored = (score for score in scores if score.prestige is not None)
    marks = ", ".join(f"{s.chair.member} {forfeit if s.forfeit else s.prestige}" for s in scored)
    names = {score.chair.entry_id: str(score.chair.member) for score in scores}
    game = [Finish(score.chair.entry_id, score.place) for score in scores]
    return f"{who_beat_whom(game, names)} ({marks})." if marks else f"{who_beat_whom(game, names)}."


def game(lines: Iterable[Placed]) -> str:
    """Describe a game with its winner first, for example "Ada beat Ben, 15-11"."""
    lines = list(lines)
    finishes = [Finish(at, line.place) for at, line in enumerate(lines)]
    said = who_beat_whom(finishes, {at: str(line.member) for at, line in enumerate(lines)})
    if any(line.prestige is None or getattr(line, "forfeit", False) for line in lines):
        return said
    return f"{said}, " + "\N{EN DASH}".join(str(line.prestige) for line in lines)


def reported_game(report: Report) -> str:
    """Describe a report like `game`, adding the cards and, above two players, the places."""
    lines = list(report.lines.all())
    said = game(lines)
    if any(line.cards is not None for line in lines):
        cards = "\N{EN DASH}".join("?" if line.cards is None else str(line.cards) for line in lines)
        said = _("%(game)s, cards %(cards)s") % {"game": said, "cards": cards}
    if len(lines) > 2:
        said += " (" + ", ".join(f"{line.place}. {line.member}" for line in lines) + ")"
    return said


def open_table(table: OpenTable) -> str:
    said = ngettext(
        "%(host)s looks for %(free)s more player, at %(time)s a turn",
        "%(host)s looks for %(free)s more players, at %(time)s a turn",
        table.free_seats,
    )
    time = words.duration(table.turn_seconds)
    return said % {"host": table.host, "free": table.free_seats, "time": time}
