"""Laying out a knockout bracket as coordinates for its SVG template."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournaments import wording
from tournaments.scoring import Match

WIDTH, GAP, LINE, PADDING, MARGIN, HEAD = 158, 28, 22, 6, 12, 24


class Name(NamedTuple):
    y: int
    text: str
    score: str
    goes_on: bool


class Box(NamedTuple):
    x: int
    y: int
    height: int
    names: list[Name]


class Bracket:
    """A bracket with a column for each round, and a line from each table to a player's next."""

    box_width = WIDTH

    def __init__(
        self,
        rounds: Sequence[Sequence[Match]],
        names: Mapping[int, str],
        titles: Sequence[str],
        best: set[int],
    ) -> None:
        rounds = _untangled(rounds)
        self.width = len(rounds) * (WIDTH + GAP) - GAP + 2
        self.height = HEAD + max(sum(_height(match) + MARGIN for match in each) for each in rounds)
        self.titles = [(1 + at * (WIDTH + GAP), title) for at, title in enumerate(titles)]
        self.boxes: list[Box] = []
        self.paths: list[str] = []
        exits: dict[int, int] = {}
        for column, matches in enumerate(rounds):
            x, y = 1 + column * (WIDTH + GAP), HEAD
            later = {p for match in next(iter(rounds[column + 1 :]), ()) for p in match.players}
            if column == len(rounds) - 1 and len(matches) == 1 and matches[0].finishes is not None:
                later = best  # A play-off or a lot may have settled the final.
            spare = (self.height - HEAD - sum(map(_height, matches))) // len(matches)
            for match in matches:
                box = _box(match, x, y + spare // 2, names, later)
                y += box.height + spare
                self.boxes.append(box)
                for player, name in zip(match.players, box.names, strict=True):
                    if player in exits:
                        self.paths.append(_curve(x - GAP, exits[player], x, name.y))
                    exits[player] = name.y


def _curve(x: int, y: int, to_x: int, to_y: int) -> str:
    return f"M{x} {y}C{to_x} {y} {x} {to_y} {to_x} {to_y}"


def _height(match: Match) -> int:
    return len(match.players) * LINE + 2 * PADDING


def _box(match: Match, x: int, y: int, names: Mapping[int, str], later: set[int]) -> Box:
    finishes = {finish.player: finish for finish in match.finishes or ()}
    lines = []
    for seat, player in enumerate(match.players):
        finish = finishes.get(player)
        score = "" if finish is None else "—" if finish.forfeit else str(finish.prestige or "")
        if match.score and not (finish and finish.forfeit):
            score = wording.games_won(match.score[player])
        score = _("bye") if len(match.players) == 1 else score
        goes_on = (
            player in later if later else finish is not None and finish.place <= match.advancing
        )
        middle = y + PADDING + seat * LINE + LINE // 2
        lines.append(Name(middle, Truncator(names[player]).chars(16), score, goes_on))
    return Box(x, y, _height(match), lines)


def _untangled(rounds: Sequence[Sequence[Match]]) -> list[list[Match]]:
    """Order each round's tables like the tables that they lead to, so that lines do not cross."""
    ordered = [list(rounds[-1])]
    for matches in reversed(rounds[:-1]):
        row = {p: at for at, p in enumerate(p for match in ordered[0] for p in match.players)}
        ordered.insert(
            0, sorted(matches, key=lambda m: min(row.get(p, len(row)) for p in m.players))
        )
    return ordered
