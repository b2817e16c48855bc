"""Reads picks as people write them. Each bout that a text mentions is certain, only likely, or refused.

A pick is certain only if `grammar` accounts for its line, and for the lines near it, word for word. A text
with any other line is read by `loose`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Generic, TypeVar

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from bot.common.errors import CagesideError
from bot.common.text import clip
from bot.league.picks.grammar import bouts_apart, parse_line, parse_method_first
from bot.league.picks.loose import LooseReader
from bot.league.picks.mentions import Mention, NotAPick, Weight, call_of
from bot.league.picks.names import BoutSide, CardNames
from bot.league.picks.tokens import Token, scan
from bot.league.picks.words import tidy
from bot.league.wording import versus

MAX_LENGTH = 2000
QUOTED_LENGTH = 40

T = TypeVar("T")
BySide = tuple[Sequence[str], Sequence[str]]


@dataclass(frozen=True)
class Pickable(Generic[T]):
    """A bout that can be picked. `bout` is the caller's own, and comes back with the pick."""

    bout: T
    names: tuple[str, str]
    rounds: int
    other_names: BySide = ((), ())
    nicknames: BySide = ((), ())


@dataclass(frozen=True)
class ReadPick(Generic[T]):
    """A whole pick. With a `doubt`, which says why, it is only likely: someone must confirm it."""

    bout: T
    call: Call
    doubt: str = ""


