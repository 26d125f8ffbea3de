"""Which events belong in each feed. An event is in none until it has a position."""

from django.db.models import Q, QuerySet

from games.models import Event, Terms
from splendor_site.accounts.models import User
from splendor_site.channels.webhooks.models import Webhook
from tournaments.models import Entry

# These go only to the player that they name, and not to the others at the table.
PERSONAL = ["game.turn", "game.invited"]
FOR_ALL_ENTRANTS = [
    "tournament.started",
    "tournament.paused",
    "tournament.resumed",
    "tournament.closed",
    "tournament.finished",
    "tournament.reopened",
    "round.published",
]


def of_player(user: User) -> QuerySet[Event]:
    entered = Entry.objects.filter(member__user=user, state=Entry.State.ACTIVE)
    at_table = Q(game__in=user.seats.values("game")) & ~Q(kind__in=PERSONAL)
    in_tournament = Q(kind__in=FOR_ALL_ENTRANTS, terms__in=entered.values("tournament__terms"))
    return _events().filter(Q(player=user) | at_table | in_tournament)


def of_league(league: int, *, organizing: bool) -> QuerySet[Event]:
    """Return a league's events. Only organizers get the game events of a private tournament."""
    terms = Terms.objects.filter(of_league=league)
    events = _events().filter(Q(terms__in=terms) | Q(of_league=league))
    is_open = Q(terms__in=terms.filter(visibility=Terms.Visibility.PUBLIC))
    return events if organizing else events.filter(is_open | ~Q(kind__startswith="game."))


def within_league(events: QuerySet[Event], league: int) -> QuerySet[Event]:
    return events.filter(Q(terms__of_league=league) | Q(of_league=league))


def players_concerned(after: int, last: int) -> set[int | None] | None:
    """Return at least the players whose feeds have these positions, or None for anyone."""
    events = Event.objects.filter(position__gt=after, position__lte=last)
    rows = set(events.values_list("kind", "player", "game__seats__player"))
    if any(kind in FOR_ALL_ENTRANTS for kind, *_players in rows):
        return None
    return {player for _kind, *players in rows for player in players}


def of_webhook(webhook: Webhook) -> QuerySet[Event]:
    return (
        of_league(webhook.league_id, organizing=True)
        if webhook.league_id
        else of_player(webhook.owner)
    )


def _events() -> QuerySet[Event]:
    return Event.objects.select_related("terms").order_by("position")
