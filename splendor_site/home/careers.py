"""A player's results, as far as one viewer may see them."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games import selectors
from games.accounts.models import User
from games.models import Game, Terms
from tournaments import scoring
from tournaments.models import League, Member, Score
from tournaments.selectors import leagues, tables


class Record(NamedTuple):
    opponent: User
    above: int
    level: int
    below: int


class Career:
    def __init__(self, player: User, viewer: User | None) -> None:
        self.player, self.viewer = player, viewer

    @property
    def is_visible(self) -> bool:
        shared = selectors.seen_by(self.viewer).filter(seats__player=self.player)
        return self.player == self.viewer or self.memberships().exists() or shared.exists()

    def games(self) -> QuerySet[Game]:
        seen = selectors.seen_by(self.viewer).filter(seats__player=self.player)
        return seen.filter(status=Game.Status.FINISHED).order_by("-ended_at")

    def memberships(self) -> QuerySet[Member]:
        public = League.objects.filter(tournaments__terms__visibility=Terms.Visibility.PUBLIC)
        allowed = Q(league__in=public)
        if self.viewer:
            allowed |= Q(league__in=leagues.leagues_of(self.viewer).values("pk"))
        return self.player.memberships.filter(allowed).select_related("league")

    def ratings(self) -> list[tuple[Member, list[float]]]:
        def history(member: Member) -> list[float]:
            games = tables.rated_finishes_by_member(member.league)
            return scoring.rating_history(games, [member.pk])[member.pk]

        return [(member, history(member)) for member in self.memberships()]

    def head_to_head(self) -> list[Record]:
        """Most met first. A league's games count by their standing result, corrections and all."""
        tallies: defaultdict[User, Counter[int]] = defaultdict(Counter)
        for places in (*self._casual_places(), *self._league_places()):
            own = places.pop(self.player)
            for opponent, place in places.items():
                tallies[opponent][(own < place) - (own > place)] += 1
        records = [Record(user, each[1], each[0], each[-1]) for user, each in tallies.items()]
        return sorted(records, key=lambda record: -(record.above + record.level + record.below))

    def _casual_places(self) -> list[dict[User, int]]:
        return [
            {seat.player: outcome.places[seat.index] for seat in game.seats.all() if seat.player}
            for game in self.games().filter(terms__link="")
            if (outcome := selectors.outcome(game))
        ]

    def _league_places(self) -> list[dict[User, int]]:
        own = Score.objects.filter(chair__member__in=self.memberships())
        scores = Score.objects.filter(result__stands_at__result__in=own.values("result"))
        by_result: defaultdict[int, dict[User, int]] = defaultdict(dict)
        allowed = Q(chair__table__tournament__terms__visibility=Terms.Visibility.PUBLIC)
        if self.viewer:
            allowed |= Q(chair__member__league__in=leagues.leagues_of(self.viewer).values("pk"))
        for score in scores.filter(allowed).select_related("chair__member__user"):
            if user := score.chair.member.user:
                by_result[score.result_id][user] = score.place
        return list(by_result.values())
