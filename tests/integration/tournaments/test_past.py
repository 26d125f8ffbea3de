import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from splendor_site.mail.outbox.models import Message
from tests.support.forms import complaints, form_posting_to, untouched
from tests.support.games import person
from tests.support.leagues import API, body, refusal
from tests.support.pages import browser_of, page, submit
from tests.support.pasts import elo, old_games, ratings_of, spreadsheet, upload
from tournaments.models import Alias, HistoryImport, Member, PastGame

pytestmark = pytest.mark.usefixtures("reply_address")

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eli"]
TWO_GAMES = "Date,Winner,Loser | 2024-01-05,Eli,Old Hand | 2024-01-05,Eli,Old Hand"


def send(office, shown, **changes):
    url = shown.request["PATH_INFO"]
    return office.post(url, untouched(form_posting_to(url, shown)) | changes)


def test_ratings_equal_a_second_computation_and_no_rung_moves(ladder):
    ladder.beat("Ben", "Ada")
    order, mail = ladder.order(), Message.objects.count()
    games = old_games([*NAMES, "Old Hand"], 300)
    later = [game for game in games if game[0].year > 2022]
    for part in (later, games):
        assert body(upload(ladder, spreadsheet(part)))["problems"] == []
    today = (timezone.localdate(), {"Ben": 1, "Ada": 0})
    assert ratings_of(ladder) == pytest.approx(elo([*games, today]))
    assert (ladder.order(), Message.objects.count()) == (order, mail)
    assert ladder.figures("played")["Cleo"] == 0


def test_a_preview_stores_nothing_and_a_second_import_adds_nothing(ladder):
    preview = body(upload(ladder, TWO_GAMES, "dry_run=true"))
    assert preview["games"] == [{"date": "2024-01-05", "places": {"Eli": 1, "Old Hand": 2}}] * 2
    assert (preview["unknown"], PastGame.objects.count()) == (["Old Hand"], 0)
    assert [body(upload(ladder, text))["new"] for text in (TWO_GAMES, TWO_GAMES.lower())] == [2, 0]
    assert body(upload(ladder, TWO_GAMES + " | 2024-01-05,Eli,Old Hand"))["new"] == 1
    assert Member.objects.get(guest_name="Old Hand").left_at


def test_undoing_an_import_leaves_the_league_as_it_was(ladder, office):
    before = list(Member.objects.order_by("pk").values())
    first, second = (body(upload(ladder, TWO_GAMES.replace("05", d)))["id"] for d in ("05", "06"))
    assert ladder.organizer.delete(f"{API}/imports/{first}/").status_code == 204
    assert PastGame.objects.count() == 2
    submit(office, page("undo-import", second))
    assert list(Member.objects.order_by("pk").values()) == before


def test_nothing_is_imported_while_a_question_is_open(ladder):
    text = "Date,Winner,Loser | 2/4/2024,Ada,Ben | 2024-01-20,Ada,Ben"
    answer = body(upload(ladder, text))
    [question] = answer["questions"]
    assert (answer["doubtful_date"], answer["id"], PastGame.objects.count()) == (
        "2/4/2024",
        None,
        0,
    )
    assert (question["parameter"], list(question["choices"])) == (
        "dates",
        ["day_first", "month_first"],
    )
    assert body(upload(ladder, text, "dates=month_first"))["games"][0]["date"] == "2024-02-04"
    assert PastGame.objects.count() == 2


def test_a_sheet_without_dates_takes_one_that_is_not_in_the_future(ladder):
    text = "Winner,Loser | Ada,Ben | Ben,Ada | Ben,Ada"
    assert [each["code"] for each in body(upload(ladder, text))["questions"]] == ["date"]
    assert refusal(upload(ladder, text, "date=2999-01-01")) == (400, "invalid")
    body(upload(ladder, text, "date=2024-03-01"))
    games = [(0, {"Ada": won, "Ben": 1 - won}) for won in (1, 0, 0)]
    assert ratings_of(ladder) == pytest.approx(elo(games))


def test_the_page_asks_about_dates_and_doubtful_names_and_remembers_the_answer(ladder, office):
    url, text = page("history", ladder.league), "Date,Winner,Loser,Score\n2/4/2024,Cleo B.,Ada,15-9"
    shown = office.post(url, {"file": SimpleUploadedFile("old.csv", text.encode())})
    assert "can be read in two ways" in shown.text
    shown = send(office, shown, dates="day_first")
    assert "Who is “Cleo B.”?" in shown.text
    assert "Answer the questions first" in send(office, shown, **{"import": ""}).text
    answer = {"names-Cleo B.": Member.objects.get(user=person("Cleo")).pk}
    assert "have changed since the preview" in send(office, shown, **answer, **{"import": ""}).text
    shown = send(office, shown, **answer)
    assert "2 April 2024: Cleo beat Ada, 15\N{EN DASH}9" in " ".join(shown.text.split())
    assert send(office, shown, **{"import": ""}).status_code == 302
    assert ratings_of(ladder) == {"Cleo": 1516, "Ada": 1484}
    assert body(upload(ladder, text, "dates=day_first"))["new"] == 0


