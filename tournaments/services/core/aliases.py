"""Storing the other names under which a member appears in imported results."""

from collections.abc import Iterable, Sequence

from splendor_site.core.text import one_line
from tournaments.importing.names import same
from tournaments.models import Alias, League, Member
from tournaments.selectors.member_names import digest_of
from tournaments.services.core import former_members


def remember(
    league: League, names: Iterable[tuple[Member, str]], source: int | None = None
) -> None:
    """Store these aliases. With the id of an import as `source`, undoing it deletes them."""
    stored = Alias.objects.filter(member__league=league)
    held = set(stored.filter(source=source).values_list("member", "digest"))
    nameless = set(stored.filter(name="").values_list("member", "digest"))
    new = []
    for member, name in names:
        key = member.pk, (digest := digest_of(league, name))
        is_erased = key in nameless and member.left_at and not member.is_from_past
        shown = "" if is_erased or "@" in name[1:] else one_line(name)
        if shown and key in nameless:
            stored.filter(member=member, digest=digest).update(name=shown)
        if key not in held:
            held.add(key)
            new.append(Alias(member=member, source_id=source, digest=digest, name=shown))
    Alias.objects.bulk_create(new)


def add(league: League, names: Sequence[tuple[Member, str]]) -> bool:
    """Store the aliases, and merge any former member of such a name into the member.

    Returns whether a former member was merged.
    """
    remember(league, names)
    former = {same(str(each)): each for each in league.members.filter(is_from_past=True)}
    is_joined = False
    for member, name in names:
        old = None if member.is_from_past else former.get(same(name))
        if old and not former_members.have_met(old, member):
            join(former.pop(same(name)), member)
            is_joined = True
    return is_joined


def replace(league: League, member: Member, names: Sequence[str]) -> bool:
    """Replace the member's aliases. Returns whether a former member was merged.

    Games that were imported under a removed alias stay with the member.
    """
    dropped = {*map(same, member.other_names)} - {*map(same, names)}
    member.aliases.filter(digest__in=[digest_of(league, name) for name in dropped]).delete()
    return add(league, [(member, name) for name in names])


def join(former: Member, member: Member) -> None:
    """Move a former member's games, titles and name to `member`, and delete the former member."""
    former_members.move_results(former, member)
    remember(member.league, [(member, former.guest_name)])
    former.delete()
