"""Ties each row of the file of past lines to its bout in history, by its date and two names."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from rapidfuzz import fuzz

from analytics.history import LINES, METHOD_PRICES, History
from analytics.names.surnames import PARTICLES, SUFFIXES
from analytics.sources.odds.read import NAMES, as_chances
from analytics.text import fold

ALIKE = 85  # Of 100: the same name but for a slip of the keyboard.
COMMON_WORDS = PARTICLES | SUFFIXES | {"the"}
DAYS_OUT = (0, -1, 1)  # A card in Asia or Australia has two dates.


class _Billing(NamedTuple):
    """A bout's two fighters, in one order."""

    fight_id: str
    swapped: bool  # History has them the other way round.
    fighter_ids: tuple[str, str]


def match_lines(rows: pd.DataFrame, history: History) -> pd.DataFrame:
    """What `read_odds` gave, in the form of `History.lines`. Of two rows for one bout, the earlier counts."""
    finder = _Finder(history)
    found = [
        finder.find(*row) for row in zip(_days(rows), *(rows[name].tolist() for name in NAMES), strict=True)
    ]
    matched = rows[np.array([each is not None for each in found], bool)]
    billings = [each for each in found if each]
    lines = as_chances(matched)[list(LINES)].set_axis([each.fight_id for each in billings])
    swapped = np.array([each.swapped for each in billings], bool)
    lines.loc[swapped] = other_way_round(lines[swapped]).to_numpy()
    return lines[~lines.index.duplicated()]


def other_way_round(lines: pd.DataFrame) -> pd.DataFrame:
    """The same lines, with the second fighter as the first."""
    opposites = dict(zip(METHOD_PRICES, METHOD_PRICES[3:] + METHOD_PRICES[:3], strict=True))
    return lines.rename(columns=opposites).assign(first=1 - lines["first"])[list(LINES)]


def _days(table: pd.DataFrame) -> list[int]:
    """Each date as a count of days."""
    return list(table["date"].to_numpy("datetime64[D]").astype(int).tolist())


class _Finder:
    def __init__(self, history: History) -> None:
        bouts, fighters = history.bouts, history.fighters
        self._fold = cache(fold)
        self._names: dict[str, str] = dict(
            zip(fighters.index.tolist(), fighters["name"].tolist(), strict=True)
        )
        self._other_names_and_nickname = dict(
            zip(self._names, fighters[["other_names", "nickname"]].to_numpy(), strict=True)
        )
        self._nights: dict[int, list[_Billing]] = defaultdict(list)
        self._exact: dict[tuple[int | str, ...], _Billing] = {}
        pairs = bouts[["first_id", "second_id"]].to_numpy().tolist()
        for fight_id, day, (first, second) in zip(bouts.index.tolist(), _days(bouts), pairs, strict=True):
            for billing in (
                _Billing(fight_id, False, (first, second)),
                _Billing(fight_id, True, (second, first)),
            ):
                self._nights[day].append(billing)
                self._exact[day, *(self._fold(self._names[each]) for each in billing.fighter_ids)] = billing

    def find(self, day: int, red: str, blue: str) -> _Billing | None:
        """The one bout of that night that both names fit best. A bout that was called off has none."""
        names = self._fold(red), self._fold(blue)
        if exact := self._exact.get((day, *names)):
            return exact
        best, best_fit = [], 0.0
        for billing in (each for shift in DAYS_OUT for each in self._nights.get(day + shift, ())):
            red_id, blue_id = billing.fighter_ids
            if not (red_fit := self._fit(names[0], red_id)):
                continue
            fit = red_fit * self._fit(names[1], blue_id)
            if fit > best_fit:
                best, best_fit = [billing], fit
            elif fit and fit == best_fit:
                best.append(billing)
        return best[0] if len(best) == 1 else None

    def _fit(self, name: str, fighter_id: str) -> float:
        """How well a name fits a fighter, or 0. Fighters marry and take ring names, so one word will do."""
        other_names, nickname = self._other_names_and_nickname[fighter_id]
        spellings = [self._fold(each).split() for each in (self._names[fighter_id], *other_names)]
        words = name.split()
        likeness = max(
            fuzz.ratio("".join(order), "".join(spelling))
            for spelling in spellings
            for order in (words, words[::-1])
        )
        known = set(self._fold(nickname).split()).union(*spellings) - COMMON_WORDS
        return likeness if likeness >= ALIKE or known.intersection(words) else 0
