"""An email shows the game as it stands, and a move that is read from it is played."""

from functools import cache

from games import rules
from games.models import Game, LogEntry
from tests.simulation.club.checks.complaining import Complaint, check
from tests.simulation.club.times import NEVER
from tests.support.email_board import read_board


@check
def an_email_shows_the_current_board(club, turns):
    history_of = cache(lambda game: _history(club, game))
    for letter in club.ledger.letters:
        for game in filter(letter.board, letter.games):
            seats, positions = history_of(game)
            position = next(each for at, each in reversed(positions) if at < letter.at)
            club.ledger.counts["emailed boards compared"] += 1
            shown = _facts(read_board(letter.board(game)), letter.round(game) or position.round)
            real = _facts(rules.view(position, seats[letter.person]), position.round)
            if name := next((name for name in real if shown[name] != real[name]), None):
                said = f"{letter.subject!r} gave the {name} as {shown[name]}, not {real[name]}"
                yield Complaint(said, letter.at, None, letter.person, game)


def _history(club, pk):
    """Return each person's seat, and each position with the time at which it arose."""
    game = Game.objects.get(pk=pk)
    seats = {club.owner_of(seat.player.email): seat.index for seat in game.lineup if seat.player}
    positions = [(game.started_at, rules.Position.opening(game.deal(), len(game.lineup)))]
    for entry in game.log.all():
        positions.append((entry.at, rules.apply(positions[-1][1], rules.read_entry(entry.move))))
    return seats, positions


def _facts(view, round_):
    own, *others = (
        (hand.points, hand.tokens, hand.bonuses, [held.card for held in hand.reserved], hand.left)
        for hand in (view.hands[view.you], *view.hands[: view.you], *view.hands[view.you + 1 :])
    )
    return {
        "round": round_,
        "bank": view.bank,
        "cards": [card for row in view.market for card in row if card],
        "decks": view.deck_sizes,
        "nobles": view.nobles,
        "reader's hand": own,
        "other hands": others,
    }


@check
def a_move_read_from_a_current_email_is_accepted(club, turns):
    for reply in club.ledger.replies:
        if not reply.is_from_board or reply.read_at == NEVER:
            continue
        # The log has an entry if the move was played, or if the email was out of date by then.
        since_the_email = reply.letter.at, reply.read_at
        if LogEntry.objects.filter(game=reply.game, at__range=since_the_email).exists():
            continue
        if reply.plays or _was_not_asked_to_confirm(club, reply):
            said = f'"{reply.text}" was read from a current email, and the site refused it'
            yield Complaint(said, reply.read_at, reply.letter.at, reply.person, reply.game)


def _was_not_asked_to_confirm(club, reply):
    """An answer that leaves only after the game has gone on has nothing left to ask."""
    letters = club.ledger.letters
    answer = next((e for e in letters if e.headers.get("In-Reply-To") == reply.message_id), None)
    if answer is None or answer.asks_to_confirm:
        return False
    return not LogEntry.objects.filter(
        game=reply.game, at__range=(reply.read_at, answer.at)
    ).exists()
