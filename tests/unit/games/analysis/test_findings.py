from games.analysis import Findings, Verdict

SWINGING = [[0.5, 0.5], [0.4, 0.6]] * 6


def slip(step, seat, loss, **more):
    return Verdict(step, seat, "pass", 0.9, 0.9 - loss, **{"missed_win": False, **more})


def test_each_seats_worst_comes_before_anothers_second_worst():
    big, small = [slip(step, 0, 0.5 - step / 10) for step in range(3)], slip(5, 1, 0.05)
    assert Findings(SWINGING, [], [*big, small]).turning_points == [*big[:2], small]


def test_of_four_seats_three_are_turning_points_and_there_is_room_for_all_on_request():
    slips = [slip(seat, seat, 0.1 + seat / 10) for seat in range(4)]
    findings = Findings(SWINGING, [], [*slips, slip(7, 3, 0.35)])
    assert (findings.turning_points, findings.worst(4)) == (slips[1:], slips)


def test_a_turn_that_changed_nothing_is_no_turning_point():
    won_anyway = slip(0, 0, 0.001, missed_win=True)
    assert Findings(SWINGING, [], [won_anyway, slip(1, 1, 0.01)]).turning_points == []
    assert Findings([[1, 0], [1, 0]], [], [slip(0, 0, 0.3)]).turning_points == []


def test_handing_a_rival_the_game_matters_even_to_a_player_who_had_little_to_lose():
    gift = slip(9, 0, 0.001, helped=2, gift=0.66)
    slips = [slip(step, 0, 0.2) for step in range(3)]
    assert gift in Findings(SWINGING, [], [*slips, gift]).turning_points
