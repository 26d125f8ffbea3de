from games.rules import Reserved, view
from tests.support.tables import after, reserved, table

POSITION = after(table(players=3), "reserve deck 2", "reserve 301")


def test_a_card_from_a_deck_is_seen_only_by_its_holder():
    assert view(POSITION, 0).hands[0].reserved == reserved(205, secret=True)
    for viewer in (1, 2, None):
        assert view(POSITION, viewer).hands[0].reserved == (Reserved(None, 2, secret=True),)


def test_a_card_reserved_face_up_stays_public():
    assert view(POSITION, None).hands[1].reserved == reserved(301)


def test_leaving_does_not_show_a_card_from_a_deck():
    assert "id=205" in repr(view(POSITION, 0))
    assert "id=205" not in repr(view(after(POSITION, "leave 0"), None))


def test_nothing_in_a_hand_is_secret_after_the_end():
    assert view(after(POSITION, "end"), None).hands == POSITION.hands
