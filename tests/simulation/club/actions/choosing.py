"""The two sorts of action, and how often each is chosen."""

ON_TURN, NOW_AND_THEN = {}, {}
FAVOURITE = 300  # The weight of `Setup.favourite`. The others add up to about 130.


def on_turn(weight):
    """For `action(club, person, prompt)`: one of the things to do about a game that waits."""

    def register(action):
        ON_TURN[action] = weight
        return action

    return register


def now_and_then(times):
    """For `action(club)`, which is done about so many times in a life, while the site is up."""

    def register(action):
        NOW_AND_THEN[action] = times
        return action

    return register


def take_turn(club, person, prompt):
    favourite = club.setup.favourite
    weights = [FAVOURITE if each.__name__ == favourite else ON_TURN[each] for each in ON_TURN]
    [action] = club.dice.choices(list(ON_TURN), weights)
    action(club, person, prompt)


def plan(club):
    for action, times in NOW_AND_THEN.items():
        part = club.dice.expovariate(times)
        while part < 1:
            club.agenda.after(club.setup.eventful * part, club.once_up, action, club)
            part += club.dice.expovariate(times)
