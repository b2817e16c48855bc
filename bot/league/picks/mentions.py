"""What either reader makes of one passage about a bout, and the call that its method and round come to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from analytics.points import Call, Method
from bot.league.picks.names import BoutSide
from bot.league.picks.tokens import Token, has
from bot.league.picks.vocabulary import LAST_ROUND, Kind


class NotAPick(Exception):
    """Its text finishes a sentence that begins with what was typed."""


class Weight(IntEnum):
    """How plainly a mention is a pick. A bout's plainest is the one that counts."""

    NONE = 0  # "Pereira vs Hill", "not Hill"
    NAMED = 1  # "Pereira hits too hard", which counts only if nothing else is said.
    LOSER_NAMED = 2  # "Hill gets knocked out"
    PROSE = 3  # "Pereira should find a KO"
    CLEAN_CLAUSE = 4  # "Pereira KO 2, what a night"
    CLEAN_LINE = 5  # "Pereira KO 2"
    CORRECTED = 6  # "actually, Pereira KO 2"


@dataclass(eq=False)
class Mention:
    tokens: list[Token]
    winners: frozenset[BoutSide]  # Several for a shared name, and none for two who aren't opponents.
    details: list[Token] = field(default_factory=list)  # How and when it ends.
    weight: Weight = Weight.CLEAN_LINE

    @property
    def has_method(self) -> bool:
        return any(token.method for token in self.details)

    @property
    def has_round(self) -> bool:
        return any(token.round for token in self.details)

    @property
    def bouts(self) -> set[int]:
        return {winner.bout for winner in self.winners}

    @property
    def doubt(self) -> str:
        return next((token.doubt for token in self.tokens if token.doubt), "")


def winners_over(winner: Token, loser: Token) -> frozenset[BoutSide]:
    """Whom a name means, given their opponent's."""
    return frozenset(fighter for fighter in winner.fighters if fighter.opponent in loser.fighters)


def details_in(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.is_detail]


def call_of(side: int, details: Sequence[Token], rounds: int) -> Call:
    """The pick. Details that make no one ending refuse all of it."""
    method = _method(details)
    said = {rounds if each.round == LAST_ROUND else each.round for each in details if each.round is not None}
    if len(said) > 1 or has(details, Kind.RANGE):
        raise NotAPick("gives more than one round")
    if not said:
        return Call(side, method)
    [round_] = said
    if not 1 <= round_ <= rounds:
        raise NotAPick(f"has round {round_}, but that bout has {rounds} rounds")
    if method is Method.DEC and round_ != rounds:
        raise NotAPick(f"has a decision in round {round_}, but a decision takes all {rounds}")
    return Call(side, method, None if method is Method.DEC else round_)


def _method(details: Sequence[Token]) -> Method | None:
    if has(details, Kind.UNPICKABLE):
        raise NotAPick("can't be picked: only a win by KO, submission or decision can")
    stated = {token.method for token in details if token.method and token.kind is not Kind.HINT}
    methods = stated or {token.method for token in details if token.method}
    if len(methods) > 1:
        raise NotAPick("gives more than one method")
    return next(iter(methods), None)
