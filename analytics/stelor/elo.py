"""Elo's update, with a K factor that follows how uncertain a rating is."""

import math
from dataclasses import dataclass

LOG_ODDS_PER_POINT = math.log(10) / 400


@dataclass(slots=True)
class Rating:
    """Elo points above the average fighter, and their variance."""

    points: float
    variance: float


def expectation(rating: float, opponent: float) -> float:
    """The chance of the outcome: even at equal ratings, ten to one at 400 points ahead."""
    return 1 / (1 + math.exp((opponent - rating) * LOG_ODDS_PER_POINT))


def contest(attack: Rating, defence: Rating, result: float, head_start: float = 0.0) -> None:
    """Move both ratings by K * (result - expectation), in opposite directions.

    `head_start` is the points that make two average fighters meet the base rate. It is
    added for this round only, so that the ratings stay differences from the average.

    With q = ln(10) / 400 and i = q^2 * p * (1 - p), each side's K is q * variance / (1 + i * both
    variances), the gain of a Kalman filter. A newcomer moves quickly, and moves an opponent less.
    """
    chance = expectation(attack.points + head_start, defence.points)
    information = LOG_ODDS_PER_POINT**2 * chance * (1 - chance)
    damping = 1 / (1 + information * (attack.variance + defence.variance))
    surprise = (result - chance) * LOG_ODDS_PER_POINT * damping
    attack.points += attack.variance * surprise
    defence.points -= defence.variance * surprise
    attack.variance *= 1 - attack.variance * information * damping
    defence.variance *= 1 - defence.variance * information * damping
