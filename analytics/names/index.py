"""How well a typed text fits each fighter's names: whole, in part, by nickname or misspelt.

A fit is how likely someone is to type that text if they mean that fighter, with an exact surname as 1.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from analytics.names.surnames import LONG_FOR, surname
from analytics.text import fold

# How readily people call a fighter by each kind of name.
SHORT_NAME = 10.0  # One that fans are known to use for them, such as "Khabib" or "DJ".
SURNAME = 1.0  # Or their whole name.
FIRST_NAME = 0.3  # Or their initials, or their whole nickname.
SELDOM_USED = 0.03  # One word of their nickname, or "Tony" for an Anthony.
DETAIL = 0.1  # A division or a year, after a name.

# How often a name is typed in each inexact way.
SOUNDS_THE_SAME = 0.05
CUT_SHORT = 0.02
SHORTEST_BEGINNING = 3  # Letters.
FIRST_TYPO = 0.002
FURTHER_TYPO = 0.02
LETTERS_A_TYPO = 3  # After the first letter: one typo is allowed in four letters, and two in seven.
MOST_TYPOS = 3
MOST_WORDS = 8
LEAST_RESEMBLANCE = 60  # Of 100, for a suggestion when nothing fits.

_SOUNDS = {
    "ph": "f",
    "kh": "h",
    "hn": "n",
    "ch": "sh",
    "cz": "sh",
    "ee": "i",
    "ou": "u",
    "c": "k",
    "q": "k",
    "w": "v",
    "y": "i",
    "z": "s",
}
_SPELLINGS = re.compile("|".join(_SOUNDS))
_DOUBLED = re.compile(r"(.)\1")  # Pairs only, or any run of one letter would be a single typo.
_OTHER_FORM = LONG_FOR | {long: short for short, long in LONG_FOR.items()}


class IndexEntry(NamedTuple):
    spellings: Sequence[str]
    nickname: str
    short_names: Sequence[str]
    label: str
    years: range


class NameFit(NamedTuple):
    likelihood: float
    exact: bool  # Every word is one of theirs, in full and rightly spelt.


NameFits = dict[int, NameFit]  # By place in the index's entries.


class _Keys:
    """One kind of name: from its folded text to the places of those who go by it."""

    def __init__(self, use: float, keys_by_place: Iterable[Collection[str]]) -> None:
        self._use = use
        places = defaultdict(list)
        for place, keys in enumerate(keys_by_place):
            for key in filter(None, keys):
                places[key].append(place)
        self._keys = sorted(places)
        self._sounds = [_sound(key) for key in self._keys]
        # Every key's places end to end, and where each key's start. A list for each would take megabytes.
        self._places = array("i", chain.from_iterable(places[key] for key in self._keys))
        self._starts = array("i", accumulate((len(places[key]) for key in self._keys), initial=0))

    def exactly(self, text: str) -> list[int]:
        first, last = bisect_left(self._keys, text), bisect_right(self._keys, text)
        return self._places[self._starts[first] : self._starts[last]].tolist()

    def fits(self, text: str, typos: int, cut_short: float) -> Iterator[tuple[int, NameFit]]:
        """Each place that the text fits, with at most this many typos. A place can come more than once."""
        for key, likelihood in self._fitting_keys(text, typos, cut_short):
            yield from ((place, NameFit(likelihood, exact=key == text)) for place in self.exactly(key))

    def _fitting_keys(self, text: str, typos: int, cut_short: float) -> Iterator[tuple[str, float]]:
        # A short name's advantage is for the whole of it: "bo" is no likelier for starting "Bobby Knuckles".
        use_of_part = min(self._use, SURNAME)
        for key in self._keys[bisect_left(self._keys, text) : bisect_left(self._keys, text + "~")]:
            yield key, self._use if key == text else use_of_part * cut_short
        # A swap of two letters can change how a name sounds by more than one, so its spelling is tried too.
        for typed, forms in ((text, self._keys), (_sound(text), self._sounds)) if typos else ():
            near = process.extract(typed, forms, scorer=OSA.distance, score_cutoff=typos, limit=None)
            for form, count, index in near:
                if count == 0:
                    yield self._keys[index], self._use * SOUNDS_THE_SAME
                elif len(form) > LETTERS_A_TYPO:
                    yield self._keys[index], use_of_part * FIRST_TYPO * FURTHER_TYPO ** (count - 1)

    def resembling(self, text: str) -> Iterator[tuple[int, NameFit]]:
        """Looser than `fits`. Each tenth less of likeness makes a name ten times less likely."""
        alike = process.extract(text, self._keys, scorer=fuzz.ratio, score_cutoff=LEAST_RESEMBLANCE, limit=50)
        for key, likeness, _ in alike:
            fit = NameFit(self._use * 10 ** ((likeness - 100) / 10), exact=False)
            yield from ((place, fit) for place in self.exactly(key))


class NameIndex:
    """Answers folded queries with places in `entries`. Keys have no spaces, so "du plessis" is one key."""

    def __init__(self, entries: Sequence[IndexEntry]) -> None:
        self._labels = {fold(entry.label): place for place, entry in enumerate(entries)}
        self._whole_names = _Keys(SURNAME, map(_whole_names, entries))
        self._parts = [
            _Keys(SHORT_NAME, (set(map(_nickname_key, entry.short_names)) for entry in entries)),
            _Keys(SURNAME, map(_surnames, entries)),
            _Keys(FIRST_NAME, map(_other_parts, entries)),
            _Keys(SELDOM_USED, map(_seldom_used, entries)),
        ]
        self._details = _Keys(DETAIL, map(_details, entries))

    def named(self, query: str) -> list[int]:
        """Those with just this whole name, in any order, or this label."""
        if query in self._labels:
            return [self._labels[query]]
        return self._whole_names.exactly(query.replace(" ", ""))

    def fits(self, query: str, *, half_typed: bool = False) -> NameFits:
        """Everyone whom the query fits, run together as one name or else word by word."""
        words = query.split()[:MOST_WORDS]
        cut_short = 1.0 if half_typed else CUT_SHORT
        joined = _nickname_key(query)
        if len(joined) < SHORTEST_BEGINNING and not half_typed:
            cut_short = 0
        # Whole names lie close together: John Smith is two typos from Josh Smith.
        typos = _typos_allowed(joined) if len(words) == 1 else min(_typos_allowed(joined), 1)
        found = [each for keys in self._parts for each in keys.fits(joined, typos, cut_short)]
        found += self._whole_names.fits(joined, typos, cut_short if len(words) > 1 else 0)
        if len(words) > 1:
            found += self._word_by_word(words, cut_short)
        return _best_of(found)

    def resembling(self, query: str) -> NameFits:
        """For a query that fits nobody: those whose names look most like it, or like its last word."""
        found = list(self._whole_names.resembling(query.replace(" ", "")))
        found += [each for keys in self._parts for each in keys.resembling(query.split()[-1])]
        return _best_of(found)

    def _word_by_word(self, words: list[str], cut_short: float) -> Iterator[tuple[int, NameFit]]:
        """Those whom every word fits."""
        so_far = self._word_fits(words[0], cut_short)
        for word in words[1:]:
            fits = self._word_fits(word, cut_short) if so_far else {}
            so_far = {
                place: NameFit(fit.likelihood * fits[place].likelihood, fit.exact and fits[place].exact)
                for place, fit in so_far.items()
                if place in fits
            }
        yield from so_far.items()

    def _word_fits(self, word: str, cut_short: float) -> NameFits:
        found = [each for keys in self._parts for each in keys.fits(word, _typos_allowed(word), cut_short)]
        return _best_of([*found, *self._details.fits(word, 0, cut_short)])


def _best_of(found: Iterable[tuple[int, NameFit]]) -> NameFits:
    """Each place's best fit, if it has any."""
    return dict(sorted((each for each in found if each[1].likelihood), key=lambda each: each[1]))


