"""Handle a reply to an email that has no game of its own: a weekly summary or a result report."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.models import PlayerLink, Reply
from games.presenting import words
from games.replies.handlers import holiday_replies, league_commands
from games.replies.handlers.seat_replies import Sent
from games.replies.parsing import Reading
from games.replies.reply_tokens import Reader
from splendor_site.accounts.models import User
from splendor_site.accounts.services import addresses
from splendor_site.core.errors import Refusal
from splendor_site.core.text import MAX_ADDRESS, one_line

AGREEING, OBJECTING = {"confirm", "yes", "accept"}, {"no", "decline"}


def act(reply: Reply, sent: Sent, reading: Reading, reader: Reader) -> None:
    if not (known := reader.email):
        return
    player = reader.player
    if sent.sender != known and not (
        player and player.addresses.filter(email=sent.sender).exists()
    ):
        _from_stranger(reply, sent.sender, known, reading)
        return
    reply.answer_to, reply.outcome = sent.sender, Reply.Outcome.DONE
    if not isinstance(reader, PlayerLink):
        reading = _as_an_answer(reading)
    league_commands.run(reply, reading, player, reader=reader)
    if player:
        _run_account_commands(reply, sent, reading, player)
    if "stop" in reading.commands:
        reply.answer.append(league_commands.stop(known))
        reply.outcome = Reply.Outcome.STOPPED
    if reading.moves or reading.plan or reading.say:
        reply.answer.append(
            _("No move or chat was sent, because the email that you answered was not about a game.")
        )
    if reading.passed_over:
        reply.answer.append(words.passed_over(reading.passed_over))
    reply.shows_help = "help" in reading.commands or not reply.answer
    if not (reply.answer or "help" in reading.commands):
        reply.is_empty, reply.outcome = True, Reply.Outcome.REFUSED
        reply.answer.append(_("Nothing was done, because we found no command in your email."))


def _as_an_answer(reading: Reading) -> Reading:
    """Turn a yes into the command "confirm", and a no into "dispute".

    A reply that says both, or whose yes is unsure, is returned unchanged.
    """
    agrees, objects = reading.commands & AGREEING, reading.commands & OBJECTING
    if any(each.startswith("dispute") for each in reading.league_commands):
        return reading
    if objects and not agrees:
        return replace(reading, league_commands=("dispute", *reading.league_commands))
    if agrees and not (objects or reading.unsure):
        return replace(reading, league_commands=("confirm", *reading.league_commands))
    return reading


def _run_account_commands(reply: Reply, sent: Sent, reading: Reading, player: User) -> None:
    if "digest" in reading.commands:
        reply.answer.append(league_commands.take_digest(player))
    if reading.away or reading.back:
        try:
            reply.answer.append(holiday_replies.act(player, reading, sent.arrived_at))
        except Refusal as refusal:
            reply.answer.append(str(refusal))
    if sent.sender == player.email and reply.answer:
        addresses.note_alive(player, sent.sender)


def _from_stranger(reply: Reply, sender: str, known: str, reading: Reading) -> None:
    """Tell the known address that a reply from another address was ignored.

    The sender gets no answer, since the email may have been forwarded to them.
    """
    if reading.asks_something or reading.commands:
        reply.sender, reply.answer_to = one_line(sender)[:MAX_ADDRESS], known
        text = _(
            "A reply came from an address that is not on your account (%s), so nothing was done. "
            "If it was yours, reply from this address, or use the links in our emails."
        )
        reply.answer, reply.outcome = [text % reply.sender], Reply.Outcome.REFUSED
