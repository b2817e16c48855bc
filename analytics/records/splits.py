"""One fighter's bouts, cut by how and when they ended, by round, and by whom they were against."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from analytics.maths import Indices
from analytics.records.book import RecordBook
from analytics.records.rates import Rate, rates, rounds_in
from analytics.styles.model import STYLES

OUTPUT = ("strike_rate", "absorbed_rate", "takedown_rate", "xr_share")
STANCES = ("Orthodox", "Southpaw", "Switch")
FIRST_LATE_ROUND = 3


class WonLost(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @classmethod
    def of(cls, results: Iterable[str]) -> "WonLost":
        tally = Counter(results)
        return cls(tally["win"], tally["loss"], tally["draw"])


@dataclass(frozen=True)
class HowAndWhen:
    """`endings` are by method ("ko", "sub", "dec" or "dq") and round, which is None for a decision.

    `early` and `late` are strikes landed a minute before FIRST_LATE_ROUND and from it on. Both are over the
    `long_fights` that got that far, or quick finishes would pass for a fast start.
    """

    endings: dict[tuple[str, int | None], WonLost]
    average_seconds: float
    output: dict[int, dict[str, Rate]]  # Each of OUTPUT, by round.
    rounds: dict[int, int]  # How many of each are behind `output`.
    early: float
    late: float
    long_fights: int

    def as_data(self) -> dict[str, Any]:
        """In lists of rows, for JSON or a frame."""
        endings = [
            {"method": method, "round": number, **record._asdict()}
            for (method, number), record in self.endings.items()
        ]
        output = [
            {
                "round": number,
                "rounds": self.rounds[number],
                **{stat: rate.value for stat, rate in each.items()},
            }
            for number, each in self.output.items()
        ]
        return vars(self) | {"endings": endings, "output": output}


def how_and_when(book: RecordBook, fighter_id: str) -> HowAndWhen:
    rows = book.rows_of(fighter_id)
    results, methods, end_rounds, seconds = _columns(book, rows, "result", "method", "end_round", "seconds")
    endings = defaultdict(list)
    for result, method, end_round in zip(results, methods, end_rounds.tolist(), strict=True):
        if result != "nc":
            endings[method, None if method == "dec" else end_round].append(result)
    own, number = rounds_in(book, rows), book.rounds["round"]
    rounds = Counter(sorted(number[own].tolist()))
    long_fights = book.rounds["bout"][own & (number == FIRST_LATE_ROUND)]
    early, late = (
        rates(book, ["strike_rate"], rounds_in(book, long_fights) & part)["strike_rate"].value
        for part in (number < FIRST_LATE_ROUND, number >= FIRST_LATE_ROUND)
    )
    return HowAndWhen(
        endings={ending: WonLost.of(endings[ending]) for ending in sorted(endings, key=str)},
        average_seconds=float(seconds.mean()) if len(rows) else np.nan,
        output={each: rates(book, OUTPUT, own & (number == each)) for each in rounds},
        rounds=dict(rounds),
        early=early,
        late=late,
        long_fights=len(long_fights),
    )


def splits(book: RecordBook, fighter_id: str) -> dict[str, dict[str, WonLost]]:
    """A fighter's record in each kind of bout, by group and then by kind. Styles not yet met are left out."""
    rows = book.rows_of(fighter_id)
    results, chance, scheduled = _columns(book, rows, "result", "chance", "scheduled_rounds")
    stance = np.asarray(book.history.fighters["stance"].array[book.bouts["fighter"].to_numpy()[rows ^ 1]])
    [style] = _columns(book, rows ^ 1, "style")
    groups = {
        "bouts": {
            "As favourite": chance > 0.5,
            "As underdog": chance < 0.5,
            "Five-round fights": scheduled == 5,
        },
        "stances": {each: stance == each for each in STANCES},
        "styles": {each: style == each for each in STYLES if each in style},
    }
    return {
        group: {kind: WonLost.of(results[chosen]) for kind, chosen in kinds.items()}
        for group, kinds in groups.items()
    }


def _columns(book: RecordBook, rows: Indices, *names: str) -> list[np.ndarray]:
    return [np.asarray(book.bouts[name].array[rows]) for name in names]
