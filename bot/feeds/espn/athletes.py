"""Links a feed's athlete to a fighter in history. In doubt there is no link, as for a debutant."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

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
    def __init__(self, history: History) -> None:
        self._by_name: defaultdict[str, dict[str, _Fighter]] = defaultdict(dict)
        self._by_birth: defaultdict[date | None, list[_Fighter]] = defaultdict(list)
        self._word_counts: Counter[str] = Counter()
        self._size = len(history.fighters)
        for fighter in _fighters(history):
            self._by_birth[fighter.born].append(fighter)
            self._word_counts.update(fighter.spellings[0])
            for words in fighter.spellings:
                for key in _keys(words):
                    self._by_name[key][fighter.id] = fighter

    def link(
        self, name: str, division: str | None = None, born: date | None = None, on: date | None = None
    ) -> str | None:
        """The fighter's id, or None. `on` is the day of the athlete's bout."""
        words = _words(name)
        if not words:
            return None
        named = {id_: one for key in _keys(words) for id_, one in self._by_name.get(key, {}).items()}.values()
        same_birthday = self._by_birth.get(born, []) if born else []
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
            namesakes = self._word_counts[words[0]] * self._word_counts[words[-1]] / self._size
            return namesakes < COMMON_NAME and abs(born - fighter.born) < BIRTH_DATE_ERROR
        return not (born and fighter.debut and fighter.debut - born < YOUNGEST_DEBUT)


def _fighters(history: History) -> list[_Fighter]:
    careers: defaultdict[str, list[tuple[date, str]]] = defaultdict(list)
    bouts = history.bouts
    for side in ("first_id", "second_id"):
        for fighter_id, day, division in zip(
            bouts[side], bouts["date"].dt.date, bouts["division"], strict=True
        ):
            careers[fighter_id].append((day, division))
    fighters = []
    columns = ["name", "other_names", "born", "weight_lb"]
    for fighter_id, name, other_names, born, weight in history.fighters[columns].itertuples():
        days = [day for day, _ in careers[fighter_id]]
        divisions = {division for _, division in careers[fighter_id] if division in POUNDS}
        fighters.append(
            _Fighter(
                fighter_id,
                spellings=[_words(spelling) for spelling in (name, *other_names)],
                born=None if pd.isna(born) else born.date(),
                pounds={POUNDS[division] for division in divisions} or ({weight} if weight > 0 else set()),
                woman=any(map(_is_womens, divisions)) if divisions else None,
                debut=min(days, default=None),
                latest=max(days, default=None),
            )
        )
    return fighters


def _words(name: str) -> list[str]:
    first, *rest = fold(name).split() or [""]
    return [first, *(word for word in rest if word not in SUFFIXES)] if first else []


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
