"""The points rule. Scoring, explanations and the best pick all come from `score`."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import cache


class Method(StrEnum):
    KO = "ko"  # Doctor and corner stoppages too.
    SUB = "sub"
    DEC = "dec"
    DQ = "dq"  # A result only: nobody can pick it.


@dataclass(frozen=True, slots=True)
class Call:
    """A pick, or how a bout really ended. `side` is 0 for the bout's first fighter and 1 for its second."""

    side: int
    method: Method | None = None
    round: int | None = None


@dataclass(frozen=True, slots=True)
class Rules:
    """What each part of a pick is worth. Nothing counts without the right winner."""

    winner: int = 1
    method: int = 1
    round: int = 1
    bonus: int = 1  # For a finish with both method and round right.
    decision: int = 2  # For a decision, in place of method and round.
    upset: int = 0  # More for a winner who was the underdog.
    underdog: int | None = None  # A side. Only one bout's rules have it: see `with_underdog`.

    def with_underdog(self, side: int | None) -> "Rules":
        """The rules for a bout with this underdog. Without an upset bonus, every bout's are the same."""
        return replace(self, underdog=side) if self.upset else self

    def by_part(self) -> dict[str, int]:
        """The points, as a season stores them."""
        return {part: points for part, points in asdict(self).items() if part != "underdog"}

    def __str__(self) -> str:
        """Such as "winner 1, method 1, …". An upset is left out where it earns nothing."""
        parts = self.by_part().items()
        return ", ".join(f"{part} {points}" for part, points in parts if points or part != "upset")


STANDARD_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Score:
    """Which parts of a pick were right, and what they earn."""

    points: int = 0
    winner: bool = False
    method: bool = False
    round: bool = False

    @property
    def perfect(self) -> bool:
        return self.method and self.round


def score(pick: Call, result: Call, rules: Rules = STANDARD_RULES) -> Score:
    """Score a pick against a bout that had a winner. Any other bout is void and is never scored."""
    if pick.side != result.side:
        return Score()
    winner = rules.winner + rules.upset * (result.side == rules.underdog)
    method = pick.method is not None and pick.method == result.method
    if Method.DEC in (pick.method, result.method):
        # A decision has no finishing round, whatever round the record gives.
        return Score(winner + rules.decision * method, winner=True, method=method)
    round_ = pick.round is not None and pick.round == result.round
    points = winner + rules.method * method + rules.round * round_ + rules.bonus * (method and round_)
    return Score(points, winner=True, method=method, round=round_)


def full_calls(rounds: int) -> list[Call]:
    """Every complete pick for a bout: 14 for three rounds, 22 for five."""
    return list(_full_calls(rounds))


@cache  # Every forecast is keyed by these, so all share one copy.
def _full_calls(rounds: int) -> tuple[Call, ...]:
    finishes = [(method, round_) for method in (Method.KO, Method.SUB) for round_ in range(1, rounds + 1)]
    return tuple(Call(side, *ending) for side in (0, 1) for ending in [(Method.DEC, None), *finishes])


def most_points(rules: Rules) -> int:
    """The most that one pick can earn."""
    return max(score(call, call, rules).points for call in full_calls(1))
