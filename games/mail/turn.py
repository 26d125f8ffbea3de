"""The mail that says it is your turn, and the one that gives the result."""

from django.utils.translation import gettext as _

from games import rules, selectors
from games.accounts.models import User
from games.mail.addressing import to_seat
from games.outbox.letters import Mail
from games.outbox.queue import renders
from games.presenting import story, words
from games.presenting.scene import Scene
from games.selectors import Sight
from games.services import mail_settings

OTHER_GAMES = 5


@renders("turn")
def your_turn(seat: int, turn: int) -> Mail | None:
    seen = selectors.sight_from(seat)
    player = seen.you.player if seen.you else None
    if not (player and seen.your_turn and seen.game.turn == turn and _wants(player, seen)):
        return None
    facts = {"names": words.listed(seen.opponents), "turn": turn, "game": seen.game.pk}
    subject = _("Your turn against %(names)s: turn %(turn)s of game %(game)s") % facts
    others = selectors.turns_of(player).exclude(pk=seen.game.pk)[:OTHER_GAMES]
    context = board_context(seen)
    context["others"] = [selectors.sight(game, game.seat_of(player)) for game in others]
    return to_seat(seen, subject, "games/turn", context, turn=turn)


def board_context(seen: Sight) -> dict[str, object]:
    recap = selectors.recap(seen.game, seen.you)
    return {
        "scene": Scene(seen, recap.news),
        "news": story.tell(seen, recap.news),
        "talk": selectors.unheard(selectors.talk(seen.game, seen.you), seen.you, recap)[-10:],
        "suggestion": rules.suggestion(seen.view) if seen.your_turn else "",
    }


def _wants(player: User, seen: Sight) -> bool:
    if player.turn_mail == User.TurnMail.DIGEST:
        return not mail_settings.leave_to_digest(player, seen.game.deadline)
    return player.turn_mail == User.TurnMail.EVERY


@renders("result")
def result(seat: int) -> Mail | None:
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
