"""The model's inputs. Each function takes both fighters' profiles, and gives named columns.

A column has a value for each side of each bout, and nothing in one depends on which name comes first.
"""

from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement

import numpy as np

from analytics.forecast.columns import Columns, both_sides, opponents, rows_of
from analytics.forecast.constants import ProfileConstants
from analytics.forecast.profiles import PRICED_FINISHES
from analytics.forecast.rates import FINISHING_RATES, RATIOS, allowed
from analytics.maths import Array, Indices

USUAL_AGE = 29.0  # Taken for a fighter whose birth date is unknown.
AGES_SEEN = (18.0, 50.0)  # The fit says nothing of any other.
USUAL_HEIGHT = 70.0
REACH_PER_HEIGHT = 1.025
USUAL_MINUTES = 10.0
USUAL_POUNDS = 165.0
HEAVYWEIGHT_ABOVE = 205

# Each trait is the mean of some features.
TRAITS = {
    "striking": ("strikes", "head_strikes", "distance_strikes"),
    "hittable": allowed("strikes", "head_strikes", "distance_strikes"),
    "wrestling": ("control", "takedowns", "shots"),
    "controllable": allowed("control", "takedowns"),
    "power": ("knockdowns", "knockouts"),
    "chinny": allowed("knockdowns", "knockouts"),
    "hunting": ("submission_tries",),
    "in_form": ("form",),
    "ageing": ("age",),
}
OWN_TRAIT_PAIRS = {f"{a}_with_{b}": (a, b) for a, b in combinations_with_replacement(TRAITS, 2)}
OPPOSED_TRAIT_PAIRS = {f"{a}_against_{b}": (a, b) for a, b in combinations(TRAITS, 2)}
TRAIT_PAIRS = OWN_TRAIT_PAIRS | OPPOSED_TRAIT_PAIRS

# How a bout ends depends on these features of the winner, and on the same of the loser.
_ENDING_RATES = ("head_strikes", "strikes_thrown", "control", "shots", *FINISHING_RATES)
ENDING_FEATURES = (
    *("age", "height", "reach", "experience", "debut", "bout_length"),
    *_ENDING_RATES,
    *allowed(*_ENDING_RATES),
)


@dataclass(frozen=True)
class Pairings:
    """Bouts as the model sees them."""

    features: Columns  # The winner's regression takes the difference between the sides in each.
    ending_features: Columns  # Here a side stands for that fighter being the winner.
    rounds: Indices

    def __getitem__(self, rows: Indices | slice) -> "Pairings":
        return Pairings(rows_of(self.features, rows), rows_of(self.ending_features, rows), self.rounds[rows])


def pair(profiles: Columns, weight_class: Array, rounds: Indices, constants: ProfileConstants) -> Pairings:
    """Set each bout's two profiles against each other."""
    bout = setting(profiles, weight_class, rounds)
    features = {
        **age(profiles, bout, constants),
        **build(profiles, bout),
        **experience(profiles, constants),
        **form(profiles, constants),
        **rates(profiles),
        **market(profiles),
    }
    features |= trait_pairs(features)
    endings = winner_and_loser(features) | bout | priced_finishes(profiles, constants)
    return Pairings(features, endings, rounds)


def setting(profiles: Columns, weight_class: Array, rounds: Indices) -> Columns:
    """The bout's weight and length. One with no weight class takes the mean of its fighters' latest."""

    def booked_or_latest(booked: Array, latest: Array) -> Array:
        either_or_mean = (np.fmax(latest, opponents(latest)) + np.fmin(latest, opponents(latest))) / 2
        return np.where(np.isnan(booked[:, None]), either_or_mean, booked[:, None])

    pounds = booked_or_latest(weight_class[:, 0], profiles["pounds"])
    return {
        "weight": _or_zero(pounds - USUAL_POUNDS),
        "heavyweight": (pounds > HEAVYWEIGHT_ABOVE).astype(float),
        "women": _or_zero(booked_or_latest(weight_class[:, 1], profiles["women"])),
        "five_rounds": both_sides((rounds > 3).astype(float)),
    }


