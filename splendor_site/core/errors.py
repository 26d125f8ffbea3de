"""How services say no. Pages show the sentence; the API adds the status and the stable code."""

from http import HTTPStatus

from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    status: HTTPStatus

    def __init__(self, code: str, message: StrOrPromise) -> None:
        super().__init__(str(message))
        self.code = code


class Invalid(Refusal):
    status = HTTPStatus.BAD_REQUEST

    def __init__(self, message: StrOrPromise) -> None:
        super().__init__("invalid", message)


class Forbidden(Refusal):
    status = HTTPStatus.FORBIDDEN


class Conflict(Refusal):
    status = HTTPStatus.CONFLICT


class TooMany(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, code: str, message: StrOrPromise, retry_after: int = 3600) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after


class NothingDone(Conflict):
    """It is so already. A page says that, and the API answers with `subject`, as for a retry."""

    def __init__(self, subject: object, message: StrOrPromise) -> None:
        super().__init__("nothing_done", message)
        self.subject = subject


class Unconfirmed(Conflict):
    """A warning. The service goes ahead if it is called again with `sure`."""

    def __init__(self, message: StrOrPromise) -> None:
        super().__init__("unconfirmed", message)
