"""The exceptions with which services refuse a request."""

from http import HTTPStatus

from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """The base class. A page shows the message, and the API also gives `status` and `code`."""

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
    """The request would change nothing, since things already are as it asks.

    A page shows the message as a warning. The API succeeds and returns `subject`, so that a retry
    is safe.
    """

    def __init__(self, subject: object, message: StrOrPromise) -> None:
        super().__init__("nothing_done", message)
        self.subject = subject


class Unconfirmed(Conflict):
    """A warning to confirm. The service goes ahead if it is called again with `sure=True`."""

    def __init__(self, message: StrOrPromise) -> None:
        super().__init__("unconfirmed", message)
