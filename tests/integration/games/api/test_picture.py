import pytest

from games import selectors
from games.lobby import services as lobby
from games.models import Via
from games.presenting import fonts, picture
from splendor_site.accounts.services import people
from tests.support.games import fresh
from tests.support.rest import url


@pytest.mark.parametrize(
    "name",
    [
        "山田 さくら",
        "张伟",
        "김민준",
        "Zoë Łęcka-Dvořák",
        "Nguyễn",
        "Їжак Ольга",
        "Γιώργος",
        "Şükrü",
    ],
)
def test_a_name_in_a_common_script_is_kept(name):
    assert fonts.legible(name) == name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Rene\u0301e", "Renée"),
        ("Ben 🎲", "Ben"),
        ("🎲", "Player 2"),
        ("محمد", "Player 2"),
        ("प्रिया", "Player 2"),
        ("Ben สมชาย", "Player 2"),
    ],
)
def test_what_cannot_be_drawn_is_left_out_or_replaced(game, ben, name, drawn):
    people.change(ben, name=name)
    lobby.resign(game.seat_at(0), Via.API)
    seen = selectors.sight(fresh(game), None)
    assert picture.headline(seen) == f"Game {game.pk}: {drawn} won"


def test_names_that_differ_only_in_accents_or_kanji_give_different_pictures(api, game, ada, ben):
    def drawn(name):
        people.change(ben, name=name)
        return api(ada).get(url(game, "picture"), HTTP_ACCEPT="image/png").content

    assert len({drawn(name) for name in ("Zoe", "Zoë", "山田", "田中")}) == 4


def test_a_long_name_is_cut_to_its_room():
    short = fonts.shortened("山" * 40, 20, 210)
    assert short == "山" * 9 + "…"
