"""The models of the games app."""

from games.models.engine import EngineFault
from games.models.events import Event
from games.models.game import Bot, Game, Seat
from games.models.heartbeat import Heartbeat
from games.models.incoming_mail import Bookmark, KeptMail
from games.models.log import LogEntry, Via
from games.models.pause import Pause
from games.models.player_links import Listing, PlayerLink
from games.models.reply import Reply
from games.models.review import Puzzle, Review, ReviewDay
from games.models.ruling import Ruling
from games.models.talk import Remark
from games.models.terms import Terms

__all__ = [
    "Bookmark",
    "Bot",
    "EngineFault",
    "Event",
    "Game",
    "Heartbeat",
    "KeptMail",
    "Listing",
    "LogEntry",
    "Pause",
    "PlayerLink",
    "Puzzle",
    "Remark",
    "Reply",
    "Review",
    "ReviewDay",
    "Ruling",
    "Seat",
    "Terms",
    "Via",
]
