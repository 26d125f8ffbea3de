"""Playing a move, and passing the turn on."""

from games.rules.components import Card
from games.rules.effects import effects
from games.rules.hand import Hand
from games.rules.limits import ROUND_LIMIT
from games.rules.moves import Action, Buy, Move, Pass, Reserve, ReserveDeck
from games.rules.outcome import Termination
from games.rules.position import Position
from games.rules.referee import judge
from games.rules.tabletop import seat_on_turn
from games.rules.tokens import minus, plus


def play(position: Position, move: Move) -> Position:
    """The position after a move. Raises IllegalMove or IncompleteMove as `judge` does."""
    move = judge(position, move)
    seat = seat_on_turn(position)
    gained, paid, returned, noble = effects(position, move)
    from_bank = minus(gained, plus(paid, returned))
    position, hand = _move_card(position, position.hands[seat], move.action)
    hand = hand._replace(tokens=plus(hand.tokens, from_bank))
    position = position._replace(
        bank=minus(position.bank, from_bank),
        hands=position.hands_with(seat, hand.with_noble(noble) if noble else hand),
        nobles=tuple([waiting for waiting in position.nobles if waiting != noble]),
        passed=(*position.passed, seat) if isinstance(move.action, Pass) else (),
    )
    return end_turn(position)


def _move_card(position: Position, hand: Hand, action: Action) -> tuple[Position, Hand]:
    match action:
        case Buy(card):
            return _refill(position, card), hand.with_card(card)
        case Reserve(card):
            return _refill(position, card), hand.with_reserved(card, secret=False)
        case ReserveDeck(level):
            top = position.decks[level - 1][0]
            return _draw(position, level), hand.with_reserved(top, secret=True)
        case _:
            return position, hand


def _refill(position: Position, taken: Card) -> Position:
    """If the card lay face up, the top of its deck takes its slot."""
    row, deck = position.market[taken.level - 1], position.decks[taken.level - 1]
    if taken not in row:
        return position
    top = deck[0] if deck else None
    market = list(position.market)
    market[taken.level - 1] = tuple([top if card == taken else card for card in row])
    return _draw(position, taken.level)._replace(market=tuple(market))


def _draw(position: Position, level: int) -> Position:
    decks = list(position.decks)
    decks[level - 1] = decks[level - 1][1:]
    return position._replace(decks=tuple(decks))


def end_turn(position: Position) -> Position:
    """Advance to the next seat or the next round, or end the game."""
    seat, playing, turn = seat_on_turn(position), position.playing, position.turn + 1
    still_to_move = [other for other in playing if other > seat]
    if termination := sudden_end(position) or (None if still_to_move else _round_end(position)):
        return position._replace(turn=turn).ended(termination)
    if still_to_move:
        return position._replace(turn=turn, to_move=still_to_move[0])
    return position._replace(
        turn=turn, round=position.round + 1, to_move=playing[0], round_scores=position.scores
    )


def sudden_end(position: Position) -> Termination | None:
    """Return why the game ends at once, without finishing the round, or None if it does not."""
    if len(position.hands) - len(position.departed) == 1:
        return Termination.LAST_PLAYER
    if position.passed and set(position.passed).issuperset(position.playing):
        return Termination.ALL_PASSED
    return None


def _round_end(position: Position) -> Termination | None:
    if position.prestige_reached:
        return Termination.PRESTIGE
    if position.round == ROUND_LIMIT:
        return Termination.ROUND_LIMIT
    return None
