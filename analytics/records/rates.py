"""The record book's rates over any chosen rounds, such as a fighter's last five fights or a division's."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from analytics.maths import Indices
from analytics.records.book import RecordBook
from analytics.records.statistics import STATISTICS

# What the Stats pages and their JSON call each of these STATISTICS.
CAREER_RATES = {
    "strikes_landed": "strike_rate",
    "strikes_absorbed": "absorbed_rate",
    "strike_accuracy": "strike_accuracy",
    "strike_defence": "strike_defence",
    "knockdowns": "knockdown_rate",
    "knocked_down": "knocked_down_rate",
    **{f"{kind}_share": f"{kind}_share" for kind in ("head", "body", "leg", "distance", "clinch", "ground")},
    "takedowns": "takedown_rate",
    "takedown_accuracy": "takedown_accuracy",
    "takedown_defence": "takedown_defence",
    "submissions": "sub_attempt_rate",
    "control": "control_share",
    "controlled": "controlled_share",
}


class Rate(NamedTuple):
    value: float  # NaN with nothing to go on.
    total: float
    base: float


def rates(book: RecordBook, stats: Iterable[str], chosen: np.ndarray) -> dict[str, Rate]:
    """Over the rows of `book.rounds` where `chosen` is true."""
    own = np.flatnonzero(chosen)
    # Each row is followed by the opponent's, which is how a measure finds what they did.
    pairs = np.column_stack([own, own ^ 1]).ravel()
    rounds, found = {name: column[pairs] for name, column in book.rounds.items()}, {}
    for stat in stats:
        counts, bases = (each[::2] for each in STATISTICS[stat].read(rounds))
        known = ~np.isnan(counts)
        total, base = float(counts[known].sum()), float(bases[known].sum())
        found[stat] = Rate(float(STATISTICS[stat].rate(total, base)), total, base)
    return found


def career_rates(book: RecordBook, bouts: Indices) -> dict[str, Rate]:
    """CAREER_RATES over some rows of `book.bouts`."""
    found = rates(book, CAREER_RATES.values(), rounds_in(book, bouts))
    return {key: found[stat] for key, stat in CAREER_RATES.items()}


def latest_recorded(book: RecordBook, fighter_id: str, count: float) -> Indices:
    """A fighter's latest rows of `book.bouts` that have statistics. `count` may be infinite."""
    recorded = np.unique(book.rounds["bout"][rounds_in(book, book.rows_of(fighter_id))])
    return recorded[int(max(len(recorded) - count, 0)) :]


def rounds_in(book: RecordBook, bouts: Indices) -> np.ndarray:
    """Which rows of `book.rounds` belong to these rows of `book.bouts`."""
    wanted = np.zeros(len(book.bouts), bool)
    wanted[bouts] = True
    return wanted[book.rounds["bout"]]
