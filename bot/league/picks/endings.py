"""Reads a pick's method and round from the words that its fighter owns."""

from collections.abc import Sequence

from analytics.points import Call, Method
from bot.league.picks.tokens import Token, unsure_of
from bot.league.picks.vocabulary import LAST_ROUND, Kind


class Unreadable(Exception):
    """Its text finishes a sentence that begins with what was typed."""


def call_of(side: int, details: Sequence[Token], rounds: int) -> tuple[Call, str]:
    """The pick, and any doubt about it. Details that make no one ending refuse all of it."""
    details = _ticked(details)
    method, doubt = _method(details)
    numbers = [token for token in details if token.meaning.round is not None]
    said = {rounds if each.meaning.round == LAST_ROUND else each.meaning.round or 0 for each in numbers}
    if len(said) > 1 or any(token.kind is Kind.RANGE for token in details):
        raise Unreadable("gives more than one round")
    if not said:
        return Call(side, method), doubt
    [round_] = said
    if not 1 <= round_ <= rounds:
        raise Unreadable(f"has round {round_}, but that bout has {rounds} rounds")
    if method is Method.DEC:
        if round_ != rounds:
            raise Unreadable(f"has a decision in round {round_}, but a decision takes all {rounds}")
        return Call(side, method), doubt
    if not any(token.kind is Kind.ROUND for token in numbers):
        return Call(side, method, round_), f"I took “{numbers[0].text}” for the round"
    return Call(side, method, round_), doubt if method else ""  # "A finish in round 2" is a whole pick.


def _ticked(details: Sequence[Token]) -> list[Token]:
    """Without the options that were left unticked."""
    if any(token.ticked is False for token in details) and not any(token.ticked for token in details):
        raise Unreadable("is crossed out")
    return [token for token in details if token.ticked is not False]


def _method(details: Sequence[Token]) -> tuple[Method | None, str]:
    hints = [token for token in details if token.meaning.loose]
    methods = {token.meaning.method for token in details if token.is_method and token not in hints}
    if any(token.kind is Kind.UNPICKABLE for token in details):
        raise Unreadable("can't be picked: only a win by KO, submission or decision can")
    by_distance = {token.meaning.method is Method.DEC for token in details if token.is_method}
    if len(methods) > 1 or len(by_distance) > 1:
        raise Unreadable("gives more than one method")
    if methods or not hints:
        return next(iter(methods), None), ""
    hint = next((token for token in hints if token.meaning.method), hints[0])
    return hint.meaning.method, unsure_of([hint]) if hint.meaning.method else "“a finish” is KO or sub"
