"""The ways in which people write a fighter's name, and whom some typed words mean."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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


class CardNames:
    """The names of everyone who can be picked."""

    def __init__(self) -> None:
        self.longest = MOST_WORDS
        self._by_form: defaultdict[str, dict[BoutSide, Fit]] = defaultdict(dict)
        self._by_word: defaultdict[str, set[BoutSide]] = defaultdict(set)

    def add_name(self, fighter: BoutSide, name: str) -> None:
        words, family = words_of(name)[:MOST_WORDS], words_of(surname(name))
        last_name = set(family[-1:])
        no_name_alone = SUFFIXES | (PARTICLES - last_name)  # "Jr", "de"
        for size in range(1, 4):
            for part in permutations(words, size):
                if not set(part) <= no_name_alone:
                    self._add(fighter, part, Fit.SURNAME if last_name <= set(part) else Fit.PART)
        for start in range(1, len(words)):
            self._add(fighter, [words[0][0], " ", *words[start:]], Fit.SURNAME)  # "A. Pereira"
            self._add(fighter, words[start:] + words[:start], Fit.WHOLE)
        if len(words) > 2:
            self._add(fighter, [word[0] for word in words], Fit.PART)  # "BSD"
        self._add(fighter, family, Fit.SURNAME)
        # Also exactly as it stands, with any commas or brackets.
        for whole in (words, [word.key for word in split(tidy(name))]):
            self._add(fighter, whole, Fit.WHOLE if len(whole) > 1 else Fit.SURNAME)
            self.longest = max(self.longest, len(whole))
        for word in words:
            self._by_word[word].add(fighter)

    def add_nickname(self, fighter: BoutSide, nickname: str) -> None:
        if words := words_of(nickname):
            self._add(fighter, words, Fit.NICKNAME)
            self._add(fighter, words[1:] if words[0] == "the" else ["the", *words], Fit.NICKNAME)
            for word in (*words, joined(words)):
                self._by_word[word].add(fighter)

    def _add(self, fighter: BoutSide, words: Sequence[str], fit: Fit) -> None:
        if form := joined(words):
            self._by_form[form][fighter] = max(fit, self._by_form[form].get(fighter, Fit.NONE))

    def fits(self, typed: Sequence[str]) -> dict[BoutSide, Fit]:
        """Everyone whom some folded words name, and how well. A typo never fits: it could be someone else."""
        with_initial = f"{typed[0]} {joined(typed[1:])}"
        if found := self._by_form.get(joined(typed)) or self._by_form.get(with_initial):
            return found
        ends_in_suffix = len(typed) > 1 and typed[-1] in SUFFIXES
        return self.fits(typed[:-1]) if ends_in_suffix else {}

    def resembling(self, word: str) -> set[BoutSide]:
        """Those with a name that this word misspells or shortens, or a nickname that it is part of."""
        known = [other for other in self._by_word if other[0] == word[0] or len(word) > 6]
        alike = misspelt(word, known) or [
            other for other in known if len(word) >= SHORTEST_TYPO and other.startswith(word)
        ]
        return {fighter for other in alike for fighter in self._by_word[other]}


def joined(words: Iterable[str]) -> str:
    """Run together, so that spacing doesn't matter: "O Malley", "StDenis"."""
    return "".join("saint" if word == "st" else word for word in words)


def misspelt(word: str, known: Iterable[str]) -> list[str]:
    """The known words that are nearest to this one, within a slip, or up to three in a long word."""
    if len(word) < SHORTEST_TYPO:
        return []
    slips = 1 + (len(word) > 6) + (len(word) > 9)
    near = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [other for other, distance, _ in near if distance == near[0][1]]
