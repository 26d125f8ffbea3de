"""Applying a season's slow-play rule. The caller holds the league's lock."""

from datetime import timedelta
from math import ceil

from splendor_site.core.rows import save, save_many
from splendor_site.mail.outbox.models import Message
from tournaments import phrases
from tournaments.mail_kinds import LeagueMail, ToPlayer
from tournaments.models import Act, Entry, Tournament
from tournaments.selectors import leagues, pace_table
from tournaments.selectors.pace_table import Totals
from tournaments.services.core import penalties
from tournaments.services.core.notifications import audit, tell_players
from tournaments.slow_play import SlowPlayRule
from tournaments.stages import Stage

EVERY = timedelta(hours=1)


def is_in_force(tournament: Tournament) -> bool:
    is_playing = tournament.stage == Stage.PLAYING and not tournament.league.paused_at
    return is_playing and tournament.slow_play_rule is not None


def enforce(tournament: Tournament) -> None:
    """Warn each slow player, and penalize those who stayed slow. Each happens once a season."""
    if not ((rule := tournament.slow_play_rule) and is_in_force(tournament)):
        return
    totals, untold = pace_table.totals(tournament), _not_yet_told()
    # After the cut, a penalty would change who should have been in the knockout.
    is_cut = tournament.rounds.filter(is_knockout=True, is_draft=False).exists()
    for entry in leagues.playing(tournament).exclude(slow_play=Entry.SlowPlay.PENALIZED):
        entry.tournament, own = tournament, totals[entry.player.pk if entry.player else 0]
        turns, time = own.turns - entry.earlier_turns, own.time - entry.earlier_time
        if entry.pk in untold:
            _count_from(entry, own)
        elif rule.is_broken_by(turns, time):
            reason = phrases.slow_play(ceil(time.total_seconds() / turns), rule.seconds)
            if not entry.slow_play:
                save(entry, slow_play=Entry.SlowPlay.WARNED)
                _count_from(entry, own)
                audit(Act.WARNED, tournament, None, member=entry.member, reason=reason)
                tell_players([entry.pk], ToPlayer.SLOW)
            elif rule.points and not is_cut:
                save(entry, slow_play=Entry.SlowPlay.PENALIZED)
                penalties.give(entry, rule.points, by=None, reason=reason)


def publish_change(tournament: Tournament, before: SlowPlayRule | None) -> None:
    """If the rule has changed, email the players. Earlier turns and warnings no longer count."""
    if tournament.slow_play_rule == before:
        return
    totals, entries = pace_table.totals(tournament), leagues.entries().filter(tournament=tournament)
    entries.filter(slow_play=Entry.SlowPlay.WARNED).update(slow_play="")
    for entry in entries:
        own = totals[entry.player.pk if entry.player else 0]
        entry.earlier_turns, entry.earlier_time = own.turns, own.time
    save_many(Entry, entries, "earlier_turns", "earlier_time")
    if tournament.is_open:
        tell_players([entry.pk for entry in entries if entry.is_active], ToPlayer.SLOW_RULE)


def _count_from(entry: Entry, totals: Totals) -> None:
    if entry.earlier_turns != totals.turns:
        save(entry, earlier_turns=totals.turns, earlier_time=totals.time)


def _not_yet_told() -> set[int]:
    """Return the ids of the entries whose email about the rule or a warning has not left."""
    unsent = Message.objects.pending().filter(kind=LeagueMail.ENTRY_NOTICE)
    kinds = {ToPlayer.SLOW, ToPlayer.SLOW_RULE}
    return {ids["entry"] for ids in unsent.values_list("ids", flat=True) if ids["what"] in kinds}
