"""Parse a move. The form is flexible, but any unknown word is an error, to rule out chat."""

from games.rules.errors import UnreadableMove
from games.rules.limits import LEVELS
from games.rules.moves import Action, Buy, Move, Pass, Reserve, ReserveDeck, Take
from games.rules.tokens import NO_TOKENS
from games.rules.words import read_card, read_noble, read_tokens, words_of
from splendor_site.core.i18n import gettext as _

LONGEST_MOVE = 200
ACTIONS = ("take", "reserve", "buy", "pass")
KEYWORDS = {word: word for word in (*ACTIONS, "pay", "return", "noble")} | {"discard": "return"}
DECKS = {str(level): ReserveDeck(level) for level in LEVELS}


def read_move(text: str) -> Move:
    if len(text) > LONGEST_MOVE:
        raise UnreadableMove(
            "too_long",
            _('A move has at most %(limit)s characters, as in "take white blue green".')
            % {"limit": LONGEST_MOVE},
        )
    clauses = _clauses(words_of(text))
    return Move(
        action=_read_action(clauses),
        pay=read_tokens(clauses["pay"]) if "pay" in clauses else None,
        returns=read_tokens(clauses["return"]) if "return" in clauses else NO_TOKENS,
        noble=read_noble(clauses["noble"]) if "noble" in clauses else None,
    )


def _clauses(words: list[str]) -> dict[str, list[str]]:
    """Each keyword, with the words that follow it."""
    if not words or words[0] not in KEYWORDS:
        raise _no_action()
    clauses: dict[str, list[str]] = {}
    clause: list[str] = []
    for word in words:
        if word not in KEYWORDS:
            clause.append(word)
        elif KEYWORDS[word] in clauses:
            raise UnreadableMove(
                "repeated_clause",
                _("Write '%(word)s' only once, as in \"take white blue green return red red\".")
                % {"word": KEYWORDS[word]},
            )
        else:
            clause = clauses[KEYWORDS[word]] = []
    return clauses


def _read_action(clauses: dict[str, list[str]]) -> Action:
    match [(verb, clauses[verb]) for verb in ACTIONS if verb in clauses]:
        case [("take", words)] if words != ["nothing"]:
            return Take(read_tokens(words))
        case [("reserve", ["deck", *words])]:
            return _read_deck(words)
        case [("reserve", words)]:
            return Reserve(read_card(words))
        case [("buy", words)]:
            return Buy(read_card(words))
        case [("pass", [])]:
            return Pass()
        case [_, _, *_]:
            raise UnreadableMove("one_action", _("Choose one action: take, reserve or buy."))
        case _:
            raise _no_action()


def _read_deck(words: list[str]) -> ReserveDeck:
    if len(words) != 1 or words[0] not in DECKS:
        raise UnreadableMove("unknown_deck", _('The decks are 1, 2 and 3, as in "reserve deck 2".'))
    return DECKS[words[0]]


def _no_action() -> UnreadableMove:
    return UnreadableMove(
        "no_action",
        _(
            'That is not a move. A move looks like "take white blue green", "take red red", '
            '"reserve 204", "reserve deck 2" or "buy 117".'
        ),
    )
