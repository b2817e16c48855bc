"""Who is ahead of whom. Every table and every card's places are ordered by this."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple


class Merit(NamedTuple):
    """What entrants are compared on, in order. The greater is ahead, and equals share a place."""

    points: int
    perfect_picks: int
    right_winners: int

    @property
    def number(self) -> int:
        """One card's merit as a single number, which adds up and compares as the three parts do."""
        return (self.points * 1000 + self.perfect_picks) * 1000 + self.right_winners


def places(merits: Iterable[Merit], players: Iterable[Merit]) -> list[int]:
    """The place of each merit among the players': 1, plus the number of players who are ahead of it."""
    worst_first = sorted(players)
    return [1 + len(worst_first) - bisect_right(worst_first, merit) for merit in merits]


def tie_break(ahead: Merit, behind: Merit) -> str:
    """What separates two entrants who are level on points, such as "perfect picks". Otherwise empty."""
    if ahead.points != behind.points:
        return ""
    differing = (name for name in Merit._fields if getattr(ahead, name) != getattr(behind, name))
    return next(differing, "").replace("_", " ")