@pytest.mark.parametrize(
    "choice",
    [{"encoding": "klingon"}, {"encoding": "utf-32"}, {"header": 9}, {"date": "1066-10-14"}],
)
def test_a_choice_that_is_refused_keeps_the_file_and_the_columns(ladder, office, choice):
    file = SimpleUploadedFile("old.csv", b"Date,Ki,Kit\n2024-01-05,Ada,Ben")
    shown = office.post(page("history", ladder.league), {"file": file})
    shown = send(office, shown, **{"columns-B": "loser", "columns-C": "winner"}, **choice)
    assert complaints(shown)
    assert "Ben beat Ada" in shown.text


def test_only_what_a_preview_showed_is_imported_with_its_fingerprint(ladder):
    fingerprint = body(upload(ladder, TWO_GAMES, "dry_run=true"))["fingerprint"]
    body(upload(ladder, "Date,Winner,Loser | 2024-01-05,Eli,Old Hand"))
    assert refusal(upload(ladder, TWO_GAMES, f"fingerprint={fingerprint}")) == (
        409,
        "preview_changed",
    )


def test_by_rest_a_shared_name_is_a_question_and_an_address_is_no_name(season):
    swiss = season("swiss", ["Kim", "Kim", "Lee"])
    text = "Date,Winner,Loser | 2024-01-05,Kim,Lee | 2024-01-05,x@example.org,Lee"
    answer = body(upload(swiss, text))
    assert ([problem["row"] for problem in answer["problems"]], answer["id"]) == ([3], None)
    assert [(each["code"], each["about"]) for each in answer["questions"]] == [("name", "Kim")]
    names = json.dumps({"kim": answer["doubtful"][0]["candidates"][1]["id"]})
    assert body(upload(swiss, text, names=names))["new"] == 1
    assert body(upload(swiss, text))["questions"] == []


def test_names_that_are_nested_too_deeply_are_refused(new_ladder):
    assert refusal(upload(new_ladder, TWO_GAMES, names="[" * 100_000)) == (400, "invalid")


def test_a_former_member_who_joins_the_roster_or_is_identified_keeps_their_games(ladder):
    body(upload(ladder, TWO_GAMES + " | 2024-02-05,Nickname,Eli"))
    body(upload(ladder, "Name,Email | old hand,old@example.org", route="roster"))
    assert Member.objects.get(email="old@example.org", left_at=None).past_scores.count() == 2
    url = f"{API}/members/{Member.objects.get(guest_name='Nickname').pk}/identify/"
    eli, ada = (Member.objects.get(user=person(name)).pk for name in ("Eli", "Ada"))
    assert refusal(ladder.organizer.post(url, {"member": eli})) == (409, "have_met")
    assert body(ladder.organizer.post(url, {"member": ada}))["rating"] > 1516


def test_profiles_and_head_to_head_include_the_past_and_a_deleted_name_goes(ladder):
    body(upload(ladder, text := TWO_GAMES + " | 2024-02-05,Ada,Eli"))
    ladder.beat("Eli", "Ada")
    ladder.standings()
    eli = person("Eli")
    [record] = body(ladder.client("Ben").get(f"{API}/players/{eli.pk}/"))["head_to_head"]
    assert (record["name"], record["above"], record["below"]) == ("Ada", 1, 1)
    assert "Old Hand" in browser_of(person("Ben")).get(eli.get_absolute_url()).text
    ladder.client("Eli").post(f"{API}/me/delete/", {"sure": True})
    assert body(upload(ladder, text))["new"] == 0
    assert "Eli" not in ratings_of(ladder)
    assert HistoryImport.objects.count() == 1
    body(upload(ladder, text + " | 2024-03-05,Eli,Ben"))
    assert not Alias.objects.filter(name="Eli")


def test_a_rosters_rating_is_started_from_and_its_zone_is_lent(ladder):
    roster = (
        "Name,Email,Elo,Time zone | Ada,ada@example.org,{},Tokyo | Ben,ben@example.org,high,Mars"
    )
    notes = body(upload(ladder, roster.format(1700), route="roster"))["notes"]
    assert [note[:13] for note in notes] == ["Row 3: “high”", "Row 3: “Mars”"]
    assert (ladder.figures("rating")["Ada"], str(person("Ada").zone)) == (1700, "Asia/Tokyo")
    ladder.beat("Ben", "Ada")
    ladder.standings()
    body(upload(ladder, roster.format(1676), route="roster"))
    assert ratings_of(ladder) == pytest.approx(elo([(0, {"Ben": 1, "Ada": 0})], Ada=1700))


def test_past_champions_are_typed_in_once_and_can_be_removed(ladder, office):
    for name, year in [("ada", 2021), ("Old Hand", 2023), ("ada", 2021)]:
        shown = submit(
            office, page("add-champion", ladder.league), name=name, year=year, title="Cup"
        )
    assert "already listed" in shown
    rows = body(ladder.of_league("past-champions", "Ben"))["results"]
    assert [(row["name"], row["year"]) for row in rows] == [("Old Hand", 2023), ("Ada", 2021)]
    assert "title from Old Hand" in submit(office, page("remove-champion", rows[0]["id"]))
    assert "Old Hand" not in office.get(page("champions", ladder.league)).text
