from django.utils.translation import gettext as _

from games.accounts.models import User
from games.outbox.models import Priority
from games.outbox.queue import enqueue
from games.refusals import Conflict, Forbidden, Invalid
from games.services import lobby
from tournaments import wording
from tournaments.models import Chair, Challenge, Entry, Table, Tournament
from tournaments.selectors import ladders, leagues, tables
from tournaments.services import results
from tournaments.services.events import announce
from tournaments.services.locking import locked


def challenge(tournament: Tournament, player: User, defender_id: int) -> Table:
    """Start a game between the player and the entry they challenge, with seats drawn."""
    with locked(tournament) as tournament:
        challenger = leagues.entry_of(player, tournament)
        if not (challenger and challenger.is_active):
            raise Forbidden("not_entered", _("You do not play on this ladder."))
        defender = leagues.entries().filter(tournament=tournament, pk=defender_id).first()
        if defender is None:
            raise Invalid(_("The defender is not an entry of this ladder."))
        _require_allowed(tournament, challenger, defender)
        table = _set_table(tournament, [challenger, defender])
        Challenge.objects.create(table=table, challenger=challenger, defender=defender)
        announce("challenge.made", tournament, player=defender.player, table=table.pk)
        if table.entries[0] != defender:  # Otherwise their turn mail leaves now and says enough.
            enqueue("challenged", Priority.TURN, table=table.pk)
        return tables.tables().get(pk=table.pk)


def _require_allowed(tournament: Tournament, challenger: Entry, defender: Entry) -> None:
    if tournament.started_at is None:
        raise Conflict("not_started", _("The ladder is not open yet."))
    results.collect(tournament.league)  # A game that has just ended counts, swept or not.
    situation = ladders.situation(tournament, ladders.rungs(tournament))
    if obstacle := situation.obstacle(challenger.pk, defender.pk):
        reason = wording.why_not(obstacle, situation, challenger.pk, defender.pk)
        raise Conflict(obstacle.value, reason)


def _set_table(tournament: Tournament, entries: list[Entry]) -> Table:
    by_player = {entry.player: entry for entry in entries if entry.player}
    if len(by_player) < len(entries):
        raise Conflict("no_account", _("That player has no account to play online with."))
    game = lobby.start(list(by_player), tournament.terms, draw_seats=True)
    table = tournament.tables.create(game=game)
    seated = [by_player[seat.player] for seat in game.seats.all() if seat.player]
    Chair.objects.bulk_create(
        Chair(table=table, index=index, entry=entry, member_id=entry.member_id)
        for index, entry in enumerate(seated)
    )
    return table
