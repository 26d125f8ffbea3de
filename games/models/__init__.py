"""The models of the games app."""

from games.models.engine import EngineFault
from games.models.events import Event
from games.models.game import Bot, Game, Seat
from games.models.heartbeat import Heartbeat
from games.models.log import LogEntry, Via
from games.models.pause import Pause
from games.models.polling import Bookmark, KeptMail
from games.models.reply import Reply
from games.models.review import Puzzle, Review
from games.models.ruling import Ruling
from games.models.talk import Remark
from games.models.terms import Terms
from games.models.waiting import Listing, PlayerLink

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
    "Ruling",
    "Seat",
    "Terms",
    "Via",
]
