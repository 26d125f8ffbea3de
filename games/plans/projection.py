"""The position that a plan would lead to if nobody else moved.

The board shows it while a player adds further steps.
"""

from dataclasses import replace
from typing import NamedTuple

from games import rules
from games.plans.deciding import HandedBack, decide
from games.plans.saving import take_for
from games.plans.values import Plan, SaveFor
from games.rules.tabletop import hand_on_turn
from games.rules.tokens import minus, plus
from splendor_site.core.i18n import gettext as _


class Outlook(NamedTuple):
    view: rules.View  # With the plan's seat on turn.
    obstacle: str  # Why the plan would stop early. Empty if it would not.


def project(plan: Plan, view: rules.View) -> Outlook:
    """Play the plan for as long as possible, and return the position where it ends."""
    view = replace(view, to_move=view.you)
    while plan:
        try:
            move, plan = decide(plan, view)
        except HandedBack as why:
            return Outlook(view, str(why))
        view = _after(view, move)
    return Outlook(view, "")


def saving_obstacle(card: rules.Card, view: rules.View) -> str:
    """Return why saving for this card would stop before buying it, or "" if it would not."""
    end, obstacle = project(Plan().then(SaveFor(card)), view)
    if not obstacle or rules.Buy(card) in rules.legal_actions(end):
        return ""
    if take_for(end, card) is None:
        return _("As things stand, saving cannot reach this card: the bank has too few gems.")
    return _("As things stand, saving cannot reach this card: you would go over ten tokens.")


def _after(view: rules.View, move: rules.Move) -> rules.View:
    gained, paid, returned, noble = rules.effects(view, move)
    from_bank = minus(gained, plus(paid, returned))
    hand, gone = _with_card(hand_on_turn(view), move.action)
    hand = hand._replace(tokens=plus(hand.tokens, from_bank))
    hands = list(view.hands)
    hands[view.you or 0] = hand.with_noble(noble) if noble else hand
    return replace(
        view,
        hands=tuple(hands),
        bank=minus(view.bank, from_bank),
        market=tuple(tuple(None if card == gone else card for card in row) for row in view.market),
        nobles=tuple(each for each in view.nobles if each != noble),
    )


def _with_card(hand: rules.Hand, action: rules.Action) -> tuple[rules.Hand, rules.Card | None]:
    match action:
        case rules.Buy(card):
            return hand.with_card(card), card
        case rules.Reserve(card):
            return hand.with_reserved(card, secret=False), card
        case rules.ReserveDeck(level):
            unseen = rules.Reserved(None, level, secret=True)
            return hand._replace(reserved=(*hand.reserved, unseen)), None
        case _:
            return hand, None
