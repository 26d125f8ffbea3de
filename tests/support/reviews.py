"""Games between bots, and reviews that take a moment where the site's take seconds."""

import random
from itertools import accumulate
from unittest import mock

from games import bots, rules, selectors
from games.analysis import Findings, Verdict
from games.models import Review
from games.reviews import automatic
from games.reviews import services as reviews
from tests.support.games import fresh
from tests.support.tables import gems, table, tokens

FEW = 20  # Visits.
PLAYERS = {
    "random": lambda view, rng: rng.choice(rules.legal_moves(view)),
    "easy": lambda view, rng: bots.easy(view),
    "strong": lambda view, rng: bots.strong(view, rng.getrandbits(32), nodes=1500),
    "master": lambda view, rng: bots.master(view, rng.getrandbits(32), FEW),
}


def game_of(kinds, seed):
    """The opening, and the moves that these kinds of player make from it."""
    rng = random.Random(seed)
    opening = position = rules.Position.opening(rules.Deal.shuffled(len(kinds), rng), len(kinds))
    moves = []
    while (seat := position.to_move) is not None:
        moves.append(PLAYERS[kinds[seat]](rules.view(position, seat), rng))
        position = rules.play(position, moves[-1])
    return opening, moves


def played_out(kinds, seed):
    opening, moves = game_of(kinds, seed)
    return list(accumulate(moves, rules.play, initial=opening))


def one_card_from_winning(players=2, **changes):
    """Seat 1 can buy 304, and nothing else that is worth enough."""
    hand = rules.Hand(points=10, tokens=tokens(white=1), bonuses=gems(white=2, black=7))
    return table(rules.Hand(), hand, players=players, **changes)


def make_quickly():
    """Runs the worker, with the real engine in this process on a small budget."""

    def here(cache, job, *args):
        return job(*args)

    small = mock.patch("games.engine.reviewing.MOST_A_TURN", FEW)
    with mock.patch("games.bots.child_process.run_in_subprocess", here), small:
        reviews.make_waiting()


def make_automatic(visits=FEW, cpu_seconds=10):
    """Like `make_quickly`, for the games of leagues. Each review reports this CPU time."""

    def here(cache, job, *args):
        return job(*args), cpu_seconds

    small = mock.patch("games.engine.reviewing.MOST_A_TURN", visits)
    with mock.patch("games.bots.child_process.run_in_background", here), small:
        automatic.queue.drain()


def reviewed(game):
    reviews.ask(fresh(game).seat_at(0))
    make_quickly()
    return Review.objects.get(game=game, status="ready")


def store_review(game, losses):
    """Stores a review without the engine. `losses` has what the move at each step lost."""
    game = fresh(game)
    positions = [position for _entry, position in selectors.history(game)]
    seats, moves = range(len(game.lineup)), list(game.log.values_list("move", flat=True))

    def chances(step):
        shares = [0 if s in positions[step].departed else 4 + (step + s) % 2 for s in seats]
        return [share / sum(shares) for share in shares]

    def verdict(step, loss):
        legal = map(rules.write_move, rules.legal_moves(positions[step]))
        better = next(move for move in legal if move != moves[step])
        return Verdict(step, positions[step].to_move, better, 0.6, 0.6 - loss, missed_win=False)

    findings = Findings(
        [chances(step) for step in range(len(positions))],
        [[0 for _ in seats] for _ in moves],
        [verdict(step, loss) for step, loss in sorted(losses.items())],
    )
    accuracy = [90 - 10 * seat for seat in seats]
    Review.objects.create(
        game=game, status="ready", stored_findings=findings.to_json(), accuracy=accuracy
    )
    return game
