"""The ways in which people write a fighter's name, and whom some typed words mean."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import permutations
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from analytics.names.surnames import PARTICLES, SUFFIXES, surname
from bot.league.picks.words import split, tidy, words_of

MOST_WORDS = 6  # Of one name, that are tried in any order.
SHORTEST_TYPO = 4


class Fit(IntEnum):
    NONE = 0
    NICKNAME = 1
    PART = 2
    SURNAME = 3
    WHOLE = 4


class BoutSide(NamedTuple):
    """A fighter, as a bout's place in the reader's list and a side."""

    bout: int
    side: int

    @property
    def opponent(self) -> "BoutSide":
        return BoutSide(self.bout, 1 - self.side)


class FighterName:
    """One fighter, under each of their spellings. A typo never fits: it could be someone else."""

    def __init__(self, spellings: Iterable[str], nicknames: Iterable[str] = ()) -> None:
        self.forms: dict[str, Fit] = {}
        self.words: set[str] = set()
        self.longest = MOST_WORDS
        for nickname in filter(words_of, nicknames):
            words = words_of(nickname)
            self._add(words, Fit.NICKNAME)
            self._add(words[1:] if words[:1] == ["the"] else ["the", *words], Fit.NICKNAME)
            self.words |= {*words, joined(words)}
        for spelling in spellings:
            self._add_spelling(words_of(spelling)[:MOST_WORDS], words_of(surname(spelling)))
            # Exactly as it stands, with any commas or brackets.
            keys = [word.key for word in split(tidy(spelling))]
            self._add(keys, Fit.WHOLE if len(keys) > 1 else Fit.SURNAME)
            self.longest = max(self.longest, len(keys))

    def fit(self, typed: Sequence[str]) -> Fit:
        """How well some folded words name this fighter."""
        fit = self.forms.get(joined(typed), Fit.NONE)
        if not fit and len(typed) > 1:
            initialled = self.forms.get(f"{typed[0]} {joined(typed[1:])}", Fit.NONE)
            return initialled or (self.fit(typed[:-1]) if typed[-1] in SUFFIXES else Fit.NONE)
        return fit

    def _add_spelling(self, words: list[str], family: list[str]) -> None:
        self.words |= set(words)
        for size in range(1, min(len(words), 3) + 1):
            for part in permutations(words, size):
                if not set(part) <= SUFFIXES | PARTICLES - set(family[-1:]):
                    self._add(part, Fit.SURNAME if set(family[-1:]) <= set(part) else Fit.PART)
        for start in range(1, len(words)):
            self.forms[f"{words[0][0]} {joined(words[start:])}"] = Fit.SURNAME
            self._add(words[start:] + words[:start], Fit.WHOLE)
        self._add(family, Fit.SURNAME)
        self._add(words, Fit.WHOLE if len(words) > 1 else Fit.SURNAME)
        if len(words) > 2:
            self._add([word[0] for word in words], Fit.PART)

    def _add(self, words: Sequence[str], fit: Fit) -> None:
        if form := joined(words):
            self.forms[form] = max(fit, self.forms.get(form, Fit.NONE))


def joined(words: Iterable[str]) -> str:
    """Run together, so that spacing doesn't matter: "O Malley", "StDenis"."""
    return "".join("saint" if word == "st" else word for word in words)


class CardNames:
    """The names of everyone who can be picked."""

    def __init__(self, fighters: Mapping[BoutSide, FighterName]) -> None:
        self._fighters = fighters
        self.longest = max((name.longest for name in fighters.values()), default=0)
        self._by_form: defaultdict[str, set[BoutSide]] = defaultdict(set)
        self._by_word: defaultdict[str, set[BoutSide]] = defaultdict(set)
        for corner, name in fighters.items():
            for form in name.forms:
                self._by_form[form.rpartition(" ")[2]].add(corner)
            for word in name.words:
                self._by_word[word].add(corner)

    def fits(self, typed: Sequence[str]) -> dict[BoutSide, Fit]:
        """Everyone whom some folded words name, and how well."""
        core = typed[:-1] if typed[-1] in SUFFIXES else typed
        possible = self._by_form.get(joined(core), set()) | self._by_form.get(joined(core[1:]), set())
        possible |= self._by_form.get(joined(typed), set())
        return {corner: fit for corner in possible if (fit := self._fighters[corner].fit(typed))}

    def resembling(self, word: str) -> set[BoutSide]:
        """Those with a name that this word misspells or shortens, or a nickname that it is part of."""
        known = [other for other in self._by_word if other[0] == word[0] or len(word) > 6]
        alike = misspelt(word, known) or [
            other for other in known if len(word) >= SHORTEST_TYPO and other.startswith(word)
        ]
        return {corner for other in alike for corner in self._by_word[other]}

    def lengthens(self, word: str, corner: BoutSide) -> bool:
        """Whether the word is a longer or shorter form of one of a fighter's names, as Geoffrey is."""
        return len(word) > 2 and any(
            len(other) > 2 and (word.startswith(other) or other.startswith(word))
            for other in self._fighters[corner].words
        )


def misspelt(word: str, known: Iterable[str]) -> list[str]:
    """The known words that are nearest to this one, within a slip, or two in a long word."""
    if len(word) < SHORTEST_TYPO:
        return []
    slips = 1 + (len(word) > 6) + (len(word) > 9)
    near = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [other for other, distance, _ in near if distance == near[0][1]]
