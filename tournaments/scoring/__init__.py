"""Places, points, tie-breaks and ratings. Pure: players are ids, and figures are exact."""

from tournaments.scoring.finishes import Finish, Finishes, Mark, places, points
from tournaments.scoring.ranking import TIE_BREAKS, Ranked, rank
from tournaments.scoring.ratings import FIRST_RATING, rate, rating_history, ratings
from tournaments.scoring.tallies import Tally, tally

__all__ = [
    "FIRST_RATING",
    "TIE_BREAKS",
    "Finish",
    "Finishes",
    "Mark",
    "Ranked",
    "Tally",
    "places",
    "points",
    "rank",
    "rate",
    "rating_history",
    "ratings",
    "tally",
]
