"""Create games, invite players, and handle their answers and resignations."""

import random
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import F, Min
from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules, selectors
from games.clocks import outages
from games.models import Bot, Game, Seat, Terms, Via
from games.notifications.mail_kinds import GameMail
from games.play import flow, turns
from games.play.events import announce
from games.play.locking import locked
from splendor_site.accounts import invitation_delivery
from splendor_site.accounts.models import Invitation, User
from splendor_site.accounts.services import invitations, people
from splendor_site.core.errors import Conflict, Invalid
from splendor_site.mail.outbox import holds, queue, recipients
from splendor_site.mail.outbox.models import Message, Priority

MIN_PLAYERS, MAX_PLAYERS = 2, 4
KIND = Invitation.Kind.GAME

Sitter = User | Bot | str  # A string is the name of a guest.

_chance = random.SystemRandom()


@transaction.atomic
def start(
    players: Sequence[Sitter],
    terms: Terms,
    *,
    draw_seats: bool = False,
    deal: rules.Deal | None = None,
    host: User | None = None,
) -> Game:
    """Start a game without invitations. Players sit in this order unless `draw_seats` is set."""
    for player in players:
        if isinstance(player, User):
            people.require_not_banned(player)
    order = _chance.sample(players, len(players)) if draw_seats else players
    return selectors.games().get(pk=start_many([order], terms, deal=deal, host=host)[0].pk)


@transaction.atomic
def start_many(
    tables: Sequence[Sequence[Sitter]],
    terms: Terms,
    *,
    deal: rules.Deal | None = None,
    host: User | None = None,
) -> list[Game]:
    """Start a game for each list of players, in seat order, with a fixed number of queries."""
    for players in tables:
        _require_table(players)
    games = [_set_up(len(players), terms, deal, host) for players in tables]
    seats = [
        _seated(game, [_seat_for(player) for player in players])
        for game, players in zip(games, tables, strict=True)
    ]
    flow.begin_many(list(zip(games, seats, strict=True)))
    return games


@transaction.atomic
def propose(
    host: User,
    players: Sequence[str | User],
    terms: Terms,
    *,
    deal: rules.Deal | None = None,
    bots: Sequence[Bot] = (),
    names: Mapping[str, str] | None = None,
) -> Game:
    """Invite each address or account. The game starts when all have accepted.

    The host and their bots need no invitation, nor do the site's bots.
    """
    accounts = [each if isinstance(each, User) else people.owner_of(each) for each in players]
    others = zip(players, accounts, strict=True)
    if len({isinstance(p, str) for p, a in others if not (a and _have_same_owner(a, host))}) > 1:
        # With both, the "only one seat" error would reveal which account has an address.
        raise Invalid(_("Name the other players either all by id or all by email address."))
    _require_table(
        [account or each for account, each in zip(accounts, players, strict=True)] + [*bots]
    )
    own = [account for account in accounts if account and _have_same_owner(account, host)]
    if not (own or host.is_staff):
        raise Invalid(_("Your own email address must be among the players."))
    willing = [each for each in accounts if each and (each in own or each.plays_as)]
    if len(willing) == len(players):
        is_hosts_alone = willing == [host]
        return start([*willing, *bots], terms, draw_seats=is_hosts_alone, deal=deal, host=host)
    guests = {p: a for p, a in zip(players, accounts, strict=True) if a not in willing}
    invited = _invite(host, list(guests), names)
    game = _set_up(len(players) + len(bots), terms, deal, host)
    seats = [
        Seat(invitation=invited[each]) if each in invited else _seat_for(account or "")
        for each, account in zip(players, accounts, strict=True)
    ]
    game.alarm_at = min(each.expires_at for each in invited.values())
    game.save()
    Seat.objects.bulk_create(_seated(game, [*seats, *map(_seat_for, bots)]))
    for account in guests.values():
        announce("game.invited", game, player=account)
    return selectors.games().get(pk=game.pk)


def _have_same_owner(one: User, other: User) -> bool:
    """Return whether two accounts belong to one person, counting the bot accounts they own."""
    return (one.owner_id or one.pk) == (other.owner_id or other.pk)


def _invite(
    host: User, guests: Sequence[str | User], names: Mapping[str, str] | None
) -> dict[str | User, Invitation]:
    robots = [each for each in guests if isinstance(each, User) and each.is_bot]
    emails = {e: str(e.email) if isinstance(e, User) else e for e in guests if e not in robots}
    unseen = [email for each, email in emails.items() if isinstance(each, User)]
    made = invitations.invite(host, list(emails.values()), KIND, names, unseen)
    asked: dict[str | User, Invitation] = dict(zip(emails, made, strict=True))
    return asked | {bot: invitations.invite_bot(host, bot, KIND) for bot in robots}


