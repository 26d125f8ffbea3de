"""The mail that says it is your turn, and the one that gives the result."""

from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from games import selectors
from games.mail.addressing import to_seat
from games.outbox.queue import renders
from games.presenting import story, words
from games.presenting.scene import Scene


@renders("turn")
def your_turn(seat: int, turn: int) -> EmailMessage | None:
    seen = selectors.sight_from(seat)
    if not (seen.your_turn and seen.game.turn == turn):
        return None
    recap = selectors.recap(seen.game, seen.you)
    facts = {"names": words.listed(seen.opponents), "turn": turn, "game": seen.game.pk}
    subject = _("Your turn against %(names)s: turn %(turn)s of game %(game)s") % facts
    context = {
        "scene": Scene(seen, recap.news),
        "news": story.tell(seen, recap.news),
        "talk": selectors.unheard(selectors.talk(seen.game, seen.you), seen.you, recap)[-10:],
    }
    return to_seat(seen, subject, "games/turn", context)


@renders("result")
def result(seat: int) -> EmailMessage | None:
    seen = selectors.sight_from(seat)
    if not (outcome := seen.view.outcome):
        return None
    verdict = story.verdict(seen, outcome)
    facts = {"verdict": verdict, "names": words.listed(seen.opponents), "game": seen.game.pk}
    subject = _("%(verdict)s: the result of game %(game)s against %(names)s") % facts
    context = {
        "verdict": verdict,
        "ending": story.ending(outcome),
        "scores": [
            (player, outcome.points[player.seat.index], outcome.cards[player.seat.index])
            for player in Scene(seen).ranking
        ],
        "news": story.tell(seen, selectors.recap(seen.game, None).news),
    }
    return to_seat(seen, subject, "games/result", context)
