"""One bout's forecast: the joint chances of winner, method and round, from which every figure derives."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import fsum, tanh
from operator import mul

import numpy as np
import pandas as pd

from analytics.arguments import require_one_of
from analytics.errors import InvalidArgument
from analytics.forecast.blend import blend, blend_weights, line_log_odds
from analytics.forecast.constants import CHOSEN
from analytics.forecast.grid import METHODS, chances_in, grid_of
from analytics.maths import Array
from analytics.points import STANDARD_RULES, Call, Method, Rules, full_calls, score

THE_LINE = "The betting line"
DETAILS = "Smaller details"  # The reason for whatever no plain advantage accounts for. It is no factor.
MOST_FACTORS = 4
SMALLEST_SHIFT = 0.01

# Six decimal prices, or six chances: side 0 by KO/TKO, submission and decision, and then side 1.
MethodPrices = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Reason:
    text: str  # Said of the side that it helps.
    pull: float  # What it adds to the first fighter's log odds.


@dataclass(frozen=True, slots=True)
class Factor:
    text: str  # Said of `side`, such as "Younger".
    side: int
    shift: float  # The win chance that it adds to that side.


@dataclass(frozen=True, slots=True)
class RatedPick:
    call: Call
    points: float  # Expected.


@dataclass(frozen=True)
class Forecast:
    """The chance of each way that a bout can end.

    The chances are for a bout that has a winner by knockout, submission or decision.
    """

    chances: dict[Call, float]
    rounds: int
    reasons: tuple[Reason, ...] = ()  # Their pulls sum to the first fighter's log odds.
    bouts: tuple[int, int] = (0, 0)  # Each fighter's earlier UFC bouts.
    thin: tuple[int, ...] = ()  # The sides with too little recent cage time to go on.
    market: float | None = None  # The betting line's own chance for the first fighter, if it is blended in.
    rounds_fought: int = 0  # In a forecast made at a break. No finish in those rounds has any chance.

    @property
    def factors(self) -> tuple[Factor, ...]:
        """The reasons that move the win chance most, largest first, each by what it would lose without it."""
        log_odds = fsum(reason.pull for reason in self.reasons)
        factors = []
        for reason in self.reasons:
            if reason.text == DETAILS:
                continue
            # A chance is (1 + tanh(log odds / 2)) / 2. In this form, a swap mirrors the shift exactly.
            shift = abs(tanh(log_odds / 2) - tanh((log_odds - reason.pull) / 2)) / 2
            factors.append(Factor(reason.text, side=int(reason.pull < 0), shift=shift))
        factors.sort(key=lambda factor: -factor.shift)
        return tuple(factor for factor in factors[:MOST_FACTORS] if factor.shift >= SMALLEST_SHIFT)

    def chance(
        self,
        side: int | None = None,
        method: Method | None = None,
        round: int | None = None,  # noqa: A002
    ) -> float:
        """The chance of every ending that matches whatever is given."""
        if side is not None:
            require_one_of("side", side, (0, 1))
        if method is not None:
            require_one_of("method", method, METHODS)
        if round is not None:
            require_one_of("round", round, range(1, self.rounds + 1))
        return fsum(
            chance
            for call, chance in self.chances.items()
            if side in (None, call.side) and method in (None, call.method) and round in (None, call.round)
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for each ending: side, method, round (missing for a decision) and chance."""
        rows = [(call.side, str(call.method), call.round, chance) for call, chance in self.chances.items()]
        return pd.DataFrame(rows, columns=["side", "method", "round", "chance"]).astype({"round": "Int64"})

    def best_picks(self, rules: Rules = STANDARD_RULES, count: int = 3) -> list[RatedPick]:
        """The picks worth the most points on average, best first."""
        payoffs = _payoffs(rules, self.rounds)
        chances = [self.chances[ending] for ending in payoffs]
        worth = [(pick, fsum(map(mul, points, chances))) for pick, points in payoffs.items()]
        return [RatedPick(*each) for each in sorted(worth, key=lambda each: -each[1])[:count]]

    def mirrored(self) -> "Forecast":
        """Its chances alone, with the fighters the other way round."""
        chances = {replace(ending, side=1 - ending.side): each for ending, each in self.chances.items()}
        return Forecast(chances, self.rounds)

    def with_market(
        self, first_chance: float | None, method_prices: MethodPrices | None = None
    ) -> "Forecast":
        """The blend with a betting line, if there is one.

        The line moves who wins. Its method prices, if it has them, move only how each fighter would.
        """
        if first_chance is None:
            return self
        if not 0 <= first_chance <= 1:
            raise InvalidArgument(
                f"A line is the first fighter's chance, from 0 to 1, and not {first_chance}."
            )
        if self.market is not None:
            raise InvalidArgument("This forecast already has a line in it.")
        if self.rounds_fought:
            raise InvalidArgument("A line belongs in the forecast before the bout, not in one from a break.")
        lines, debuts = np.array([first_chance]), np.array([0 in self.bouts])
        grids = grid_of(self.chances, self.rounds)[None]
        blended = blend(grids, lines, _as_chances(method_prices)[None], debuts, CHOSEN.blend)
        line_weight, model_weight = (weights.item() for weights in blend_weights(debuts, CHOSEN.blend))
        line = Reason(THE_LINE, line_weight * line_log_odds(lines).item())
        return replace(
            self,
            chances=chances_in(blended[0], self.rounds),
            reasons=(line, *(Reason(each.text, model_weight * each.pull) for each in self.reasons)),
            market=first_chance,
        )


def _as_chances(prices: MethodPrices | None) -> Array:
    """By sides and METHODS, or NaN if there are none. A margin may be left in them."""
    if not prices:
        return np.full((2, len(METHODS)), np.nan)
    decimal = all(price > 1 for price in prices)
    if len(prices) != 2 * len(METHODS) or not (decimal or all(0 < price < 1 for price in prices)):
        raise InvalidArgument(f"{prices} are neither six decimal prices nor six chances.")
    by_side = np.reshape(prices, (2, len(METHODS)))
    return np.asarray(1 / by_side if decimal else by_side, float)


def market_chance(decimal_first: float, decimal_second: float) -> float:
    """The first fighter's chance implied by decimal odds, with the margin taken off both in proportion."""
    return decimal_second / (decimal_first + decimal_second)


@lru_cache(maxsize=64)
def _payoffs(rules: Rules, rounds: int) -> dict[Call, list[int]]:
    """What each pick earns against each ending. Both are the same calls, in one order."""
    calls = full_calls(rounds)
    return {pick: [score(pick, ending, rules).points for ending in calls] for pick in calls}
