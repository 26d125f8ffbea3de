"""The emails about table talk after a game, a rematch's link, and a bounced invitation."""

from django.utils.translation import gettext as _

from games import selectors
from games.mail.seat_email import to_seat
from games.notifications.mail_kinds import GameMail
from games.play import talk
from games.presenting import words
from splendor_site.accounts import invitation_delivery
from splendor_site.accounts.models import Invitation
from splendor_site.mail.outbox.compose import Mail
from splendor_site.mail.outbox.queue import renders


@renders(GameMail.LAST_WORDS)
def last_words(seat: int, since: int) -> Mail | None:
    seen = selectors.sight_from(seat)
    if not (remarks := talk.last_words(seen, since)):
        return None
    facts = {"names": words.listed(seen.opponents), "game": seen.game.pk}
    subject = _("Table talk after game %(game)s against %(names)s") % facts
    lines = [_("%(name)s: “%(text)s”") % {"name": r.seat.name, "text": r.text} for r in remarks]
    text = "\n".join([*lines, "", _("You can answer on the board, or mute the talk there.")])
    return to_seat(seen, subject, "notice", {"text": text, "label": _("Open the game")})


@renders(GameMail.REMATCH_LINK)
def rematch_link(seat: int) -> Mail | None:
    seen = selectors.sight_from(seat)
    facts = {"names": words.listed(seen.opponents), "game": seen.game.pk}
    subject = _("Your rematch against %(names)s: game %(game)s") % facts
    text = _("Here is the link that you asked for.")
    return to_seat(seen, subject, "notice", {"text": text, "label": _("Open the game")})


@renders(GameMail.NOT_INVITED)
def not_invited(user: int, invitation: int) -> Mail | None:
    """Tell the host that an invitation bounced, so that they do not wait until it expires."""
    invited = Invitation.objects.open().get(pk=invitation)
    game = selectors.games().get(seats__invitation=invited)
    host = next((seat for seat in game.lineup if seat.player_id == user), None)
    if not (
        host
        and invitation_delivery.troubles([invited]).get(invited.pk)
        is invitation_delivery.Trouble.BOUNCED
    ):
        return None
    name = invited.name if invited.by_name else invited.email
    facts = {"name": invited.seat.name if game.rematch_of_id else name, "game": game.pk}
    subject = _("Your invitation to game %(game)s did not arrive") % facts
    text = _(
        "Our mail to %(name)s came back, so game %(game)s is still waiting. "
        "You can call it off, and invite them at another address."
    )
    context = {"text": text % facts, "label": _("Open the game")}
    return to_seat(selectors.sight(game, host), subject, "notice", context)
