"""The short mail around a game."""

from django.utils.translation import gettext as _

from games import reply_tokens, selectors
from games.accounts.models import Invitation
from games.links import absolute
from games.mail.addressing import to_seat
from games.outbox.letters import Mail, letter
from games.outbox.queue import renders
from games.presenting import words


@renders("game_invitation")
def invitation(invitation: int, nudge: bool = False) -> Mail | None:
    invited = Invitation.objects.open().filter(pk=invitation, inviter__isnull=False).first()
    if invited is None:
        return None
    subject = _("%(name)s invites you to a game of Splendor") % {"name": invited.inviter}
    if nudge:
        subject = _("Still open: %(subject)s") % {"subject": subject}
    token = reply_tokens.for_invitation(invited)
    link = absolute(invited.get_absolute_url())
    context = {"invitation": invited, "game": invited.seat.game, "link": link}
    return letter(invited.email, subject, "games/invitation", context, reply_token=token)


@renders("cancelled")
def cancelled(seat: int, why: str) -> Mail | None:
    seen = selectors.sight_from(seat)
    text = {
        "declined": _("An invited player declined, so the game will not start."),
        "withdrawn": _("A player called the game off before it started."),
        "expired": _("Not everyone answered in time, so the game will not start."),
    }[why]
    subject = _("Game %(game)s is called off") % {"game": seen.game.pk}
    return to_seat(seen, subject, "notice", {"text": text, "link": None})


@renders("timed_out")
def timed_out(seat: int) -> Mail | None:
    seen = selectors.sight_from(seat)
    facts = {"names": words.listed(seen.opponents), "game": seen.game.pk}
    subject = _("Your time ran out in game %(game)s against %(names)s") % facts
    text = _("You are out of this game. The others play on, and you will get the result.")
    return to_seat(seen, subject, "notice", {"text": text, "link": None})


@renders("new_link")
def new_link(seat: int) -> Mail | None:
    seen = selectors.sight_from(seat)
    facts = {"names": words.listed(seen.opponents), "game": seen.game.pk}
    subject = _("Your new link to game %(game)s against %(names)s") % facts
    text = _("This link replaces the earlier ones, which no longer work.")
    return to_seat(seen, subject, "notice", {"text": text, "label": _("Open the game")})