def accept(invitation: Invitation, profile: people.Profile = people.NO_PROFILE) -> Seat:
    """Seat the invited person, creating their account if needed. Start the game once it is full."""
    with locked(invitation.seat.game_id) as game:
        seat = game.seat_with(invitation.seat.pk)
        if not invitations.answer(invitation, Invitation.State.ACCEPTED):
            return seat
        player = invitations.account_of(invitation, profile)
        if game.seat_of(player):
            raise Conflict("already_seated", _("You are already in this game."))
        seat.player = player
        seat.save(update_fields=["player"])
        announce("game.accepted", game, player=player)
        if all(seat.is_taken for seat in game.lineup):
            _draw_seats_and_begin(game)
    return selectors.load_seat(seat.pk)


def decline(invitation: Invitation) -> None:
    with locked(invitation.seat.game_id) as game:
        if invitations.answer(invitation, Invitation.State.DECLINED):
            _cancel(game, "declined")


@invitations.responds_to(KIND)
def _respond(invitation: Invitation, accepts: bool) -> None:
    (accept if accepts else decline)(invitation)


def resign(seat: Seat, via: Via, *, if_unstarted: bool = False) -> None:
    """Leave a game under way, or call off one that has not started."""
    with locked(seat.game_id) as game:
        if game.is_waiting:
            _cancel(game, "withdrawn")
        elif if_unstarted and game.started_at:
            raise Conflict("game_started", _("The game has started, so it was not cancelled."))
        else:
            turns.leave(game, game.seat_with(seat.pk), via)


def expire(game: Game) -> None:
    """Cancel a game whose invitations have expired. The caller holds the game's lock."""
    now, unanswered = timezone.now(), Invitation.objects.filter(seat__game=game, state="open")
    expires_at = unanswered.aggregate(at=Min("expires_at", default=now))["at"]
    if expires_at <= now and not holds.current():
        _cancel(game, "expired")
    else:  # An outage or an email hold has postponed the expiry, or is about to.
        game.alarm_at = max(expires_at, now + outages.STEP)
        game.save(update_fields=["alarm_at"])


def tell_hosts(news: Sequence[Message]) -> None:
    """Email the host, once, about each of these invitations that bounced permanently."""
    failed = [each.topic.partition(":")[2] for each in news if each.kind == KIND and each.blamed_at]
    for invited in Invitation.objects.open().filter(pk__in=failed, inviter__isnull=False):
        ids = {"user": invited.inviter_id or 0, "invitation": invited.pk}
        told = Message.objects.filter(kind=GameMail.NOT_INVITED, topic=queue.topic(**ids))
        is_dead = recipients.known(invitation_delivery.address_of(invited)).bounced_at
        if is_dead and not told.filter(ids__invitation=invited.pk).exists():
            queue.enqueue(GameMail.NOT_INVITED, Priority.BULK, to=invited.inviter_id, **ids)


def _require_table(players: Sequence[Sitter]) -> None:
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise Invalid(_("A game has two, three or four players."))
    humans = [player for player in players if not isinstance(player, Bot)]
    if len(set(humans)) < len(humans):
        raise Invalid(_("A player can be in a game only once."))


def _set_up(players: int, terms: Terms, deal: rules.Deal | None, host: User | None) -> Game:
    if terms.pk is None:
        terms.save()
    game = Game(terms=terms, host=host, custom_deal=deal is not None)
    deal = deal or rules.Deal.shuffled(players, _chance)
    game.stored_deal = deal.to_json()
    game.deal_hash = deal.digest(game.salt)
    game.stored_position = rules.Position.opening(deal, players).to_json()
    return game


def _seat_for(sitter: Sitter) -> Seat:
    if isinstance(sitter, User):
        return Seat(player=sitter, bot=sitter.plays_as)
    return Seat(bot=sitter) if isinstance(sitter, Bot) else Seat(guest_name=sitter)


def _seated(game: Game, seats: list[Seat]) -> list[Seat]:
    for index, seat in enumerate(seats):
        seat.game, seat.index, seat.reserve_seconds = game, index, game.terms.reserve_seconds
        seat.allows_watching = game.terms.is_public
    return seats


def _draw_seats_and_begin(game: Game) -> None:
    """Shuffle the seats and start. Doing it last stops anyone declining because of their seat."""
    seats = list(game.lineup)
    game.seats.update(index=F("index") + MAX_PLAYERS)  # Avoids clashes in the unique constraint.
    for index, seat in enumerate(_chance.sample(seats, len(seats))):
        seat.index = index
    Seat.objects.bulk_update(seats, ["index"])
    flow.begin(selectors.games().get(pk=game.pk))


def _cancel(game: Game, reason: str) -> None:
    Invitation.objects.open().filter(seat__game=game).update(state=Invitation.State.WITHDRAWN)
    flow.end(game, Game.Status.CANCELLED, reason=reason)
