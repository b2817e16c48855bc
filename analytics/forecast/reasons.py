"""A forecast's log odds, split among advantages that a fan would know.

An advantage is only ever said of the fighter who has it. Where a theme's pull goes to the other one, as the
regression's corrections sometimes make it, it is put among the DETAILS, which are never shown.
"""

from typing import NamedTuple

from analytics.forecast.columns import Columns
from analytics.forecast.features import TRAIT_PAIRS, TRAITS
from analytics.forecast.outlook import DETAILS, Reason
from analytics.forecast.rates import allowed


class Theme(NamedTuple):
    """An advantage: leading in the sum of the features `more`, less those of `less`."""

    text: str
    more: tuple[str, ...] = ()
    less: tuple[str, ...] = ()
    also: tuple[str, ...] = ()  # Features that count towards its pull, and don't say who has it.

    @property
    def features(self) -> tuple[str, ...]:
        return self.more + self.less + self.also


_STRIKES = ("strikes", "head_strikes", "distance_strikes")
_STRIKING_STYLE = ("strikes_thrown", "accuracy")
_POWER = ("knockdowns", "knockouts")
_WRESTLING = ("control", "takedowns")
_SUBMISSIONS = ("submission_tries", "submissions")

THEMES = (
    Theme("Younger", less=("age",), also=("decline", "age_by_weight")),
    Theme("Longer reach", ("reach",), also=("reach_by_weight", "height")),
    Theme("Can fight southpaw", ("southpaw",)),
    Theme("More UFC experience", ("experience",), also=("debut", "bout_length")),
    Theme("Fights more often", ("activity",)),
    Theme("Better recent showings", ("form",), also=("close_calls", "stamina", "xr_pct", "win_pct")),
    Theme("Tougher recent opponents", ("opposition",)),
    Theme("Lands more strikes lately", _STRIKES, also=_STRIKING_STYLE),
    Theme("Gets hit less lately", less=allowed(*_STRIKES), also=allowed(*_STRIKING_STYLE)),
    Theme(
        "Better wrestling lately",
        _WRESTLING,
        allowed(*_WRESTLING),
        also=("grappling_form", "shots", *allowed("shots")),
    ),
    Theme("More knockout power", _POWER),
    Theme("Better chin", less=allowed(*_POWER)),
    Theme("Better submission game", _SUBMISSIONS, allowed(*_SUBMISSIONS)),
    Theme("Favoured in past fights", ("market",)),
    Theme("Higher peak rating", ("peak_rating",)),  # Only in a forecast of primes.
)


def explain(weights: dict[str, float], features: Columns, profiles: Columns) -> tuple[Reason, ...]:
    """The log odds of a single bout, theme by theme."""
    leads = {name: column.item(0) - column.item(1) for name, column in features.items()}
    # Form is told in its two parts, since close losses to the best can rate as well as wins do.
    leads["opposition"] = profiles["form_opposition"].item(0) - profiles["form_opposition"].item(1)
    leads["form"] -= leads["opposition"]
    pulls = {
        name: weight * leads[name] for name, weight in (weights | {"opposition": weights["form"]}).items()
    }
    # A product of two traits is no advantage that a fan could look up, so each trait takes half of it.
    for name, traits in TRAIT_PAIRS.items():
        for trait in traits:
            pulls[TRAITS[trait][0]] += pulls[name] / 2

    reasons, details = [], 0.0
    for theme in (each for each in THEMES if each.features[0] in pulls):
        pull = sum(pulls[name] for name in theme.features)
        advantage = sum(leads[name] for name in theme.more) - sum(leads[name] for name in theme.less)
        if pull * advantage > 0:
            reasons.append(Reason(theme.text, pull))
        else:
            details += pull
    return (*reasons, Reason(DETAILS, details))
