"""Links a feed's athlete to a fighter in history. In doubt there is no link, as for a debutant."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pandas as pd
from rapidfuzz import fuzz

from analytics.history import POUNDS, History
from analytics.names.surnames import SUFFIXES
from analytics.text import fold

YEAR = timedelta(days=365.25)

WEIGHT_RATIO = 1.25  # About two divisions, which is as far as fighters move between bouts.
YOUNGEST_DEBUT = 17 * YEAR
LONGEST_LAYOFF = 6 * YEAR
# The sources disagree on about one birth date in twenty, nearly always by less than this.
BIRTH_DATE_ERROR = 3 * YEAR
# Expected namesakes in history, were first names and surnames dealt at random.
COMMON_NAME = 0.01


@dataclass(frozen=True)
class _Fighter:
    id: str
    spellings: list[list[str]]
    born: date | None
    pounds: set[float]
    woman: bool | None
    debut: date | None
    latest: date | None


class Linker:
    """It keeps arrays, and describes a fighter only when asked about one: every description takes 9 MB."""

    def __init__(self, history: History) -> None:
        self._fighters, bouts = history.fighters, history.bouts
        self._born = self._fighters["born"].to_numpy("datetime64[D]")
        self._sides = [
            self._fighters.index.get_indexer(pd.Index(bouts[c])) for c in ("first_id", "second_id")
        ]
        self._days, self._divisions = bouts["date"].to_numpy("datetime64[D]"), bouts["division"].to_numpy()
        self._word_counts: Counter[str] = Counter()
        self._places_by_letters: dict[str, tuple[int, ...]] = {}
        for place, (name, others) in enumerate(self._fighters[["name", "other_names"]].to_numpy().tolist()):
            spellings = [_words(spelling) for spelling in (name, *others)]
            self._word_counts.update(spellings[0])
            for letters in set(map(_letters, spellings)):
                self._places_by_letters[letters] = (*self._places_by_letters.get(letters, ()), place)

    def link(
        self, name: str, division: str | None = None, born: date | None = None, on: date | None = None
    ) -> str | None:
        """The fighter's id, or None. `on` is the day of the athlete's bout."""
        words = _words(name)
        if not words:
            return None
        named = self._named(words)
        same_birthday = self._born_on(born) if born else []
        found = (
            [one for one in named if born and one.born == born]
            or [one for one in same_birthday if any(_alike(words, other) for other in one.spellings)]
            or [
                one for one in named if _fits_division(one, division) and self._fits_age(one, words, born, on)
            ]
        )
        if len(found) > 1:  # Namesakes can share a birthday too.
            found = [one for one in found if _fits_division(one, division)]
        return found[0].id if len(found) == 1 else None

    def _fits_age(self, fighter: _Fighter, words: list[str], born: date | None, on: date | None) -> bool:
        if born and fighter.born and _is_slip(born, fighter.born):
            return True
        if on and fighter.latest and on - fighter.latest > LONGEST_LAYOFF:
            return False
        if born and fighter.born:
            namesakes = self._word_counts[words[0]] * self._word_counts[words[-1]] / len(self._fighters)
            return namesakes < COMMON_NAME and abs(born - fighter.born) < BIRTH_DATE_ERROR
        return not (born and fighter.debut and fighter.debut - born < YOUNGEST_DEBUT)

    def _named(self, words: list[str]) -> list[_Fighter]:
        anagrams = map(self._describe, self._places_by_letters.get(_letters(words), ()))
        return [one for one in anagrams if any(_keys(words) & _keys(other) for other in one.spellings)]

    def _born_on(self, born: date) -> list[_Fighter]:
        return [self._describe(place) for place in np.flatnonzero(self._born == np.datetime64(born)).tolist()]

    def _describe(self, place: int) -> _Fighter:
        """The fighter in that row of history's."""
        row = self._fighters.iloc[place]
        fought = (self._sides[0] == place) | (self._sides[1] == place)
        days, divisions = self._days[fought].tolist(), POUNDS.keys() & self._divisions[fought].tolist()
        listed = {row["weight_lb"]} if row["weight_lb"] > 0 else set()
        return _Fighter(
            str(row.name),
            spellings=[_words(spelling) for spelling in (row["name"], *row["other_names"])],
            born=self._born[place].item(),
            pounds={POUNDS[division] for division in divisions} or listed,
            woman=any(map(_is_womens, divisions)) if divisions else None,
            debut=min(days, default=None),
            latest=max(days, default=None),
        )


def _words(name: str) -> list[str]:
    first, *rest = fold(name).split() or [""]
    return [first, *(word for word in rest if word not in SUFFIXES)] if first else []


def _letters(words: list[str]) -> str:
    """The same for any spacing and any order of the words."""
    return "".join(sorted("".join(words)))


def _keys(words: list[str]) -> set[str]:
    """Spacing and word order vary: Chanmi or Chan-Mi Jeon, Lipeng Zhang or Zhang Lipeng."""
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}


def _alike(one: list[str], other: list[str]) -> bool:
    """Each word of the shorter name is in the longer, near enough. Sharing a surname won't do: twins do."""
    shorter, longer = sorted((one, other), key=len)
    return bool(set(one) & set(other)) and all(
        any(word[:3] == near[:3] or fuzz.ratio(word, near) >= 80 for near in longer) for word in shorter
    )


def _is_slip(one: date, other: date) -> bool:
    """The dates differ as a clerk's error would: in the day, the month, their order, or by a year."""
    if one.year != other.year:
        return abs(one.year - other.year) == 1 and (one.month, one.day) == (other.month, other.day)
    return bool({one.month, one.day} & {other.month, other.day})


def _fits_division(fighter: _Fighter, division: str | None) -> bool:
    if division not in POUNDS:
        return True
    if fighter.woman is not None and fighter.woman != _is_womens(division):
        return False
    ratios = [max(pounds / POUNDS[division], POUNDS[division] / pounds) for pounds in fighter.pounds]
    return min(ratios, default=1) <= WEIGHT_RATIO


def _is_womens(division: str) -> bool:
    return division.startswith("Women")
