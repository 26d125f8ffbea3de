"""What the site's operator does."""

from tests.simulation.club.actions.choosing import now_and_then


@now_and_then(times=0.5)
def send_a_test(club):
    _on_page_of(club, club.dice.choice(club.players), "test")


@now_and_then(times=0.5)
def try_again_now(club):
    assert club.site.post("/staff/", signed_in=club.staff).status_code == 302
    club.site.workers.hurry()
    club.note("staff try again now")


def resume(club, person):
    if not person.takes_no_mail:
        _on_page_of(club, person, "resume")


def _on_page_of(club, person, button):
    if account := club.site.account_of(person):
        answer = club.site.post(f"/staff/people/{account.pk}/", signed_in=club.staff, do=button)
        assert answer.status_code == 302
        club.note(f"staff press {button}", person=person)
