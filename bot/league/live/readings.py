"""Chooses each break's totals from its readings, of which any one may be swapped or miscounted. Pure."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from analytics.xr.live import Totals

SMALL_CORRECTION = 2  # Strikes that a fighter's total can lose between two breaks with both readings right.


def totals_by_round(readings: Mapping[int, Sequence[Totals]]) -> dict[int, Totals]:
    """Each break's latest reading, among those that the other breaks don't contradict.

    `readings` has each break's, oldest first. Running totals rise, so two readings between which they fall
    can't both be right. Until the breaks' latest agree, the most contradicted is left out, or the oldest of
    equals.
    """
    kept = [(round_, reading) for round_ in sorted(readings) for reading in readings[round_]]
    while _count_contradictions(list(dict(kept).items())):
        contradictions = _count_contradictions(kept)
        del kept[max(sorted(contradictions), key=contradictions.__getitem__)]
    return dict(kept)


def _count_contradictions(readings: Sequence[tuple[int, Totals]]) -> Counter[int]:
    """By place in `readings`."""
    counts: Counter[int] = Counter()
    for earlier, later in combinations(range(len(readings)), 2):
        (earlier_round, before), (later_round, after) = readings[earlier], readings[later]
        if earlier_round < later_round and _strikes_fall(before, after):
            counts.update((earlier, later))
    return counts


def _strikes_fall(before: Totals, after: Totals) -> bool:
    return any(
        old["sig_landed"] - new["sig_landed"] > SMALL_CORRECTION
        for old, new in zip(before, after, strict=True)
        if "sig_landed" in old and "sig_landed" in new
    )
