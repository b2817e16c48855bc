"""Everyone the mirror knows, and how well a name and a bout fit each of them."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz.distance import OSA

from analytics.names.surnames import LONG_FOR, SUFFIXES
from analytics.text import fold

TYPICAL_AGE, AGE_SPREAD = 30, 5
YOUNGEST, OLDEST = 16, 53
WEIGHT_SPREAD = 0.06  # About one division.
UNKNOWN_MISFIT = 4.0  # A blank profile fits as badly as one that is two spreads out.
MAX_WEIGHT_RATIO = 1.5
MODERN_DIVISIONS_SINCE = 2002


class BoutCorner(NamedTuple):
    """One fighter's part in one bout. Dates are in years, and an unknown number is NaN."""

    name: str
    fight_id: str
    year: float
    pounds: float


@dataclass(eq=False)
class KnownFighter:
    id: str
    name: str
    nickname: str = ""
    pounds: float = math.nan
    born: float = math.nan
    spellings: list[str] = field(default_factory=list)

    def misfit(self, corner: BoutCorner) -> float:
        """How far this person's weight and age are from what the bout suggests, in squared z-scores."""
        gaps = (
            math.log(corner.pounds / self.pounds) / WEIGHT_SPREAD,
            (corner.year - self.born - TYPICAL_AGE) / AGE_SPREAD,
        )
        return sum(UNKNOWN_MISFIT if math.isnan(gap) else gap**2 for gap in gaps)

    def ruled_out(self, corner: BoutCorner) -> bool:
        """Whether the bout must be a namesake's. An unknown number rules out nothing."""
        age, ratio = corner.year - self.born, corner.pounds / self.pounds
        by_weight = corner.year >= MODERN_DIVISIONS_SINCE and max(ratio, 1 / ratio) > MAX_WEIGHT_RATIO
        return age < YOUNGEST or age > OLDEST or by_weight


class Register:
    """Everyone known, by each spelling of their name."""

    def __init__(self) -> None:
        self.people: dict[str, KnownFighter] = {}
        self._by_key: dict[str, list[KnownFighter]] = defaultdict(list)
        self._by_word: dict[str, list[KnownFighter]] = defaultdict(list)

    def add(self, person: KnownFighter, *spellings: str) -> KnownFighter:
        self.people[person.id] = person
        for spelling in spellings:
            if spelling and spelling not in person.spellings:
                person.spellings.append(spelling)
                words = fold(spelling).split()
                if person not in self._by_key["".join(words)]:
                    self._by_key["".join(words)].append(person)
                for word in words:
                    self._by_word[word].append(person)
        return person

    def named(self, name: str) -> list[KnownFighter]:
        return self._by_key.get(name_key(name), [])

    def nearly_named(self, name: str) -> list[KnownFighter]:
        words = fold(name).split()
        sharing = {person.id: person for word in words for person in self._by_word.get(word, [])}
        return [
            person
            for person in sharing.values()
            if any(
                _near(words, fold(spelling).split(), fold(person.nickname).split())
                for spelling in person.spellings
            )
        ]


def name_key(name: str) -> str:
    """The same however a name is accented, capitalised or spaced."""
    return fold(name).replace(" ", "")


def _near(words: list[str], known: list[str], nickname: list[str]) -> bool:
    """The same but for word order, a suffix, one added word, a short first name, a nickname or a slip."""
    words, known = _without_suffix(words), _without_suffix(known)
    if min(len(words), len(known)) < 2:
        return False
    rotations = ("".join(known[turn:] + known[:turn]) for turn in range(len(known)))
    if "".join(words) in rotations:
        return True
    added = list((Counter(words) - Counter(known)).elements())
    lost = list((Counter(known) - Counter(words)).elements())
    goes_by_nickname = len(lost) == 1 and added == nickname
    if len(added) + len(lost) <= 1 or goes_by_nickname:
        return True
    if len(added) != 1 or len(lost) != 1:
        return False
    short, long = sorted((*added, *lost), key=len)
    is_the_first_name = words[1:] == known[1:]
    return _is_a_slip(short, long) or (is_the_first_name and _is_short_for(short, long))


def _without_suffix(words: list[str]) -> list[str]:
    return words[:-1] if words and words[-1] in SUFFIXES else words


def _is_short_for(short: str, long: str) -> bool:
    return LONG_FOR.get(short) == long or (3 <= len(short) <= len(long) - 2 and long.startswith(short))


def _is_a_slip(short: str, long: str) -> bool:
    """One typo, after the first letter of a word too long to be another name by chance."""
    return len(long) >= 6 and short[0] == long[0] and OSA.distance(short, long) == 1