@dataclass(frozen=True)
class Reading(Generic[T]):
    """At most one pick a bout, and a sentence for each refusal. Those and the doubts quote the user."""

    certain: list[ReadPick[T]] = field(default_factory=list)
    likely: list[ReadPick[T]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


class PickReader(Generic[T]):
    """Reads any number of texts against the same bouts: one, or whole cards."""

    def __init__(self, bouts: Sequence[Pickable[T]]) -> None:
        self._bouts = bouts
        self._names = CardNames()
        for (index, bout), side in product(enumerate(bouts), (0, 1)):
            for name in (bout.names[side], *bout.other_names[side]):
                self._names.add_name(BoutSide(index, side), name)
            for nickname in bout.nicknames[side]:
                self._names.add_nickname(BoutSide(index, side), nickname)

    def read(self, text: str) -> Reading[T]:
        # Measured twice, since one character can be tidied into eighteen.
        if len(text) > MAX_LENGTH or len(text := tidy(text)) > 2 * MAX_LENGTH:
            raise CagesideError(f"That is over {MAX_LENGTH:,} characters. Shorten it.")
        lines = scan(text, self._names)
        mentions, doubt = _mentions(text, lines)
        apart = bouts_apart(lines) if doubt else set()
        reading = Reading[T]()
        by_bout: defaultdict[int, list[Mention]] = defaultdict(list)
        for mention in mentions:
            if len(mention.bouts) == 1 and (len(mention.winners) == 1 or mention.weight is Weight.NONE):
                by_bout[min(mention.bouts)].append(mention)
            elif mention.weight >= Weight.PROSE or len(mentions) == 1:
                reading.problems.append(f"{_quote(text, mention.tokens)} {self._why_nobody(mention)}.")
        for index, own in by_bout.items():
            bout, counting = self._bouts[index], _plainest(own)
            try:
                call = _call(counting, bout.rounds)
            except NotAPick as refusal:
                quote = _quote(text, *(mention.tokens for mention in counting))
                which = f"{versus(bout.names)}: " if len(self._bouts) > 1 else ""
                reading.problems.append(f"{which}{quote} {refusal}. {self._example(index)}")
                continue
            nearby_doubt = "" if index in apart else doubt
            pick = ReadPick(bout.bout, call, _doubt(counting[0], call, mentions) or nearby_doubt)
            (reading.likely if pick.doubt else reading.certain).append(pick)
        if not (by_bout or reading.problems):
            cause = "doesn't say who wins" if any(map(_names_in, lines)) else "names no fighter here"
            reading.problems.append(f"“{_shorten(text)}” {cause}. {self._example(0)}")
        return reading

    def read_one(self, text: str) -> ReadPick[T]:
        """The pick, certain or likely, in a text that should hold exactly one. Anything else is an error."""
        reading = self.read(text)
        picks = reading.certain + reading.likely
        if reading.problems or len(picks) != 1:
            raise CagesideError(next(iter(reading.problems), f"“{_shorten(text)}” is not one pick."))
        return picks[0]

    def _why_nobody(self, mention: Mention) -> str:
        """Why a mention doesn't come to one fighter."""
        if not _names_in(mention.tokens):
            return "names no fighter here. Check the spelling"
        if not mention.winners:
            return "names fighters who aren't fighting each other. Type the winner alone"
        names = [self._bouts[index].names[side] for index, side in sorted(mention.winners)]
        remedy = "Type the whole name" if len(set(names)) == len(names) else "Add “over” and the opponent"
        return f"could be {' or '.join(names)}. {remedy}"

    def _example(self, index: int) -> str:
        first, second = surnames(self._bouts[index].names) if self._bouts else ("Pereira", "Hill")
        return f"Type one pick, like “{first} KO 2” or “{second} dec”."


def _mentions(text: str, lines: Sequence[list[Token]]) -> tuple[list[Mention], str]:
    """The text's mentions and, if they are the loose reader's, why the grammar didn't account for it."""
    filled = [line for line in lines if line]
    if len(filled) == 1 and (only := parse_method_first(filled[0])):
        return [only], ""
    mentions: list[Mention] = []
    for line in lines:
        if (parsed := parse_line(line)) is None:
            return LooseReader().read(lines), f"I wasn't sure about {_quote(text, line)}"
        mentions += parsed
    picks = [mention for mention in mentions if mention.weight and len(mention.winners) == 1]
    picked = [bout for mention in picks for bout in mention.bouts]
    if len(set(picked)) < len(picked):
        return LooseReader().read(lines), "you picked a bout twice"
    return mentions, ""


def _plainest(mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions of a bout that count. Clean ones must agree; of any others, the last has the say."""

    def plainness(mention: Mention) -> tuple[Weight, bool]:
        return mention.weight, mention.has_method and mention.weight is not Weight.CORRECTED

    best = max(reversed(mentions), key=plainness)
    if best.weight not in (Weight.CLEAN_CLAUSE, Weight.CLEAN_LINE):
        return [best]
    return [mention for mention in mentions if plainness(mention) == plainness(best)]


def _call(mentions: Sequence[Mention], rounds: int) -> Call:
    if mentions[0].weight is Weight.NONE:
        raise NotAPick("doesn't say who wins")
    sides = {winner.side for mention in mentions for winner in mention.winners}
    if len(sides) > 1:
        raise NotAPick("backs both fighters")
    return call_of(sides.pop(), [token for mention in mentions for token in mention.details], rounds)


def _doubt(mention: Mention, call: Call, mentions: Sequence[Mention]) -> str:
    """Why a pick is in doubt, whatever the grammar says of its text."""
    if mention.doubt:
        return mention.doubt
    if mention.weight is Weight.CORRECTED:
        return "you changed your mind"
    if mention.weight is Weight.LOSER_NAMED:
        return "you named only the loser"
    # If a doubtful name is an ordinary word, its method or round may be this pick's: "Lopes, Flash KO".
    lacks_round = call.round is None and call.method is not Method.DEC
    for other in mentions:
        if other.doubt and ((other.has_method and not call.method) or (other.has_round and lacks_round)):
            return other.doubt
    return ""


def _names_in(tokens: Sequence[Token]) -> bool:
    return any(token.fighters for token in tokens)


def _quote(text: str, *passages: Sequence[Token]) -> str:
    parts = [text[tokens[0].words[0].start : tokens[-1].words[-1].end] for tokens in passages]
    return f"“{_shorten(' … '.join(parts))}”"


def _shorten(text: str) -> str:
    return clip(" ".join(text.split()), QUOTED_LENGTH)
