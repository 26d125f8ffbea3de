"""The email with the result of a game."""

import logging

from django.urls import reverse

from games import hooks, selectors
from games.mail import subjects
from games.mail.seat_email import club_of, to_seat
from games.models import Seat
from games.notifications.mail_kinds import GameMail
from games.play import talk
from games.presenting import move_descriptions, results
from games.presenting.board_layout import Scene
from splendor_site.core.links import absolute
from splendor_site.mail.outbox.compose import Mail
from splendor_site.mail.outbox.queue import renders

logger = logging.getLogger(__name__)

MOST_MOVES = 12  # Plans can finish a game. Beyond this, only its last round is listed.


@renders(GameMail.RESULT)
def result(seat: int) -> Mail | None:
    seen = selectors.sight_from(seat)
    if not (seen.you and (outcome := seen.outcome)):
        return None
    game, extras = seen.game, _league_extras(seen.you)
    own, news = selectors.recap(game, seen.you), selectors.recap(game, None).news
    if seen.you.index in game.position().departed:
        news = []
    elif len(news) < len(own.news) <= MOST_MOVES:
        news = own.news
    has_scores = outcome.winners and not (game.ruling and game.ruling.is_order_only)
    context = {
        "extras": extras,
        "verdict": results.headline(seen, outcome),
        "ending": results.ending(seen, outcome),
        "scores": [
            (player, outcome.points[player.seat.index], outcome.cards[player.seat.index])
            for player in (Scene(seen).ranking if has_scores else [])
        ],
        "news": move_descriptions.tell(seen, [entry for entry in news if entry.effects]),
        "talk": talk.carry(seen, own),
        "review": absolute(reverse("play:review", args=[seen.you.token])),
    }
    if game.terms.of_tournament and game.is_finished:
        context["dispute"] = absolute(reverse("play:dispute", args=[seen.you.token]))
    subject = subjects.result(seen, outcome, club_of(game), extras.headline if extras else "")
    return to_seat(seen, subject, "games/result", context)


def _league_extras(seat: Seat) -> hooks.ResultExtras | None:
    """Ask the league what to add. If that fails, log it and let the email go without."""
    if seat.game.terms.is_casual:
        return None
    try:
        return hooks.league().result_extras(seat)
    except Exception:
        logger.exception("Could not add the league's part to the result of game %s", seat.game_id)
        return None
