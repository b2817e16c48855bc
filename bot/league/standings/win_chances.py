"""Each player's chance of finishing a card on top, over the ways that its remaining bouts can end.

Every run of results is counted if there are few, and otherwise a seeded sample of them. Players who finish
level share that run, so the chances sum to 1.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analytics.forecast.outlook import Forecast
from analytics.maths import Array
from analytics.points import Call, Method, Rules, score
from bot.league.standings.ranking import Merit

RUNS = 5000  # A sampled chance then has a standard error of at most 0.7 points.
NO_WINNER = 0.019  # The share of UFC bouts that are drawn or no contests.
RARE_ENDING = 0.0004  # For each that forecasts leave out, such as one side's win by DQ in one round.
POSSIBLE = 1e-6  # For what no sampled run has, but that can't be ruled out.
LEADERS = 10  # A player is ruled out if they can't catch one of these.
PICKS_DEALT = 64  # A secret pick is one of this many, which are spread as the endings' chances are.

Merits = NDArray[np.int64]  # Each a `Merit.number`, with a column for each player.


class BoutToCome(NamedTuple):
    endings: tuple[Call | None, ...]  # All that can still happen. None is a bout with no winner.
    chances: tuple[float, ...]
    rules: Rules
    picks: tuple[Call | None, ...] | None  # Each player's, or None while they are secret.

    @classmethod
    def of(cls, forecast: Forecast, rules: Rules, picks: Sequence[Call | None] | None) -> "BoutToCome":
        # A stoppage during a break is recorded in the round before it.
        rounds = range(max(forecast.rounds_fought, 1), forecast.rounds + 1)
        stoppages = (Method.KO, Method.SUB, Method.DQ)
        chances: dict[Call | None, float] = {
            Call(side, method, round_): RARE_ENDING
            for side in (0, 1)
            for method in stoppages
            for round_ in rounds
        }
        chances |= {ending: chance for ending, chance in forecast.chances.items() if chance}
        chances[None] = NO_WINNER
        total = sum(chances.values())
        shares = tuple(chance / total for chance in chances.values())
        return cls(tuple(chances), shares, rules, None if picks is None else tuple(picks))


@lru_cache(maxsize=256)  # A night's posts ask for the same ones at every rewriting.
def win_chances(merits: tuple[Merit, ...], bouts: tuple[BoutToCome, ...]) -> tuple[float, ...]:
    """In the order of `merits`, which is what each player has so far. 0 and 1 are certain."""
    if not merits:
        return ()
    so_far = np.array([merit.number for merit in merits])
    shown = [(payouts(bout, bout.picks), np.array(bout.chances)) for bout in bouts if bout.picks is not None]
    secret = [bout for bout in bouts if bout.picks is None]
    distinct = [_without_repeats(*each) for each in shown] if not secret else []
    if not secret and prod(len(chances) for _, chances in distinct) <= RUNS:
        chances = _shares(*_every_run(so_far, distinct))
        return tuple((chances / chances.sum()).tolist())

    chances = _shares(_sampled_runs(so_far, shown, secret), np.ones(RUNS))
    most_in_secret = sum(int(payouts(bout, bout.endings).max()) for bout in secret)
    chances = np.maximum(chances / RUNS, POSSIBLE * _can_catch(so_far, shown, most_in_secret))
    # Somebody whose picks are all still secret could win too.
    outsider = POSSIBLE if secret and most_in_secret >= so_far.max() else 0
    return tuple((chances / (chances.sum() + outsider)).tolist())


def payouts(bout: BoutToCome, picks: Sequence[Call | None]) -> Merits:
    """What these picks earn, with a row for each of the bout's endings."""
    earned = {pick: [_earned(pick, ending, bout.rules) for ending in bout.endings] for pick in set(picks)}
    return np.array([earned[pick] for pick in picks]).T


@lru_cache(maxsize=2048)
def _earned(pick: Call | None, ending: Call | None, rules: Rules) -> int:
    if pick is None or ending is None:
        return 0
    earned = score(pick, ending, rules)
    return Merit(earned.points, earned.perfect, earned.winner).number


def _without_repeats(paid: Merits, chances: Array) -> tuple[Merits, Array]:
    """Endings that pay everyone the same are as good as one."""
    merged: dict[tuple[int, ...], float] = {}
    for row, chance in zip(map(tuple, paid.tolist()), chances.tolist(), strict=True):
        merged[row] = merged.get(row, 0) + chance
    return np.array(list(merged)), np.array(list(merged.values()))


def _every_run(so_far: Merits, bouts: Sequence[tuple[Merits, Array]]) -> tuple[Merits, Array]:
    """The final merits after each run of results, and each run's chance."""
    finals, weights = so_far[None], np.ones(1)
    for paid, chances in bouts:
        finals = (finals[:, None] + paid).reshape(-1, len(so_far))
        weights = np.outer(weights, chances).ravel()
    return finals, weights


def _sampled_runs(
    so_far: Merits, shown: Sequence[tuple[Merits, Array]], secret: Sequence[BoutToCome]
) -> Merits:
    random = np.random.default_rng(0)
    finals = np.tile(so_far, (RUNS, 1))
    for paid, chances in shown:
        finals += paid[random.permutation(_spread(chances, RUNS))]
    for bout in secret:
        chances = np.array(bout.chances)
        paid = payouts(bout, [bout.endings[index] for index in _spread(chances, PICKS_DEALT)])
        endings = random.permutation(_spread(chances, RUNS))
        picks = random.integers(PICKS_DEALT, size=finals.shape, dtype=np.uint8)
        finals += paid.ravel().take(endings[:, None] * PICKS_DEALT + picks)
    return finals


def _spread(chances: Array, count: int) -> NDArray[np.intp]:
    """That many indexes of `chances`, each as often as its chance says."""
    return np.searchsorted(chances.cumsum(), (np.arange(count) + 0.5) / count)


def _shares(finals: Merits, weights: Array) -> Array:
    runs, players = np.nonzero(finals == finals.max(axis=1, keepdims=True))
    return np.bincount(players, (weights / np.bincount(runs))[runs], finals.shape[1]).astype(float)


def _can_catch(
    so_far: Merits, shown: Sequence[tuple[Merits, Array]], most_in_secret: int
) -> NDArray[np.bool_]:
    """Whether each player can draw level with each of the leaders, taken one at a time."""
    leaders = np.argsort(-so_far)[:LEADERS]
    best_margins = so_far[:, None] - so_far[leaders] + most_in_secret
    for paid, _ in shown:
        best_margins += (paid[:, :, None] - paid[:, None, leaders]).max(axis=0)
    return np.asarray((best_margins >= 0).all(axis=1))
