"""Plain facts about how someone fights, each set against their division.

Unlike the metrics that styles are clustered on, rates here are over all of a fighter's time and targets
are shares of strikes landed, so that they agree with the Stats page and with what a fan can look up.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from analytics.styles.metrics import PERCENT, Metric


class Measure(NamedTuple):
    """`more` and `less` are said of a fighter, and go on "than 90% of lightweights"."""

    metric: Metric
    topic: str  # A fighter is given one trait on each at most.
    more: str
    less: str | None = None  # None where having little of it tells a fan nothing.
    interest: float = 1.0


def _rate(label: str, count: str, minutes: int, prior_minutes: float = 15) -> Metric:
    unit = "a minute" if minutes == 1 else f"per {minutes} minutes"
    return Metric(label, unit, count, "minutes", minutes, prior_minutes)


def _share(label: str, count: str, base: str, prior_minutes: float = 15) -> Metric:
    return Metric(label, PERCENT, count, base, 100, prior_minutes)


MEASURES = {
    "volume": Measure(
        _rate("Strikes thrown", "sig_attempted", 1),
        "pace",
        "throws more strikes",
        "throws fewer strikes",
        0.85,
    ),
    "landed": Measure(_rate("Strikes landed", "sig_landed", 1), "pace", "lands more strikes", None, 0.88),
    "accuracy": Measure(
        _share("Strike accuracy", "sig_landed", "sig_attempted"),
        "accuracy",
        "strikes more accurately",
        None,
        0.9,
    ),
    "knockdowns": Measure(_rate("Knockdowns", "knockdowns", 15, 30), "power", "scores more knockdowns"),
    "power": Measure(
        Metric("Knockdowns", "per 100 thrown", "knockdowns", "sig_attempted", 100, 30),
        "power",
        "scores more knockdowns per strike",
        None,
        0.9,
    ),
    "absorbed": Measure(
        _rate("Strikes absorbed", "their_sig_landed", 1), "defence", "gets hit more", "gets hit less", 0.95
    ),
    "evasion": Measure(
        _share("Strike defence", "their_sig_missed", "their_sig_attempted"),
        "defence",
        "makes opponents miss more",
        None,
        0.85,
    ),
    "dropped": Measure(
        _rate("Knockdowns suffered", "their_knockdowns", 15, 30),
        "chin",
        "gets dropped more often",
        None,
        0.85,
    ),
    "takedowns": Measure(_rate("Takedowns", "td_landed", 15), "wrestling", "lands more takedowns"),
    "shots": Measure(
        _rate("Takedowns attempted", "td_attempted", 15),
        "wrestling",
        "tries more takedowns",
        "tries fewer takedowns",
        0.85,
    ),
    "takedown_defence": Measure(
        _share("Takedown defence", "their_td_missed", "their_td_attempted", 30),
        "resistance",
        "is harder to take down",
        "is easier to take down",
        0.95,
    ),
    "control": Measure(
        _share("Time in control", "control_minutes", "minutes"), "control", "spends more time in control"
    ),
    "controlled": Measure(
        _share("Time being controlled", "their_control_minutes", "minutes"),
        "resistance",
        "spends more time being controlled",
        "spends less time being controlled",
        0.85,
    ),
    "submissions": Measure(
        _rate("Submission attempts", "sub_attempts", 15, 30), "submissions", "tries more submissions"
    ),
    "head": Measure(
        _share("Strikes to the head", "head_landed", "sig_landed"),
        "target",
        "goes to the head more",
        None,
        0.85,
    ),
    "body": Measure(
        _share("Strikes to the body", "body_landed", "sig_landed"),
        "target",
        "goes to the body more",
        None,
        0.85,
    ),
    "legs": Measure(
        _share("Strikes to the legs", "leg_landed", "sig_landed"),
        "target",
        "kicks the legs more",
        None,
        0.9,
    ),
    "distance": Measure(
        _share("Strikes at distance", "distance_landed", "sig_landed"),
        "position",
        "fights at range more",
        None,
        0.85,
    ),
    "clinch": Measure(
        _rate("Clinch strikes", "clinch_landed", 15), "position", "lands more in the clinch", None, 0.85
    ),
    "ground": Measure(
        _rate("Ground strikes", "ground_landed", 15), "position", "lands more ground strikes", None, 0.9
    ),
}
TRAIT_METRICS = {key: measure.metric for key, measure in MEASURES.items()}
SHARES_OF = {  # What a percentage is of, by its metric's base.
    "minutes": "of the time",
    "sig_attempted": "of those thrown",
    "sig_landed": "of those landed",
    "their_sig_attempted": "avoided",
    "their_td_attempted": "stopped",
}
FEWEST_TRAITS, MOST_TRAITS = 2, 3
TELLING = 0.7  # What a trait beyond the fewest must score.


@dataclass(frozen=True, slots=True)
class Trait:
    key: str  # Of MEASURES.
    more: bool  # Whether the fighter has more of it than their peers, or less.
    value: float  # Their own figure, in the metric's unit.
    beyond: float  # The share of their peers who are strictly on the other side of it.
    peers: str  # Such as "bantamweights".

    @property
    def claim(self) -> str:
        """Such as "lands more takedowns than 99%"."""
        measure = MEASURES[self.key]
        return f"{measure.more if self.more else measure.less} than {min(int(100 * self.beyond), 99)}%"

    @property
    def text(self) -> str:
        """Such as "Lands more takedowns than 99% of bantamweights"."""
        return f"{self.claim.capitalize()} of {self.peers}"

    @property
    def figure(self) -> str:
        """Such as "6.1 per 15 minutes" or "40% of the time"."""
        metric = MEASURES[self.key].metric
        return (
            f"{metric.write(self.value)} {SHARES_OF[metric.base] if metric.unit == PERCENT else metric.unit}"
        )


def telling_traits(own: pd.DataFrame, others: pd.DataFrame, peers: str) -> list[Trait]:
    """The few measures on which a fighter stands furthest from the others, most telling first.

    `own` is one row. Both have MEASURES under "raw" and "shrunk". A trait states the raw figure, but counts
    only as far as the shrunk one bears it out, so that one lucky night defines nobody.
    """
    raw_and_shrunk = (2, len(MEASURES))
    figures, rivals = own.to_numpy().reshape(raw_and_shrunk), others.to_numpy().reshape(-1, *raw_and_shrunk)
    known = np.maximum((~np.isnan(rivals)).sum(axis=0), 1)
    above, below = (rivals < figures).sum(axis=0) / known, (rivals > figures).sum(axis=0) / known
    scored = []
    for place, (key, measure) in enumerate(MEASURES.items()):
        for more, (raw, shrunk) in ((True, above[:, place]), (False, below[:, place])):
            if (more or measure.less) and min(raw, shrunk) > 0.5:
                trait = Trait(key, more, float(figures[0, place]), float(raw), peers)
                scored.append((measure.interest * min(raw, shrunk), trait))
    by_topic: dict[str, Trait] = {}
    for score, trait in sorted(scored, key=lambda each: -each[0]):
        if len(by_topic) < (MOST_TRAITS if score >= TELLING else FEWEST_TRAITS):
            by_topic.setdefault(MEASURES[trait.key].topic, trait)
    return list(by_topic.values())
