"""The turns of a life, from the games' public logs."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.models import Game
from tests.simulation.club.ledger import Rules


@dataclass(eq=False)
class Turn:
    game: int
    number: int
    person: Any
    others: list  # Who were still in the game.
    rules: Rules
    rules_since: datetime
    in_league: bool
    start: datetime
    end: datetime
    earlier: list  # That player's turns in this game.
    is_timeout: bool
    says_unreachable: bool

    def __str__(self):
        return f"{self.person.name}'s turn {self.number} of game {self.game}"


def turns(club):
    started = Game.objects.filter(origin=None).exclude(started_at=None).order_by("pk")
    return [turn for game in started for turn in _turns_of(club, game)]


def _turns_of(club, game):
    seated = {seat.index: club.owner_of(seat.player.email) for seat in game.seats.all()}
    in_league = game.pk not in club.ledger.friendly
    rules = club.season.rules if in_league else club.ledger.friendly[game.pk]
    rules_since = club.season.announced_at if in_league else game.created_at
    found, start, timed_out = [], game.started_at, {}
    for entry in game.log.all():
        person, is_move = seated.get(entry.seat), entry.effects is not None
        # Autoplay's third move is followed by the player's leaving, after the others' plans.
        is_sequel = not is_move and timed_out.get(entry.seat) == entry.at
        if person and (is_move or (entry.via == "timeout" and not is_sequel)):
            turn = Turn(
                game.pk,
                entry.turn,
                person,
                [other for other in seated.values() if other is not person],
                rules,
                rules_since,
                in_league,
                start,
                entry.at,
                earlier=[each for each in found if each.person is person],
                is_timeout=entry.via == "timeout",
                says_unreachable=entry.unreachable,
            )
            found.append(turn)
        what = f"turn ends by {entry.via}" if is_move or not is_sequel else "is out"
        club.note(what, f"{entry.turn}. {entry.move}", person=person, game=game.pk, at=entry.at)
        if not is_move:
            seated.pop(entry.seat, None)
        if entry.via == "timeout":
            timed_out[entry.seat] = entry.at
        start = entry.at
    return found
