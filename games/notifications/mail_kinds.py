"""The kinds of email that games put in the outbox, with their labels."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class GameMail(TextChoices):
    TURN = "turn", _("It is their turn")
    REMINDER = "reminder", _("A reminder or last call")
    DIGEST = "digest", _("The daily email")
    MERGED = "merged", _("Several turns in one email")
    ANSWER = "answer", _("The answer to a reply")
    JOINT_ANSWER = "joint_answer", _("The answer to a reply about several games")
    INVITATION_ANSWER = "invitation_answer", _("The answer to a reply to an invitation")
    READER_ANSWER = "reader_answer", _("The answer to a reply to a league's email")
    RESULT = "result", _("A game's result")
    CANCELLED = "cancelled", _("A game is cancelled")
    LAST_WORDS = "last_words", _("Chat after a game")
    MORE_TIME = "more_time", _("They were given more time")
    REMATCH_LINK = "rematch_link", _("The link to a rematch")
    NOT_INVITED = "not_invited", _("Their invitation did not arrive")
    TIMED_OUT = "timed_out", _("Their time ran out")
    NEW_LINK = "new_link", _("A new link to a game")
    NEW_LINKS = "new_links", _("New links to all their games")
    UNREACHABLE = "unreachable", _("A player cannot be reached")
