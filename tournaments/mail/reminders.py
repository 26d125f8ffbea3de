"""An organizer's reminder. It goes to one player, with the links of their waiting games."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.mail.digest import joint_token
from games.mail.waiting import turn_tokens, waiting_games
from games.notifications import player_links
from splendor_site.accounts.models import User
from splendor_site.mail.outbox.compose import Mail, letter
from splendor_site.mail.outbox.queue import renders
from tournaments.mail.addressing import address_of
from tournaments.mail_kinds import LeagueMail
from tournaments.models import Member


@renders(LeagueMail.REMINDER)
def reminder(user: int, member: int, by: int = 0) -> Mail | None:
    """Dropped if it has no note, and the player has moved in every game meanwhile."""
    player, found = User.objects.get(pk=user), Member.objects.get(pk=member, user=user)
    league, note = found.league, found.reminder_note
    waiting = [seen for seen in waiting_games(player) if seen.game.terms.of_league == league.pk]
    if not ((to := address_of(player)) and (waiting or note)):
        return None
    subject = _("%(league)s: a reminder from an organizer")
    if waiting:
        subject = ngettext(
            "%(league)s: a reminder that %(count)s game is waiting for you",
            "%(league)s: a reminder that %(count)s games are waiting for you",
            len(waiting),
        )
    subject %= {"league": league, "count": len(waiting)}
    own, seat = player_links.of(player), waiting[0].you if waiting else None
    context = {"heading": [league], "note": note, "games": waiting, "own": own}
    organizer = User.objects.filter(pk=by).first()
    context["author"] = (organizer and organizer.name) or _("An organizer")
    token = joint_token(seat, turn_tokens(waiting)) if seat else ""
    return letter(to, subject, "tournaments/reminder", context, reply_token=token)
