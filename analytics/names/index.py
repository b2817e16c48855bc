"""Finds people by whatever is typed: part of a name, a nickname, a typo."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from analytics.text import fold


class Closeness(IntEnum):
    """How a query fits someone, from the strictest reading of it to the loosest."""

    WHOLE_NAME = 0
    WORDS = 1  # Of the name, or a whole nickname.
    LABEL_WORDS = 2
    BEGINNINGS = 3
    TYPO = 4
    TYPO_IN_A_WORD = 5


class IndexEntry(NamedTuple):
    spellings: Sequence[str]
    nicknames: Sequence[str]
    label: str
    years: range


class _Keys:
    """From folded text to the places of those who go by it."""

    def __init__(self, keys_by_place: Iterable[Collection[str]]) -> None:
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, keys in enumerate(keys_by_place):
            for key in keys:
                self._places[key].append(place)
        self._keys = sorted(self._places)

    def exactly(self, text: str) -> set[int]:
        return set(self._places.get(text, ()))

    def starting(self, text: str) -> set[int]:
        keys = self._keys[bisect_left(self._keys, text) : bisect_left(self._keys, text + "~")]
        return {place for key in keys for place in self._places[key]}

    def nearly(self, text: str) -> set[int]:
        """Allows a typo in five letters, and two in ten."""
        typos = min(len(text) // 5, 2)
        near = process.extract(text, self._keys, scorer=OSA.distance, score_cutoff=typos, limit=None)
        return {place for key, _, _ in near for place in self._places[key]}

    def resembling(self, text: str, count: int) -> list[int]:
        alike = process.extract(text, self._keys, scorer=fuzz.ratio, score_cutoff=55, limit=count)
        return [place for key, _, _ in alike for place in self._places[key]]


class NameIndex:
    """Answers folded queries with places in `entries`."""

    def __init__(self, entries: Sequence[IndexEntry]) -> None:
        spellings = [[fold(name).split() for name in entry.spellings] for entry in entries]
        labels = [fold(entry.label) for entry in entries]
        name_words = [{word for name in own for word in (*name, *_shorthands(name))} for own in spellings]
        self._names = _Keys({order for name in own for order in _orders(name)} for own in spellings)
        self._labels = _Keys([label] for label in labels)
        self._nicknames = _Keys({nickname_key(each) for each in entry.nicknames} for entry in entries)
        self._name_words = _Keys(name_words)
        self._words = _Keys(
            {*words, *label.split(), *map(str, entry.years)}
            for entry, words, label in zip(entries, name_words, labels, strict=True)
        )

    def named(self, query: str) -> set[int]:
        return self._names.exactly(query.replace(" ", ""))

    def matches(self, query: str) -> Iterator[set[int]]:
        """Those who match at each `Closeness`, in order."""
        joined = query.replace(" ", "")
        yield self.named(query) | self._labels.exactly(query)
        yield (
            _common(self._name_words.exactly, query)
            | self._name_words.exactly(joined)
            | self._nicknames.exactly(nickname_key(query))
        )
        yield _common(self._words.exactly, query)
        yield _common(self._words.starting, query) | self._nicknames.starting(nickname_key(query))
        yield self._names.nearly(joined)
        yield _common(lambda word: self._words.starting(word) | self._words.nearly(word), query)

    def suggestions(self, query: str, limit: int) -> list[int]:
        """The likeliest places for a query that may be half typed."""
        matches = list(self.matches(query))
        # A word that is still being typed counts as much as a whole one: "jon" should lead with Jon Jones.
        begun = _common(self._name_words.starting, query) | matches[Closeness.WORDS]
        ranked = [place for places in (matches[0], begun, *matches) for place in sorted(places)]
        return list(dict.fromkeys(ranked or self._names.resembling(query.replace(" ", ""), limit)))[:limit]


def nickname_key(nickname: str) -> str:
    """The same for "The Wonder Boy" as for "wonderboy"."""
    return fold(nickname).removeprefix("the ").replace(" ", "")


def _orders(name: list[str]) -> set[str]:
    """Run together, with the family name last or first: "doohochoi" and "choidooho"."""
    return {"".join(name), "".join(name[-1:] + name[:-1]), "".join(name[1:] + name[:1])}


def _shorthands(name: list[str]) -> list[str]:
    """Of a name in three words or more, the initials and the run-together surname: "gsp" and "stpierre"."""
    return ["".join(word[0] for word in name), "".join(name[1:])] if len(name) > 2 else []


def _common(match: Callable[[str], set[int]], query: str) -> set[int]:
    first, *others = query.split()
    places = match(first)
    for word in others:
        places = places and places & match(word)
    return places
