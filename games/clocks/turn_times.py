"""How long players take for their turns in a season.

A turn takes as long as its clock runs. So a wait that pauses the clock is never counted.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone

from games.clocks import clock_facts
from games.clocks.clock_facts import FactLoader
from games.clocks.deadline import ClockState, compute_clock
from games.models import Game, Heartbeat, Seat, Terms, Via
from splendor_site.core.timekeeping import NO_TIME
from splendor_site.mail.outbox.models import Message, Recipient

TURNS_AT_ONCE = 5000  # More would pass SQLite's limit of parameters.
AGE_GROUPS = 20


class OpenTurn(NamedTuple):
    """A turn that a person has yet to play."""

    seat: Seat
    since: datetime
    clock: ClockState


def note_move(seat: Seat, via: Via, now: datetime) -> None:
    """Count the turn that this seat is about to play. The caller holds the game's lock."""
    game = seat.game
    if not (game.terms.of_tournament and game.clock_started_at):
        return
    if via not in {*Via.chosen(), Via.PLAN}:  # Bots are not timed, and timeouts are noted apart.
        return
    if now - game.clock_started_at < Heartbeat.LONGEST_GAP:  # Too short to be worth any query.
        facts = clock_facts.at_the_start(game, seat)
    else:
        facts = FactLoader(game, seat, game.turn, now).facts_of_pauses()
    _count(seat, compute_clock(facts, now).elapsed)


def note_planned_move(seat: Seat) -> None:
    """Count a turn that a plan has played at once. Nobody waited for it."""
    if seat.game.terms.of_tournament:
        _count(seat, NO_TIME)


def note_timeout(seat: Seat, clock: ClockState) -> None:
    if seat.game.terms.of_tournament:
        seat.timeouts += 1
        _count(seat, clock.elapsed)


def open_turns(terms: Terms, *, older_than: timedelta = NO_TIME) -> list[OpenTurn]:
    """Return the turns that people have to play under these terms, with their clocks as of now."""
    now = timezone.now()
    games = Game.objects.filter(terms=terms, status=Game.Status.ACTIVE, awaits_bot=False)
    if older_than:
        games = games.filter(clock_started_at__lte=now - older_than)
    seats = Seat.objects.filter(game__in=games, index=F("game__to_move")).exclude(player=None)
    seats = seats.select_related("game", "player").order_by("game__clock_started_at", "pk")
    loaders = []
    for seat in seats.defer("game__stored_deal", "game__stored_position", "notes", "plan"):
        seat.game.terms = terms
        loaders.append(FactLoader(seat.game, seat, seat.game.turn, now))
    for first in range(0, len(loaders), TURNS_AT_ONCE):
        _preload(loaders[first : first + TURNS_AT_ONCE], terms, now)
    return [
        OpenTurn(each.seat, each.started_at, compute_clock(each.facts_of_pauses(), now))
        for each in loaders
    ]


def _count(seat: Seat, taken: timedelta) -> None:
    seat.turns_timed += 1
    seat.time_taken += taken
    seat.save(update_fields=["turns_timed", "time_taken", "timeouts"])


def _preload(loaders: Sequence[FactLoader], terms: Terms, now: datetime) -> None:
    """Give each loader the rows that it would query for. The oldest turn comes first."""
    emails = {each.reader.email for each in loaders if each.reader}
    recipients = {each.email: each for each in Recipient.objects.filter(email__in=emails)}
    here = Q(game__terms=terms) | Q(terms=terms) | Q(game=None, terms=None)
    pauses = clock_facts.pauses_since(loaders[0].started_at, here, now)
    messages = _messages_by_topic(loaders)
    for each in loaders:
        start = each.started_at
        each.recipient = recipients.get((each.reader and each.reader.email) or "") or Recipient()
        each.pauses = [
            p for p in pauses if p.game_id in {None, each.game.pk} and p.ended_at > start
        ]
        own = (message for topic in each.topics for message in messages[topic])
        each.messages = [m for m in own if m.settled_at is None or m.settled_at >= start]


def _messages_by_topic(loaders: Sequence[FactLoader]) -> defaultdict[str, list[Message]]:
    """Ask for turns of a similar age together, so that one old turn loads no old mail of others."""
    wanted, size = Q(), ceil(len(loaders) / AGE_GROUPS)
    for first in range(0, len(loaders), size):
        group = loaders[first : first + size]
        topics = [topic for each in group for topic in each.topics]
        wanted |= clock_facts.unsettled(topics, group[0].started_at)
    found = defaultdict(list)
    for message in clock_facts.notice_messages(wanted):
        found[message.topic].append(message)
    return found
