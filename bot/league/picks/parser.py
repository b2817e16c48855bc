"""Reads picks as people write them. Each bout that a text mentions is certain, only likely, or refused.

The steps have a module each: `words`, `tokens`, `layout`, `passages`, `claims` and `endings`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from analytics.names.surnames import surnames
from analytics.points import Call
from bot.common.errors import CagesideError
from bot.common.text import clip
from bot.league.picks.claims import Claim, Stance, claim_of
from bot.league.picks.endings import Unreadable, call_of
from bot.league.picks.layout import read_layout
from bot.league.picks.names import BoutSide, CardNames, FighterName
from bot.league.picks.passages import Passage, has_method, passages_of
from bot.league.picks.tokens import Token, scan
from bot.league.picks.vocabulary import Kind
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
        self._names = CardNames(
            {
                BoutSide(index, side): FighterName([name, *bout.other_names[side]], bout.nicknames[side])
                for index, bout in enumerate(bouts)
                for side, name in enumerate(bout.names)
            }
        )

    def read(self, text: str) -> Reading[T]:
        # Measured twice, since one character can be tidied into eighteen.
        if len(text) > MAX_LENGTH or len(text := tidy(text)) > 2 * MAX_LENGTH:
            raise CagesideError(f"That is over {MAX_LENGTH:,} characters. Shorten it.")
        reading = Reading[T]()
        passages = passages_of(read_layout(scan(text, self._names)))
        if not passages:
            reading.problems.append(f"“{_shorten(text)}” names no fighter here. {self._example(0)}")
        claims: defaultdict[int, list[Claim]] = defaultdict(list)
        muddled: dict[int, str] = {}
        for passage in passages:
            try:
                corner = self._corner(passage)
                claims[corner.bout].append(claim_of(passage, corner))
            except Unreadable as refusal:
                quote = _quote(text, [passage])
                reading.problems.append(f"{quote} {refusal}.")
                for corner in (corner for name in passage.names for corner in name.corners):
                    muddled[corner.bout] = f"{quote} may be about this bout too"
        for index, own in claims.items():
            bout = self._bouts[index]
            try:
                call, doubt = _settle(own, bout.rounds)
            except Unreadable as refusal:
                quote = _quote(text, [claim.passage for claim in own])
                which = f"{versus(bout.names)}: " if len(self._bouts) > 1 else ""
                reading.problems.append(f"{which}{quote} {refusal}. {self._example(index)}")
            else:
                pick = ReadPick(bout.bout, call, doubt or muddled.get(index, ""))
                (reading.likely if pick.doubt else reading.certain).append(pick)
        return reading

    def read_one(self, text: str) -> ReadPick[T]:
        """The pick, certain or likely, in a text that should hold exactly one. Anything else is an error."""
        reading = self.read(text)
        picks = reading.certain + reading.likely
        if reading.problems or len(picks) != 1:
            raise CagesideError(next(iter(reading.problems), f"“{_shorten(text)}” is not one pick."))
        return picks[0]

    def _corner(self, passage: Passage) -> BoutSide:
        """Whom the passage's first name means. An opponent's name can settle that."""
        corners = passage.name.corners
        if not any(name.corners for name in passage.names):
            raise Unreadable("names no fighter here. Check the spelling")
        if passage.other:
            corners = frozenset(corner for corner in corners if corner.opponent in passage.other.corners)
        if not corners:
            raise Unreadable("names fighters who aren't fighting each other. Type the winner alone")
        if len(corners) > 1:
            names = [self._bouts[index].names[side] for index, side in sorted(corners)]
            remedy = "Type the whole name" if len(set(names)) == len(names) else "Add “over” and the opponent"
            raise Unreadable(f"could be {' or '.join(names)}. {remedy}")
        return next(iter(corners))

    def _example(self, index: int) -> str:
        first, second = surnames(self._bouts[index].names) if self._bouts else ("Pereira", "Hill")
        return f"Type one pick, like “{first} KO 2” or “{second} dec”."


def _settle(claims: Sequence[Claim], rounds: int) -> tuple[Call, str]:
    """One bout's pick from all that was said about it, and any doubt."""
    backing = [claim for claim in claims if claim.stance in (Stance.WINS, Stance.LOSES)]
    if not backing:
        raise Unreadable("doesn't say who wins")
    if any(claim.changed for claim in claims):
        last = max(reversed(backing), key=lambda claim: not claim.remark)
        if last.withdrawn:
            raise Unreadable("takes the pick back")
        return call_of(last.corner.side, last.details, rounds)[0], "you changed your mind"
    best = max(backing, key=_weight)
    agreeing = [claim for claim in backing if claim.corner == best.corner]
    dissent = [claim for claim in backing if claim.corner != best.corner]
    if any(_weight(claim) == _weight(best) for claim in dissent):
        raise Unreadable("backs both fighters")
    headings = [claim for claim in claims if claim.stance is Stance.HEADING]
    details = [token for claim in (*headings, *agreeing) for token in claim.details]
    call, doubt = call_of(best.corner.side, details, rounds)
    return call, _doubt(claims, best, details) or doubt


def _weight(claim: Claim) -> tuple[bool, ...]:
    """How plainly a claim is a pick, for when two disagree."""
    return not claim.remark, claim.worded, has_method(claim.details), not claim.doubt, not claim.passage.bare


def _doubt(claims: Sequence[Claim], best: Claim, details: list[Token]) -> str:
    if not any(claim.stance is Stance.WINS for claim in claims):
        return "you named only the loser"
    for claim in claims:
        own = claim.corner == best.corner
        if claim.stance is Stance.CROSSED:
            # Among options, the unticked ones are no objection; but their details may be meant for the pick.
            if (own and not best.passage.name.ticked) or (claim.details and not has_method(details)):
                return "I wasn't sure what the marks mean"
        elif claim.stance is Stance.DENIED and (own or claim.details):
            return "you also said what won't happen"
        elif claim.stance in (Stance.WINS, Stance.LOSES) and not own:
            # Under a tick, the other name is only the other option.
            if not (best.passage.name.ticked and claim.passage.bare and not claim.remark):
                return "you wrote about both fighters"
        elif claim.doubt:
            return claim.doubt
    return ""


def _quote(text: str, passages: Sequence[Passage]) -> str:
    parts = []
    for passage in passages:
        said = [token for token in passage.tokens if token.kind is not Kind.BREAK]
        parts.append(text[said[0].words[0].start : said[-1].words[-1].end])
    return f"“{_shorten(' … '.join(parts))}”"


def _shorten(text: str) -> str:
    return clip(" ".join(text.split()), QUOTED_LENGTH)
