"""The rules of each action, as refusals that say what would work instead."""

from games.rules.choices import legal_actions, purchases, reservations, takes
from games.rules.components import Card
from games.rules.errors import IllegalMove
from games.rules.examples import suggestion
from games.rules.limits import LEVELS, PILE_FOR_TWO, RESERVE_LIMIT
from games.rules.moves import Action, Buy, Pass, Reserve, ReserveDeck, Take
from games.rules.prices import can_afford, shortfall
from games.rules.tabletop import Tabletop, face_up, hand_on_turn, on_offer
from games.rules.tokens import GEMS, GOLD, Tokens, describe_tokens, in_words, lacking

# The rule that is broken, and a sentence on what is wrong.
Fault = tuple[str, str]


def check_action(table: Tabletop, action: Action) -> None:
    if fault := _fault(table, action):
        rule, problem = fault
        raise IllegalMove(rule, f"{problem} {suggestion(table, _similar(table, action))}")


def _fault(table: Tabletop, action: Action) -> Fault | None:
    match action:
        case Take(tokens):
            return None if action in takes(table.bank) else _take_fault(table.bank, tokens)
        case Reserve(card):
            return _hand_fault(table) or _market_fault(table, card)
        case ReserveDeck(level):
            return _hand_fault(table) or _deck_fault(table, level)
        case Buy(card):
            return _buy_fault(table, card)
        case Pass():
            return _pass_fault(table)


def _take_fault(bank: Tokens, tokens: Tokens) -> Fault:
    colours = [colour for colour in GEMS if tokens[colour]]
    if tokens[GOLD]:
        return "take_gold", "Gold cannot be taken: it comes only with reserving a card."
    if gone := [colour.word for colour in colours if not bank[colour]]:
        return "take_empty_pile", f"The bank has no {in_words(gone, 'or')} left."
    if len(colours) == 1 and sum(tokens) == 2:
        return "take_two_needs_four", (
            f"Two of a colour may be taken only while the bank has {PILE_FOR_TWO} or more, "
            f"and it has {bank[colours[0]]} {colours[0].word}."
        )
    if sum(tokens) == len(colours) < 3:
        return "take_too_few", (
            "Take three different colours, or one of each if the bank has fewer than three."
        )
    return "take_three_or_two", "Take three tokens of different colours, or two of one colour."


def _hand_fault(table: Tabletop) -> Fault | None:
    if len(hand_on_turn(table).reserved) >= RESERVE_LIMIT:
        return "reserve_limit", f"You already hold {RESERVE_LIMIT} reserved cards, the limit."
    return None


def _market_fault(table: Tabletop, card: Card) -> Fault | None:
    if card not in face_up(table):
        return "card_not_face_up", f"Card {card.id} is not face up, so it cannot be reserved."
    return None


def _deck_fault(table: Tabletop, level: int) -> Fault | None:
    if level not in LEVELS or not table.deck_sizes[level - 1]:
        return "deck_empty", f"Deck {level} has no cards to reserve."
    return None


def _buy_fault(table: Tabletop, card: Card) -> Fault | None:
    hand = hand_on_turn(table)
    if card not in on_offer(table):
        return "card_not_on_offer", f"Card {card.id} is neither face up nor reserved by you."
    if not can_afford(hand, card):
        return "cannot_afford", (
            f"You cannot afford card {card.id}: you are short of "
            f"{describe_tokens(shortfall(hand, card))}, and have {hand.tokens[GOLD] or 'no'} gold."
        )
    return None


def _pass_fault(table: Tabletop) -> Fault | None:
    if Pass() not in legal_actions(table):
        return "pass_with_action", "You may pass only when there is nothing else you can do."
    return None


def _similar(table: Tabletop, action: Action) -> list[Action]:
    """Legal actions of the kind that the player wanted, the closest first."""
    match action:
        case Take(wanted):
            return [*sorted(takes(table.bank), key=lambda take: sum(lacking(take.tokens, wanted)))]
        case Reserve() | ReserveDeck():
            return list(reservations(table))
        case Buy() | Pass():
            return list(purchases(table))