def age(profiles: Columns, bout: Columns, constants: ProfileConstants) -> Columns:
    over_usual = _or_zero(profiles["age"].clip(*AGES_SEEN) - USUAL_AGE)
    return {
        "age": over_usual,
        "decline": np.maximum(over_usual + USUAL_AGE - constants.decline_age, 0),
        "age_by_weight": over_usual * bout["weight"],
    }


def build(profiles: Columns, bout: Columns) -> Columns:
    """An unknown reach is guessed from the height. What is still unknown favours neither fighter."""
    height, reach = profiles["height"], profiles["reach"]
    reach = np.where(np.isnan(reach), height * REACH_PER_HEIGHT, reach)
    reach_over_mean = _or_zero(reach - opponents(reach)) / 2
    return {
        "reach": reach_over_mean,
        "reach_by_weight": reach_over_mean * bout["weight"],
        "height": _or_zero(np.where(np.isnan(height), opponents(height), height) - USUAL_HEIGHT),
        "southpaw": _or_zero(profiles["southpaw"]),
    }


def experience(profiles: Columns, constants: ProfileConstants) -> Columns:
    bouts, prior = profiles["bouts"], constants.record_prior
    return {
        "experience": np.log1p(bouts),
        "debut": (bouts == 0).astype(float),
        "bout_length": np.log((profiles["minutes"] + prior * USUAL_MINUTES) / (bouts + prior)),
        "activity": profiles["activity"],
    }


def form(profiles: Columns, constants: ProfileConstants) -> Columns:
    """How well a fighter has done. The first is the main one, and the rest correct it."""
    return {
        "form": profiles["form_margins"] + profiles["form_opposition"],
        "grappling_form": profiles["grappling_margins"] + profiles["grappling_opposition"],
        "close_calls": profiles["close_calls"],
        "stamina": profiles["late_lead"] / (profiles["late_rounds"] + constants.late_round_prior),
        "xr_pct": _share(profiles["xr"], profiles["rounds"], constants.xr_prior),
        "win_pct": _share(profiles["wins"], profiles["bouts"], constants.record_prior),
    }


def rates(profiles: Columns) -> Columns:
    """0 is the league's rate."""
    return {name: np.log(profiles[name]) for name in RATIOS}


def market(profiles: Columns) -> Columns:
    """How much more highly earlier closing lines rated a fighter than their statistics would explain."""
    return {"market": profiles["market_margins"] + profiles["market_opposition"]}


def trait_pairs(features: Columns) -> Columns:
    """Each product of two of a fighter's traits, and of one of theirs with another of the opponent's."""
    own = {trait: sum(features[part] for part in parts) / len(parts) for trait, parts in TRAITS.items()}
    others = {trait: opponents(np.asarray(column)) for trait, column in own.items()}
    return {
        **{name: np.asarray(own[a] * own[b]) for name, (a, b) in OWN_TRAIT_PAIRS.items()},
        **{name: own[a] * others[b] for name, (a, b) in OPPOSED_TRAIT_PAIRS.items()},
    }


def winner_and_loser(features: Columns) -> Columns:
    return {
        **{f"winner_{name}": features[name] for name in ENDING_FEATURES},
        **{f"loser_{name}": opponents(features[name]) for name in ENDING_FEATURES},
    }


def priced_finishes(profiles: Columns, constants: ProfileConstants) -> Columns:
    """How earlier method prices had the winner winning, and the loser losing."""
    bouts = profiles["priced_bouts"] + constants.method_price_prior
    means = {name: profiles[name] / bouts for name in PRICED_FINISHES}
    return means | {name: opponents(means[name]) for name in ("priced_to_be_kod", "priced_to_be_submitted")}


def _share(won: Array, of: Array, prior: float) -> Array:
    return (won + prior / 2) / (of + prior)


def _or_zero(column: Array) -> Array:
    return np.where(np.isnan(column), 0.0, column)