def _typos_allowed(text: str) -> int:
    return min((len(text) - 1) // LETTERS_A_TYPO, MOST_TYPOS)


def _sound(text: str) -> str:
    """The same for spellings that sound alike: "habib" and "khabib", or "gary" and "garry"."""
    return _DOUBLED.sub(r"\1", _SPELLINGS.sub(lambda found: _SOUNDS[found[0]], text))


def _nickname_key(nickname: str) -> str:
    """The same for "The Wonder Boy" as for "wonderboy"."""
    return fold(nickname).removeprefix("the ").replace(" ", "")


def _whole_names(entry: IndexEntry) -> set[str]:
    """With the family name last or first: "doohochoi" and "choidooho"."""
    names = [fold(spelling).split() for spelling in entry.spellings]
    return {"".join(order) for name in names for order in (name, name[-1:] + name[:-1], name[1:] + name[:1])}


def _surnames(entry: IndexEntry) -> set[str]:
    """Whole and by its last word: "duplessis" and "plessis"."""
    surnames = [fold(surname(spelling)).split() for spelling in entry.spellings if spelling.strip()]
    return {key for words in surnames for key in ("".join(words), *words[-1:])}


def _other_parts(entry: IndexEntry) -> set[str]:
    """Every other word of a name, the nickname, and of a longer name such as "gsp" or "dellamaddalena"."""
    parts = {_nickname_key(entry.nickname)}
    for name in (fold(spelling).split() for spelling in entry.spellings):
        parts.update(name)
        if len(name) > 2:
            parts.update(["".join(word[0] for word in name), "".join(name[1:]), "".join(name[:-1])])
    return parts - _surnames(entry)


def _seldom_used(entry: IndexEntry) -> set[str]:
    first_name = fold(entry.spellings[0]).partition(" ")[0]
    return {*fold(entry.nickname).split(), _OTHER_FORM.get(first_name, "")}


def _details(entry: IndexEntry) -> set[str]:
    """The words of the label after the name, such as the division, and each year of the career."""
    return {*fold(entry.label.partition("·")[2]).split(), *map(str, entry.years)}
