CHECKS = {}
THOROUGHLY = 0.2


class Broken(Exception):
    """Its arguments are the name of what should have held, and what was found."""


def check(when="thorough"):
    """For `function(club, season)`, which yields a sentence for each breach in a season at rest.

    It runs "always", only at the "end" of a life, or when a rest is "thorough": the first in each
    stage, and some others.
    """

    def register(function):
        CHECKS[function] = when
        return function

    return register


def judge(club, season, *, thoroughly):
    due = {"always", "thorough", "end"} if thoroughly else {"always"}
    if club.chance(THOROUGHLY) or season.stage != season.judged_in:
        due.add("thorough")
    season.judged_in = season.stage
    for function in (each for each, when in CHECKS.items() if when in due):
        for said in function(club, season):
            raise Broken(function.__name__, f"{season.name}: {said}")
