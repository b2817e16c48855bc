"""Whom one typed name may mean, and whether to answer or to ask."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from analytics.errors import CagesideError
from analytics.names.index import NameFit
from analytics.text import fold

if TYPE_CHECKING:
    from analytics.names.roster import Fighter

SUGGESTIONS = 5
SURE_ENOUGH = 0.8  # The likeliest reading's share of them all. Below it, we ask.
WORTH_OFFERING = 0.02
# An inexact text may be the name of someone whom nobody here knows. That is the weight of this reading at
# five letters, and each further letter makes a chance likeness rarer.
STRANGER, STRANGER_PER_LETTER = 0.01, 0.2


class UnclearName(CagesideError, LookupError):
    """A name fits nobody, or several. `fighters` are the likeliest few, if there are any."""

    def __init__(self, question: str, fighters: Sequence["Fighter"] = ()) -> None:
        self.fighters = fighters[:SUGGESTIONS]
        super().__init__(question + "".join(f"\n• {fighter.label}" for fighter in self.fighters))


class Candidate(NamedTuple):
    fighter: "Fighter"
    fit: NameFit
    prior: float  # How likely they were to be asked about, whatever was typed.
    whole_name: bool = False

    @property
    def weight(self) -> float:
        return self.fit.likelihood * self.prior


class NameReading:
    """The candidates for a text, likeliest first. `lookalikes` are only ever suggested."""

    def __init__(self, text: str, candidates: Iterable[Candidate], lookalikes: Sequence["Fighter"]) -> None:
        self.text = text
        self.candidates = sorted(candidates, key=lambda each: -each.weight)
        self.lookalikes = lookalikes

    @property
    def plausible(self) -> list["Fighter"]:
        """The likeliest, and those worth offering in their place: all but unlikely misspellings."""
        if self.candidates and not self.candidates[0].fit.exact:
            return [each.fighter for each in self.candidates]
        least = WORTH_OFFERING * sum(each.weight for each in self.candidates)
        return [each.fighter for each in self.candidates if each.fit.exact or each.weight >= least]

    def likeliest(self) -> "Fighter":
        """The fighter who is meant, or UnclearName if another reading comes close."""
        total = sum(each.weight for each in self.candidates)
        if not any(each.fit.exact for each in self.candidates):
            total += STRANGER * STRANGER_PER_LETTER ** (len(fold(self.text).replace(" ", "")) - 5)
        if self.candidates and self.candidates[0].weight >= SURE_ENOUGH * total:
            return self.candidates[0].fighter
        raise self.question()

    def who_else(self) -> UnclearName:
        """What to ask someone who says that the likeliest is not whom they meant."""
        if others := self.plausible[1:]:
            return UnclearName(f"Whom did you mean by “{self.text}”?{_how_to_see_more(others)}", others)
        return self.question()

    def question(self) -> UnclearName:
        """What to ask when the text is not clear."""
        fighters = self.plausible
        if len(fighters) > 1 and any(each.fit.exact for each in self.candidates):
            hint = _how_to_see_more(fighters)
            return UnclearName(f"“{self.text}” could be {len(fighters):,} fighters.{hint} Which?", fighters)
        if similar := list(dict.fromkeys([*fighters, *self.lookalikes])):
            return UnclearName(f"No fighter is called “{self.text}”. Did you mean:", similar)
        return UnclearName(f"No fighter is called “{self.text}”. Check the spelling, or try the surname.")


def _how_to_see_more(fighters: Sequence["Fighter"]) -> str:
    more = len(fighters) - SUGGESTIONS
    return f" For the other {more}, add a first name, a division or a year." if more > 0 else ""
