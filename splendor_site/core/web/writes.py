"""Telling whether some code has changed the database."""

from collections.abc import Callable
from typing import Any


class Writes:
    """For `connection.execute_wrapper`. What was rolled back does not count."""

    def __init__(self) -> None:
        self.any = False
        self._at_savepoint: dict[str, bool] = {}

    def __call__(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any
    ) -> Any:
        result = execute(sql, params, many, context)
        match sql.upper().split(maxsplit=3):
            case ["SAVEPOINT", name]:
                self._at_savepoint[name] = self.any
            case ["ROLLBACK", "TO", "SAVEPOINT", name]:
                self.any = self._at_savepoint[name]
            case ["UPDATE" | "DELETE", *_]:
                self.any |= context["cursor"].rowcount != 0
            case ["INSERT", *_]:  # SQLite does not count rows that are yet to be returned.
                self.any = True
        return result
