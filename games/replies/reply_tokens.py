"""The tokens that say whose reply a mail is. They have one letter case, and 100 bits."""

import hmac
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple, Protocol

from django.utils.http import base36_to_int, int_to_base36

from games.models import Listing, PlayerLink, Reply, Seat
from splendor_site.accounts.models import Invitation, User
from splendor_site.core.links import Linked

TOKEN = re.compile(
    r"(?<![0-9a-z])([tcilkpr])([0-9a-z]{1,10})-([0-9]{1,3})-([a-z2-7]{20})(?![0-9a-z])"
)
# A listing's key takes the place of part of the signature, since an address has no room for more.
WITH_LISTING, KEY_LENGTH = {"t": "l", "c": "k"}, 6
WITHOUT_LISTING = {listing: plain for plain, listing in WITH_LISTING.items()}
MOST_TRIED = 20


class Reader(Protocol):
    """A row that says whom a mail about no game went to."""

    pk: Any

    @property
    def email(self) -> str: ...
    @property
    def player(self) -> User | None: ...
    @property
    def topic(self) -> dict[str, int]: ...
    def sign(self, purpose: str) -> str: ...


# By the letter of their tokens. Leagues add "r", for a reported game.
READERS: dict[str, type[Any]] = {"p": PlayerLink}


class Target(NamedTuple):
    token: str
    seat: Seat | None = None
    turn: int = 0
    confirming: Reply | None = None
    invitation: Invitation | None = None
    listing: str = ""
    reader: Reader | None = None

    @property
    def topic(self) -> dict[str, int]:
        """Of the mail that carried the token."""
        if self.seat:
            return {"seat": self.seat.pk}
        if self.reader:
            return self.reader.topic
        return {"invitation": self.invitation.pk if self.invitation else 0}

    def listed(self) -> dict[int, str]:
        """The token for each game that the mail listed. If its own is one, it was a digest."""
        same = Listing.objects.filter(seat=self.seat, key=self.listing)
        found = same.first() if self.listing else None
        return {int(game): token for game, token in found.tokens.items()} if found else {}


def for_turn(seat: Seat, turn: int) -> str:
    """With turn 0, replies can do anything but move."""
    return _signed(seat, "t", seat.pk, turn)


def with_listing(token: str, seat: Seat, listed: Mapping[int, str]) -> str:
    """A seat's token that also stands for these, by game. The same games give the same token."""
    if not (listed and (match := TOKEN.fullmatch(token))):
        return token
    key = _listing_key(seat, {str(game): listed[game] for game in sorted(listed)})
    return _signed(seat, match[1], base36_to_int(match[2]), int(match[3]), key)


def _listing_key(seat: Seat, tokens: dict[str, str]) -> str:
    """Not a row's id, which a restored site would give to a listing of other turns."""
    key = ""
    while True:
        key = seat.sign(f"listing {key} {tokens}")[:KEY_LENGTH]
        listing, _is_new = Listing.objects.get_or_create(
            seat=seat, key=key, defaults={"tokens": tokens}
        )
        if listing.tokens == tokens:
            return key


def for_confirmation(asked: Seat | Invitation, reply: Reply) -> str:
    return _signed(asked, "c", reply.pk, reply.turn)


def for_invitation(invitation: Invitation) -> str:
    return _signed(invitation, "i", invitation.pk, 0)


def for_reader(reader: Reader) -> str:
    kind = next(letter for letter, model in READERS.items() if isinstance(reader, model))
    return _signed(reader, kind, reader.pk, 0)


def find(places: Iterable[str]) -> Target | None:
    """What the first token among these addresses or ids stands for.

    If that one is not valid, no later one is tried: it would be for another turn.
    """
    matches = (TOKEN.search(place.lower()) for place in places)
    if (match := next(filter(None, matches), None)) is None:
        return None
    kind = WITHOUT_LISTING.get(match[1], match[1])
    listing = "" if kind == match[1] else match[4][:KEY_LENGTH]
    target = _claimed(kind, base36_to_int(match[2]), int(match[3]), listing)
    return target if target and hmac.compare_digest(target.token, match[0]) else None


def seat_named_in(raw: bytes) -> Seat | None:
    """For a mail that cannot be parsed. Its own token comes before those that it quotes."""
    named = TOKEN.finditer(raw.decode("latin-1").lower())
    targets = (find([match[0]]) for match in islice(named, MOST_TRIED))
    return next((target.seat for target in targets if target), None)


def _claimed(kind: str, pk: int, turn: int, listing: str) -> Target | None:
    if kind == "t" and (seat := Seat.objects.filter(pk=pk).first()):
        return Target(_signed(seat, kind, pk, turn, listing), seat, turn, listing=listing)
    if (
        kind == "c"
        and (reply := Reply.objects.filter(pk=pk).first())
        and (asked := reply.seat or reply.invitation)
    ):
        token = _signed(asked, kind, pk, reply.turn, listing)
        return Target(token, reply.seat, reply.turn, reply, reply.invitation, listing)
    if kind == "i" and (invitation := Invitation.objects.filter(pk=pk).first()):
        return Target(for_invitation(invitation), invitation=invitation)
    if kind in READERS and (reader := READERS[kind].objects.filter(pk=pk).first()):
        return Target(for_reader(reader), reader=reader)
    return None


def _signed(row: Linked | Reader, kind: str, pk: int, turn: int, listing: str = "") -> str:
    claim = f"{WITH_LISTING[kind] if listing else kind}{int_to_base36(pk)}-{turn}"
    proof = listing + row.sign(f"reply {claim} {listing}".rstrip())
    return f"{claim}-{proof[:20]}"
