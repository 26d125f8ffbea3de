"""Parse the moves and commands in an email reply, and flag unclear ones for confirmation. Pure."""

from games.replies.parsing.move_guesses import guesses
from games.replies.parsing.move_lines import is_attempt
from games.replies.parsing.reader import read, read_by_game
from games.replies.parsing.reading import Reading

__all__ = ["Reading", "guesses", "is_attempt", "read", "read_by_game"]
