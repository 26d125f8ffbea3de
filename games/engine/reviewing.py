"""Review a finished game: winning chances, luck and a verdict for each turn."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from statistics import fmean

from games import rules
from games.analysis import Findings, Verdict
from games.engine import proof
from games.engine.search import Chances, Search
from games.rules import Move, Position, View
from games.rules.tabletop import seat_on_turn

VISITS, MOST_A_TURN = 80_000, 1_500  # The search budget for a whole game, and the cap for one turn.
DIGITS = 4


def review(
    opening: Position, entries: Sequence[rules.Entry], first: int = 0, visits: int = VISITS
) -> Findings:
    """Review a game. Turns before step `first` get chances, but no verdict and no luck."""
    positions = list(accumulate(entries, rules.apply, initial=opening))
    each = min(visits // len(positions), MOST_A_TURN)
    chances, luck, verdicts = [], [], []
    for step, entry in enumerate(entries):
        position, after = positions[step : step + 2]
        seen, search = _searched(position, step, each)
        verdict = _verdict(seen, search, entry, step, each) if step >= first else None
        verdicts += [verdict] if verdict and not seen.hands[verdict.seat].standin else []
        is_all_seen = seen.hands == position.hands
        chances.append(search.chances(search.best) if is_all_seen else outlook(position, each // 2))
        is_judged = step >= first and isinstance(entry, Move)
        luck.append(_luck(position, after) if is_judged else (0,) * len(position.hands))
    chances.append(outlook(positions[-1], each))
    return Findings(list(map(_rounded, chances)), list(map(_rounded, luck)), verdicts)


def outlook(position: Position, visits: int) -> Chances:
    """Return each seat's winning chances, with all reserved cards known and the decks unknown."""
    if outcome := position.outcome:
        seats = range(len(position.hands))
        return tuple((seat in outcome.winners) / len(outcome.winners) for seat in seats)
    search = Search(replace(rules.view(position, None), hands=position.hands), 0, visits)
    search.grow(visits)
    return search.chances(search.best)


def _searched(position: Position, seed: int, visits: int) -> tuple[View, Search]:
    seen = rules.view(position, position.to_move)
    search = Search(seen, seed, 2 * visits)
    search.grow(visits)
    return seen, search


def _verdict(
    seen: View, search: Search, entry: rules.Entry, step: int, visits: int
) -> Verdict | None:
    seat, wins = seat_on_turn(seen), proof.winning_now(seen)
    if wins and entry in (rules.Leave(seat), rules.StandIn(seat)):
        return Verdict(step, seat, rules.write_move(wins[0]), 1.0, 0.0, missed_win=True)
    if not isinstance(entry, Move) or len(rules.legal_moves(seen)) == 1:
        return None
    played = rules.judge(seen, entry)
    if played in wins:
        return Verdict(step, seat, None, 1.0, 1.0, missed_win=False)
    standing = round(search.standing(played), DIGITS)
    # The search spends few visits on a move that looks bad, so give the played move more.
    search.grow(max(visits // 3 - search.visits(played), 0), played)
    better = wins[0] if wins else search.best
    own = round(search.chances(played)[seat], DIGITS)
    best = 1.0 if wins else round(search.chances(better)[seat], DIGITS)
    if best <= own and not wins:
        return Verdict(step, seat, None, own, own, missed_win=False, standing=standing)
    now, ideal = search.chances(played), search.chances(better)
    gift, helped = max((now[s] - ideal[s], s) for s in range(len(now)) if s != seat)
    named = rules.write_move(better)
    return Verdict(step, seat, named, best, own, bool(wins), helped, round(gift, DIGITS), standing)


def _luck(before: Position, after: Position) -> Chances:
    """Return each seat's chances with the drawn card, minus the mean over that deck's cards."""
    drawn = next(
        (old for old, new in zip(before.decks, after.decks, strict=True) if old != new), ()
    )
    if not drawn or after.outcome:
        return (0,) * len(before.hands)
    outlooks = [outlook(_swapped(after, drawn[0], card), 0) for card in drawn]
    return tuple(by_card[0] - fmean(by_card) for by_card in zip(*outlooks, strict=True))


def _swapped(position: Position, drawn: rules.Card, other: rules.Card) -> Position:
    """Return the position as if `other` had been drawn.

    The decks are not changed, since a view shows only their sizes.
    """
    market = tuple(tuple(other if c == drawn else c for c in row) for row in position.market)
    hands = tuple(
        hand._replace(
            reserved=tuple(r._replace(card=other) if r.card == drawn else r for r in hand.reserved)
        )
        for hand in position.hands
    )
    return position._replace(market=market, hands=hands)


def _rounded(chances: Chances) -> list[float]:
    return [round(chance, DIGITS) for chance in chances]
