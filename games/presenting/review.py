"""A review as its pages show it: percentages, sentences, and boards with the better move marked."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import rules, selectors
from games.analysis import Verdict, is_open
from games.analysis.findings import SLIGHT
from games.models import Game, Review, Seat
from games.presenting import move_descriptions
from games.presenting.board_layout import Scene
from games.presenting.charts import Chart, Series
from games.presenting.move_descriptions import Line
from games.presenting.review_reasons import reason
from games.selectors import Sight


class Mark(NamedTuple):
    """The card, deck or tokens that a move takes, to highlight on the board."""

    card: rules.Card | None = None
    deck: int | None = None
    colours: tuple[rules.Colour, ...] = ()

    @staticmethod
    def of(move: rules.Move) -> "Mark":
        match move.action:
            case rules.Buy(card) | rules.Reserve(card):
                return Mark(card=card)
            case rules.ReserveDeck(level):
                return Mark(deck=level)
            case rules.Take(tokens):
                return Mark(colours=tuple(rules.colours_of(tokens)))
            case rules.Pass():
                return Mark()


class Slip(NamedTuple):
    """A mistake that the review found, with the better move and the reason."""

    step: int
    turn: int
    seat: Seat
    verdict: Verdict
    entry: str  # As the log has it.
    played: Line
    better: str
    best: int  # The chance of winning in percent after the better move. `left`: after their own.
    left: int
    helped: Seat | None  # An opponent who gained more from the mistake than the player lost.
    gift: int  # That opponent's gain, in percentage points.
    reason: Line
    advice: str
    mark: Mark
    seen: Sight  # As that player saw the table.
    scene: Scene

    @property
    def bank(self) -> list[tuple[rules.Colour, int, int]]:
        """Each pile, with how many of it the better move takes."""
        piles = zip(rules.COLOURS, self.seen.view.bank, strict=True)
        return [(colour, count, self.mark.colours.count(colour)) for colour, count in piles]


class Turn(NamedTuple):
    step: int
    turn: int
    line: Line
    change: int  # This and `luck` are in percentage points of the mover's chance of winning.
    luck: int


class Player(NamedTuple):
    seat: Seat
    accuracy: float | None
    lost: int
    luck: int


def percent(chance: float) -> int:
    return round(100 * chance)


class Report:
    def __init__(self, game: Game, review: Review) -> None:
        self._game, self._accuracy, self._findings = game, review.accuracy, review.findings
        history = selectors.history(game)
        self._entries = [entry for entry, _position in history if entry]
        self._positions = [position for _entry, position in history]

    @property
    def players(self) -> list[Player]:
        def lost(seat: Seat) -> float:
            return sum(each.loss for each in self._findings.verdicts if each.seat == seat.index)

        return [
            Player(seat, accuracy, percent(lost(seat)), percent(self._findings.luck_of(seat.index)))
            for seat, accuracy in zip(self._game.lineup, self._accuracy, strict=True)
        ]

    @cached_property
    def chart(self) -> Chart:
        by_seat = zip(*self._findings.chances, strict=True)
        series = [
            Series(seat.name, [100 * chance for chance in chances])
            for seat, chances in zip(self._game.lineup, by_seat, strict=True)
        ]
        marks = [verdict.step for verdict in self._findings.turning_points]
        return Chart(
            _("Chances of winning, in percent"), _("Turns played"), series, top=100, marks=marks
        )

    @cached_property
    def turning_points(self) -> list[Slip]:
        return list(filter(None, map(self._slip, self._findings.turning_points)))

    @cached_property
    def turns(self) -> list[Turn]:
        def turn(step: int) -> Turn:
            entry, verdict = self._entries[step], self._findings.verdict_at(step)
            luck = 0 if entry.seat is None else self._findings.luck[step][entry.seat]
            change = -percent(verdict.loss) if verdict else 0
            return Turn(step, entry.turn, self._line(step), change, percent(luck))

        return list(map(turn, range(self._game.inherited, len(self._entries))))

    def by_turn(self, by_step: list[list[float]]) -> list[list[float]]:
        """Drop the values of the steps that used no turn, such as leaving out of turn."""
        steps = enumerate(pairwise(self._positions))
        return [by_step[step] for step, (before, after) in steps if after.turn > before.turn]

    def resumption(self, slip: Slip, you: Seat) -> int | None:
        """Return the step to play on from: before the viewer's own mistake, or after another's.

        Return None if the game was over for the viewer by then.
        """
        step = slip.step if slip.seat == you else slip.step + 1
        return step if is_open(self._positions[step], you.index) else None

    def chances_at(self, step: int) -> list[tuple[Seat, int]]:
        return list(zip(self._game.lineup, map(percent, self._findings.chances[step]), strict=True))

    def slip_at(self, step: int) -> Slip | None:
        verdict = self._findings.verdict_at(step)
        is_notable = verdict and (verdict.missed_win or verdict.loss >= SLIGHT)
        return self._slip(verdict) if verdict and is_notable else None

    def _line(self, step: int) -> Line:
        entry = self._entries[step]
        return move_descriptions.told(
            entry, "" if entry.seat is None else self._game.seat_at(entry.seat).name
        )

    def _helped(self, verdict: Verdict) -> Seat | None:
        is_telling = percent(verdict.gift) > percent(verdict.loss) + 1
        return self._game.seat_at(verdict.helped or 0) if is_telling else None

    def _slip(self, verdict: Verdict) -> Slip | None:
        if verdict.better is None:
            return None
        step, seat = verdict.step, self._game.seat_at(verdict.seat)
        better = rules.read_move(verdict.better)
        position, entry = self._positions[step], self._entries[step]
        why = reason(
            self._positions[step:], rules.read_entry(entry.move), better, wins=verdict.missed_win
        )
        rival = "" if why.rival is None else self._game.seat_at(why.rival).name
        seen = Sight(self._game, None, rules.view(position, seat.index))
        return Slip(
            step=step,
            turn=entry.turn,
            seat=seat,
            verdict=verdict,
            entry=entry.move,
            played=self._line(step),
            better=move_descriptions.advice(better, rules.effects(position, better)),
            best=percent(verdict.best),
            left=percent(verdict.played),
            helped=self._helped(verdict),
            gift=percent(verdict.gift),
            reason=Line(why.pattern, rival),
            advice=why.advice,
            mark=Mark.of(better),
            seen=seen,
            scene=Scene(seen),
        )
