"""What is known of each fighter on a given day, from the bouts entered so far and no others.

A profile has these columns:

    age, height, reach, southpaw      NaN if unknown
    pounds, women                     the weight class of the latest bout that had one, or NaN
    `Evidence.tallies`                sums over the fighter's bouts, most of which fade
    `rates.RATIOS`                    what they do and allow, against the league's rates
    form_*, grappling_*, market_*     ratings, each in the two parts that `MarginRatings` gives
"""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from analytics.forecast.columns import Columns, named, opposed, stacked
from analytics.forecast.constants import ProfileConstants
from analytics.forecast.evidence import Evidence
from analytics.forecast.rates import AdjustedRates
from analytics.forecast.ratings import MarginRatings
from analytics.forecast.sums import FadingSums, each_day
from analytics.maths import Array, Indices, day_in_years, in_years

PRICED_FINISHES = ("priced_to_ko", "priced_to_submit", "priced_to_be_kod", "priced_to_be_submitted")
RECENT_MINUTES_HALF_LIFE = 2.0  # It only decides when evidence is called thin.


@dataclass(frozen=True, slots=True)
class Build:
    """What is known of a fighter's body from outside history."""

    born: date | None = None
    height_in: float | None = None
    reach_in: float | None = None
    stance: str = ""

    def on(self, day: date) -> dict[str, float]:
        """The columns of a profile that it gives. What is unknown is NaN."""
        return {
            "age": day_in_years(day) - day_in_years(self.born) if self.born else np.nan,
            "height": self.height_in or np.nan,
            "reach": self.reach_in or np.nan,
            "southpaw": _southpaw(self.stance),
        }


def _southpaw(stance: str) -> float:
    return float(stance.title() in ("Southpaw", "Switch")) if stance else np.nan


def _tally_half_lives(constants: ProfileConstants) -> dict[str, float]:
    return {
        **dict.fromkeys(("bouts", "wins", "minutes", "rounds", "xr"), np.inf),
        "activity": constants.activity_half_life,
        "recent_minutes": RECENT_MINUTES_HALF_LIFE,
        "close_calls": constants.close_call_half_life,
        **dict.fromkeys(("late_rounds", "late_lead"), constants.late_round_half_life),
        **dict.fromkeys(("priced_bouts", *PRICED_FINISHES), constants.method_price_half_life),
    }


class FighterProfiles:
    """Every fighter's profile. A fighter is a position in the history's table of them, or DEBUTANT."""

    def __init__(self, fighters: pd.DataFrame, constants: ProfileConstants) -> None:
        size = len(fighters) + 1
        self.constants = constants
        # The listed weight is left out: it is today's, and gives away later moves between divisions.
        self._born = np.append(in_years(fighters["born"]), np.nan)
        self._builds = {
            "height": np.append(fighters["height_in"], np.nan),
            "reach": np.append(fighters["reach_in"], np.nan),
            "southpaw": np.append(fighters["stance"].map(_southpaw), np.nan),
        }
        self._weight_classes = np.full((size, 2), np.nan)
        half_lives = _tally_half_lives(constants)
        self._tally_names = list(half_lives)
        self._tallies = FadingSums(size, np.array(list(half_lives.values())))
        self._rates = AdjustedRates(size, constants)
        self._form = MarginRatings(
            size,
            ("form", "grappling"),
            constants.form_half_life,
            constants.form_prior,
            constants.form_opponent_prior,
        )
        self._market = MarginRatings(
            size,
            ("market",),
            constants.market_half_life,
            constants.market_prior,
            constants.market_opponent_prior,
        )

    @property
    def last_fought(self) -> Array:
        """By position, the date of the latest bout, as `in_years` gives it. 0 for a debutant."""
        return self._tallies.last_added

    def on(self, fighters: Indices, now: float | Array) -> Columns:
        """Profiles, in columns of the shape of `fighters`, on one day or on one for each."""
        return {
            **self._body(fighters, now),
            **named(("pounds", "women"), self._weight_classes[fighters]),
            **named(self._tally_names, self._tallies.on(fighters, now)),
            **self._rates.on(fighters, now),
            **self._form.on(fighters, now),
            **self._market.on(fighters, now),
        }

    def enter_bouts(self, evidence: Evidence) -> Columns:
        """Enter every bout. Gives both fighters' profiles on the morning of each, as if none had a line."""
        dates = evidence.years[:, None]
        return {
            **self._body(evidence.fighters, dates),
            **self._enter_weight_classes(evidence),
            **self._enter_tallies(evidence),
            **self._rates.enter(evidence),
            **self._enter_form(evidence),
            **self._market.on(evidence.fighters, dates),
        }

    def enter_lines(self, evidence: Evidence, margins: Array) -> Columns:
        """Enter each line's margin for the first fighter, or NaN. Gives the columns that this changes."""
        both = opposed(margins)
        return self._market.enter(evidence, {"market": both}, weights=np.isfinite(both).astype(float))

    def _body(self, fighters: Indices, now: float | Array) -> Columns:
        builds = {name: column[fighters] for name, column in self._builds.items()}
        return {"age": now - self._born[fighters], **builds}

    def _enter_weight_classes(self, evidence: Evidence) -> Columns:
        going_in = np.empty((len(evidence.years), 2, 2))
        for day, _ in each_day(evidence.years):
            fighters, classes = evidence.fighters[day], evidence.weight_class[day]
            going_in[day] = self._weight_classes[fighters]
            known = ~np.isnan(classes[:, 0])
            self._weight_classes[fighters[known]] = classes[known, None]
        return named(("pounds", "women"), going_in)

    def _enter_tallies(self, evidence: Evidence) -> Columns:
        amounts = stacked(evidence.tallies[name] for name in self._tally_names)
        going_in = np.empty(amounts.shape)
        for day, now in each_day(evidence.years):
            going_in[day] = self._tallies.on(evidence.fighters[day], now)
            self._tallies.add(evidence.fighters[day], now, amounts[day])
        return named(self._tally_names, going_in)

    def _enter_form(self, evidence: Evidence) -> Columns:
        constants, leads = self.constants, evidence.leads
        margin = (
            constants.margin_of_result * leads["result"]
            + constants.margin_of_rounds * leads["rounds"]
            + constants.margin_of_strikes * leads["strikes"]
        )
        # A longer bout shows more: one of ten minutes counts once, and an instant finish half.
        weights = 0.5 + evidence.totals["minutes"] / 20
        return self._form.enter(evidence, {"form": margin, "grappling": leads["control"]}, weights)
