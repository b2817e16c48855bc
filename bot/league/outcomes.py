"""How a bout ended, and how picks and results are stored."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from analytics.points import Call, Method

if TYPE_CHECKING:
    from db.league import LeagueBout


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    NO_CONTEST = "nc"
    OFF = "off"  # Cancelled, or an opponent was replaced.
    VOID = "void"  # By the commissioner.


FOUGHT = (Outcome.WIN, Outcome.DRAW, Outcome.NO_CONTEST)


@dataclass(frozen=True)
class Result:
    """How a bout ended. Only a win has a `call`. Anything else voids the picks."""

    outcome: Outcome
    call: Call | None = None

    @classmethod
    def win(cls, side: int, method: Method, round_: int | None) -> "Result":
        # Sources differ on a decision's round, and it never scores.
        return cls(Outcome.WIN, Call(side, method, None if method is Method.DEC else round_))

    @property
    def code(self) -> str:
        """A short form that `from_code` reads back."""
        return call_code(self.call) if self.call else self.outcome.value

    @property
    def finish(self) -> tuple[int, int] | None:
        """The round and the winner of a stoppage."""
        call = self.call
        return (
            (call.round, call.side)
            if call and call.round and call.method in (Method.KO, Method.SUB)
            else None
        )

    def swapped(self, swap: bool) -> "Result":
        """The same result, for the fighters the other way round if `swap`."""
        return replace(self, call=replace(self.call, side=self.call.side ^ swap)) if self.call else self

    @classmethod
    def from_code(cls, code: str) -> "Result":
        return cls(Outcome.WIN, call_from_code(code)) if code[0].isdigit() else cls(Outcome(code))


class Source(StrEnum):
    ESPN = "espn"
    MIRROR = "mirror"


class AutomaticFill(Call):
    """A pick that was made for a player who missed the card. It scores as any other, but is worded apart."""

    __slots__ = ()


def as_call(side: int, method: str | None, round_: int | None, automatic: bool = False) -> Call:
    if automatic:
        return AutomaticFill(side)
    return Call(side, Method(method) if method else None, round_)


def call_code(call: Call) -> str:
    return f"{call.side}-{call.method or ''}-{call.round or ''}"


def call_from_code(code: str) -> Call:
    side, method, round_ = code.split("-")
    return as_call(int(side), method, int(round_) if round_ else None)


def result_of(row: "LeagueBout") -> Result | None:
    if row.outcome is None:
        return None
    return Result(
        Outcome(row.outcome), None if row.winner is None else as_call(row.winner, row.method, row.round)
    )


def result_columns(result: Result | None) -> dict[str, Any]:
    call = result.call if result else None
    return {
        "outcome": result and result.outcome,
        "winner": call and call.side,
        "method": call and call.method,
        "round": call and call.round,
    }


def favourite(first_chance: float | None) -> int | None:
    """The side that is shown as over 50% to win. None if there is no chance, or it is even."""
    if first_chance is None or round(first_chance, 2) == 0.5:
        return None
    return int(first_chance < 0.5)
