"""A forecast's log odds, split among themes that a fan would know."""

from typing import NamedTuple

from analytics.forecast.columns import Columns
from analytics.forecast.features import TRAIT_PAIRS
from analytics.forecast.outlook import Reason
from analytics.forecast.rates import allowed


class Theme(NamedTuple):
    """Features explained together. `if_less` is said of a fighter helped by less of the first one."""

    text: str
    features: tuple[str, ...]
    if_less: str | None = None


_STRIKING = ("strikes", "head_strikes", "distance_strikes", "strikes_thrown", "accuracy")
_WRESTLING = ("control", "takedowns", "shots")
_POWER = ("knockdowns", "knockouts")
_SUBMISSIONS = ("submission_tries", "submissions")

OPPOSITION = "Tougher recent opponents"
THEMES = (
    Theme("Older", ("age", "decline", "age_by_weight"), if_less="Younger"),
    Theme("Longer reach", ("reach", "reach_by_weight", "height"), if_less="Shorter reach"),
    Theme("Can fight southpaw", ("southpaw",), if_less="Orthodox stance"),
    Theme("More UFC fights", ("experience", "debut"), if_less="Fewer UFC fights"),
    Theme("Longer fights", ("bout_length",), if_less="Shorter fights"),
    Theme("Busier lately", ("activity",), if_less="More rest"),
    Theme("Margins in recent fights", ("form", "close_calls", "stamina", "xr_pct", "win_pct")),
    Theme("Striking offence", _STRIKING),
    Theme("Striking defence", allowed(*_STRIKING)),
    Theme("Wrestling and control", ("grappling_form", *_WRESTLING, *allowed(*_WRESTLING))),
    Theme("Knockout power", _POWER),
    Theme("Chin", allowed(*_POWER)),
    Theme("Submission game", (*_SUBMISSIONS, *allowed(*_SUBMISSIONS))),
    Theme("How their styles match", tuple(TRAIT_PAIRS)),
    Theme("Past odds, beyond the stats", ("market",)),
)


def explain(weights: dict[str, float], features: Columns, profiles: Columns) -> tuple[Reason, ...]:
    """The log odds of a single bout, theme by theme."""
    leads = {name: column.item(0) - column.item(1) for name, column in features.items()}
    # Form is told in its two parts, since close losses to the best can rate as well as wins do.
    opposition = profiles["form_opposition"].item(0) - profiles["form_opposition"].item(1)
    leads["form"] -= opposition
    reasons = [Reason(OPPOSITION, weights["form"] * opposition)]
    for theme in THEMES:
        pull = sum(weights[feature] * leads[feature] for feature in theme.features)
        has_less = pull * leads[theme.features[0]] < 0
        reasons.append(Reason(theme.if_less if has_less and theme.if_less else theme.text, pull))
    return tuple(reasons)
