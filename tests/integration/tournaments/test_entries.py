import pytest

from splendor_site.accounts.models import Address, Invitation
from splendor_site.accounts.services import people
from tests.support.leagues import API, Contest, address, body, refusal


def states(contest):
    return [row["state"] for row in contest.rows("entries")]


def test_an_invitation_is_mailed_and_enters_nobody(new_ladder, deliver):
    entered = new_ladder.invite("Ada", "Ben")
    assert [row["email"] for row in entered] == [address("Ada"), address("Ben")]
    assert sorted(mail.to[0] for mail in deliver()) == [address("Ada"), address("Ben")]
    assert states(new_ladder) == ["invited", "invited"]
    assert people.owner_of(address("Ada")) is None


def test_an_address_given_twice_is_one_entry_and_one_mail(new_ladder, deliver):
    first = new_ladder.invite("Ada")
    again = new_ladder.post("entries", emails=["ADA@example.org", "ada@example.org"])
    assert body(again, 201) == {"results": first, "next": None}
    assert len(deliver()) == 1


def test_accepting_joins_the_league_and_can_be_repeated(new_ladder):
    new_ladder.invite("Ada")
    ada, waiting = new_ladder.client("Ada"), f"{API}/tournaments/invitations/"
    assert [row["id"] for row in body(ada.get(waiting))["results"]] == [new_ladder.id]
    assert [body(new_ladder.post("accept", "Ada"))["state"] for _ in range(2)] == ["active"] * 2
    assert [row["id"] for row in body(ada.get(f"{API}/leagues/"))["results"]] == [new_ladder.league]
    assert body(ada.get(waiting))["results"] == []


def test_declining_can_be_repeated_and_hides_the_tournament(new_ladder):
    new_ladder.invite("Ada")
    assert [body(new_ladder.post("decline", "Ada"))["state"] for _ in range(2)] == ["declined"] * 2
    assert new_ladder.get(by="Ada").status_code == 404


@pytest.mark.parametrize(("first", "second"), [("accept", "decline"), ("decline", "accept")])
def test_an_answer_cannot_be_reversed(new_ladder, first, second):
    new_ladder.invite("Ada")
    state = body(new_ladder.post(first, "Ada"))["state"]
    assert refusal(new_ladder.post(second, "Ada")) == (409, "invitation_closed")
    assert states(new_ladder) == [state]


def test_an_expired_invitation_is_refused_until_it_is_sent_again(new_ladder, clock):
    new_ladder.invite("Ada")
    clock.shift(Invitation.LIFETIME)
    assert refusal(new_ladder.post("accept", "Ada")) == (409, "invitation_closed")
    body(new_ladder.act_on("Ada", "invite-again"))
    assert body(new_ladder.post("accept", "Ada"))["state"] == "active"


def test_an_invitation_taken_back_is_neither_mailed_nor_accepted(new_ladder, deliver):
    new_ladder.invite("Ada")
    body(new_ladder.act_on("Ada", "withdraw"))
    assert deliver() == []
    assert refusal(new_ladder.post("accept", "Ada")) == (409, "invitation_closed")


def test_an_organizer_needs_no_invitation_to_play(new_ladder, deliver):
    new_ladder.invite("Olga")
    assert states(new_ladder) == ["active"]
    assert deliver() == []


def test_only_staff_can_accept_for_others(new_ladder):
    answer = new_ladder.post("entries", emails=[address("Ada")], accepted=True)
    assert refusal(answer) == (403, "staff_only")
    assert states(new_ladder) == []


def test_staff_enter_new_and_invited_addresses_without_asking(api, staff, deliver):
    ladder = Contest(api, staff)
    ladder.invite("Ada")
    ladder.invite("Ada", "Ben", accepted=True)
    assert states(ladder) == ["active", "active"]
    assert deliver() == []


def test_a_player_with_two_addresses_is_entered_once(api, staff, ada):
    Address.objects.create(user=ada, email=address("Countess"))
    ladder = Contest(api, staff)
    ladder.admit("Ada")
    answer = ladder.post("entries", emails=[address("Countess")], accepted=True)
    assert refusal(answer) == (409, "already_entered")


def test_a_newcomer_starts_at_the_bottom_but_a_founder_who_answers_late_keeps_their_seed(
    new_ladder,
):
    new_ladder.invite("Ada", "Ben")
    body(new_ladder.post("accept", "Ben"))
    new_ladder.start()
    new_ladder.invite("Cleo", "Dev")
    for name in ("Dev", "Cleo", "Ada"):
        body(new_ladder.post("accept", name))
    assert new_ladder.order() == ["Ada", "Ben", "Dev", "Cleo"]


def test_withdrawing_closes_the_gap_and_can_be_repeated(ladder):
    for _ in range(2):
        body(ladder.act_on("Ben", "withdraw", by="Ben"))
    assert ladder.figures("rank") == {"Ada": 1, "Cleo": 2, "Dev": 3, "Eli": 4}


def test_a_player_who_withdrew_returns_only_by_invitation_and_keeps_their_record(ladder):
    ladder.beat("Ben", "Ada")
    body(ladder.act_on("Ben", "withdraw", by="Ben"))
    assert refusal(ladder.post("accept", "Ben")) == (409, "invitation_closed")
    body(ladder.act_on("Ben", "invite-again"))
    body(ladder.post("accept", "Ben"))
    ben = ladder.standings()["Ben"]
    assert (ben["rank"], ben["won"], ben["rating"]) == (5, 1, 1516)
