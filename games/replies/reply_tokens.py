"""The signed tokens in reply addresses, which say what a reply is for. They ignore letter case."""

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
# A signature has 20 base32 characters (100 bits). In the token of an email that lists several
# games, the Listing's key replaces the first six, since an address has no room for more.
WITH_LISTING, KEY_LENGTH = {"t": "l", "c": "k"}, 6
WITHOUT_LISTING = {listing: plain for plain, listing in WITH_LISTING.items()}
MOST_TRIED = 20


class Reader(Protocol):
    """A model instance that identifies the recipient of an email that is not about a game."""

    pk: Any

    @property
    def email(self) -> str: ...
    @property
    def player(self) -> User | None: ...
    @property
    def topic(self) -> dict[str, int]: ...
    def sign(self, purpose: str) -> str: ...


# The Reader models, by their token's first letter. Leagues add "r", for a reported game.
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
        """Return the outbox topic of the email that carried the token."""
        if self.seat:
            return {"seat": self.seat.pk}
        if self.reader:
            return self.reader.topic
        return {"invitation": self.invitation.pk if self.invitation else 0}

    def listed(self) -> dict[int, str]:
        """Return the token of each game that the email listed, by game id.

        The email was a digest if the token's own game is among them.
        """
        same = Listing.objects.filter(seat=self.seat, key=self.listing)
        found = same.first() if self.listing else None
        return {int(game): token for game, token in found.tokens.items()} if found else {}


def for_turn(seat: Seat, turn: int) -> str:
    """Return the token for a seat's turn. With turn 0, a reply can do anything but move."""
    return _signed(seat, "t", seat.pk, turn)


def with_listing(token: str, seat: Seat, listed: Mapping[int, str]) -> str:
    """Return a variant of the seat's token that also covers the `listed` tokens, by game id.

    The same listing always gives the same token.
    """
    if not (listed and (match := TOKEN.fullmatch(token))):
        return token
    key = _listing_key(seat, {str(game): listed[game] for game in sorted(listed)})
    return _signed(seat, match[1], base36_to_int(match[2]), int(match[3]), key)


def _listing_key(seat: Seat, tokens: dict[str, str]) -> str:
    """Store the listing if it is new, and return its key.

    The key is a signature, not a row id: after a restore from backup, an id could be reused for a
    listing of other turns.
    """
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
    """Return the target of the first token in these addresses or message ids, or None.

    If that token is invalid, no later one is tried, since it would be for another turn.
    """
    matches = (TOKEN.search(place.lower()) for place in places)
    if (match := next(filter(None, matches), None)) is None:
        return None
    kind = WITHOUT_LISTING.get(match[1], match[1])
    listing = "" if kind == match[1] else match[4][:KEY_LENGTH]
    target = _claimed(kind, base36_to_int(match[2]), int(match[3]), listing)
    return target if target and hmac.compare_digest(target.token, match[0]) else None


def seat_named_in(raw: bytes) -> Seat | None:
    """Return the seat of the first valid token in a raw email, without parsing the email.

    The email's own token comes before any that it quotes.
    """
    named = TOKEN.finditer(raw.decode("latin-1").lower())
    targets = (find([match[0]]) for match in islice(named, MOST_TRIED))
    return next((target.seat for target in targets if target), None)


def _claimed(kind: str, pk: int, turn: int, listing: str) -> Target | None:
    """Return the target that a token's fields name, with the token that it should have."""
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
