"""Look up a league's members by the names and aliases that appear in results."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping

from tournaments.importing.names import Matcher, same
from tournaments.models import Alias, League, Member


def digest_of(league: League, name: str) -> str:
    return hashlib.sha256(f"{league.pk} {same(name)}".encode()).hexdigest()


def members_of(league: League) -> dict[int, Member]:
    return league.members.select_related("user").in_bulk()


def matcher_for(league: League, members: Mapping[int, Member]) -> Matcher:
    """Return a Matcher that knows these members by their names, email addresses and aliases."""
    known = [(name, pk) for pk, m in members.items() for name in (*m.own_names, m.email) if name]
    by_digest = defaultdict(set)
    for digest, name, member in Alias.objects.filter(member__league=league).values_list(
        "digest", "name", "member"
    ):
        if member in members:
            by_digest[digest].add(member)
            known += [(name, member)] if name else []
    return Matcher(known, lambda name: by_digest.get(digest_of(league, name), ()))


def namesakes(league: League) -> list[tuple[Member, Member]]:
    """Return (former member, current member) pairs that share a name and are not yet checked."""
    if not (former := {same(str(each)): each for each in league.members.filter(is_from_past=True)}):
        return []
    return [
        (old, member)
        for member in league.members.filter(left_at=None).select_related("user").order_by("pk")
        for name in {*map(same, member.own_names)}
        if (old := former.get(name))
        and not (old.namesakes_checked_at and member.joined_at < old.namesakes_checked_at)
    ]
