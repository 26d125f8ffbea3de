"""The exceptions for an invalid move, deal or record."""

from typing import ClassVar


class MoveError(ValueError):
    """`code` is the kind of refusal, `rule` the rule broken, and the message is for the player."""

    code: ClassVar[str]

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return self.message


class UnreadableMove(MoveError):
    """The text is not a move in any position."""

    code = "unreadable_move"


class IllegalMove(MoveError):
    """The move breaks a rule in this position."""

    code = "illegal_move"


class IncompleteMove(MoveError):
    """The move is legal so far, but the player must still choose tokens to return or a noble."""

    code = "incomplete_move"


class InvalidDeal(ValueError):
    pass


class BadRecord(ValueError):
    pass
