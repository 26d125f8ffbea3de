"""A merge keeps all that either account had."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clocks import holidays
from splendor_site.accounts.models import User
from splendor_site.core.rows import keys_to
from splendor_site.mail.outbox import recipients
from splendor_site.portal.account_merge import MERGED_APART
from tests.support.games import person, start_game
from tests.support.identity import merge
from tests.support.leagues import API, Contest, address, body
from tournaments.models import Member
from tournaments.services.core.former_members import PASSED_APART


def is_limited(key):
    """Whether two rows could clash once both point at the same user or member."""
    meta = key.model._meta
    unique = [*meta.unique_together, *(getattr(each, "fields", ()) for each in meta.constraints)]
    return not meta.auto_created and (key.unique or any(key.name in each for each in unique))


@pytest.mark.parametrize(("model", "apart"), [(User, MERGED_APART), (Member, PASSED_APART)])
def test_every_relation_can_simply_move_or_has_code_of_its_own(model, apart):
    keys = keys_to(model)
    assert {key.model for key in keys if is_limited(key)} <= apart <= {key.model for key in keys}
    # A model that is merged apart is skipped whole, so a further key of its needs code too.
    skipped = {f"{key.model.__name__}.{key.name}" for key in keys if key.model in apart}
    assert skipped <= {
        *("Member.user", "Member.addressee", "Seat.player", "Receipt.user", "PlayerLink.player"),
        *("Ban.user", "Ban.by", "Entry.member", "Chair.member", "ReportLine.member"),
    }


@pytest.mark.full
def test_no_row_that_points_at_either_account_is_lost(open_ladder, api):
    ladder = open_ladder("Ada", "Dev", "Eli")
    for name in ("Dev", "Eli"):
        ladder.beat(name, "Ada")
        Contest(api, person(name)).invite("Guest")
        body(ladder.of_league("open-tables", by=name, seats=3), 201)
    Member.objects.filter(user=person("Eli")).update(household="Elm Street")

    def counts(*users):
        keys = (key for key in keys_to(User) if key.model is not Member)
        return {k: k.model._base_manager.filter(**{f"{k.name}__in": users}).count() for k in keys}

    before = counts(person("Dev"), person("Eli"))
    after = counts(dev := merge("Dev", "Eli"))
    assert [key for key in before if after[key] < before[key]] == []
    assert dev.memberships.get().household == "Elm Street"


@pytest.mark.parametrize(("dead", "working"), [("Dev", "Eli"), ("Eli", "Dev")])
def test_email_goes_to_the_address_that_works(ada, deliver, dead, working):
    start_game(person(dead), ada)
    recipients.mark_bounced(address(dead), "No such user")
    deliver()
    assert merge("Dev", "Eli").email == address(working)
    assert [mail.to for mail in deliver() if "/play/" in mail.body] == [[address(working)]]


@pytest.mark.parametrize("names", [("Dev", "Eli"), ("Eli", "Dev")])
def test_the_lower_entrys_open_challenge_still_wins_a_rung(ladder, names):
    table = ladder.challenge("Eli", "Ben")
    merge(*names)
    ladder.resign(table, "Ben")
    assert ladder.order() == ["Ada", "Dev", "Ben", "Cleo"]


def test_beating_the_lower_entry_wins_only_its_place(ladder):
    table = ladder.challenge("Eli", "Dev")
    merge("Ada", "Dev")
    ladder.resign(table, "Ada")
    assert ladder.order() == ["Ada", "Ben", "Cleo", "Eli"]


def test_both_accounts_may_have_used_one_idempotency_key(api):
    clients = {name: api(person(name)) for name in ("Dev", "Eli")}

    def send(name, key):
        return clients[name].post(f"{API}/leagues/", {"name": name}, HTTP_IDEMPOTENCY_KEY=key)

    asked = [("Dev", "same"), ("Eli", "own"), ("Eli", "same")]
    first = [body(send(*each), 201) for each in asked]
    dev = merge("Dev", "Eli")
    assert [body(send(*each), 201) for each in asked[:2]] == first[:2]
    assert (send("Eli", "same").status_code, dev.leagues_organized.count()) == (422, 3)


def test_overlapping_holidays_are_joined(db):
    days = [timezone.now().date() + timedelta(days=number) for number in range(20)]
    early = holidays.book(person("Dev"), days[10], days[5])
    late = holidays.book(person("Eli"), days[15], days[8])
    assert merge("Dev", "Eli").holidays == [(early.start, late.end)]


def test_unsent_email_follows_and_a_second_invitation_ends(open_ladder, deliver):
    own, other = open_ladder("Dev"), open_ladder("Eli")
    own.invite("Eli")
    body(other.of_league("announcements", subject="Finals", text="On Friday"), 201)
    merge("Dev", "Eli")
    assert [mail.to for mail in deliver() if "Finals" in mail.subject] == [[address("Dev")]]
    assert [row["state"] for row in own.rows("entries")] == ["active", "withdrawn"]
