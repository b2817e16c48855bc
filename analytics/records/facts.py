"""True and rare things about a bout's fighters, and the records that a card broke.

Each is worked out from the bouts up to its date alone, so later cards never change it.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import Enum
from itertools import product, takewhile

import numpy as np
import pandas as pd

from analytics.history import DIVISIONS
from analytics.records.book import RecordBook
from analytics.records.query import Query

RARE = 0.02  # The greatest share of fighters who may have done as much.
FACTS_A_BOUT = 2
FEWEST_FIGHTS = 4  # Nothing that a shorter career has done is rare.

WITHIN_REACH = (
    "title_wins",
    "wins",
    "finishes",
    "knockouts",
    "submissions",
    "knockdowns",
    "takedowns",
    "strikes",
)
STREAKS = ("win_streak", "finish_streak")
NEVER = ("finish_losses", "knocked_down", "taken_down")
BREAKABLE = (
    *map(Query, (*WITHIN_REACH, "fights", "win_streak", "fastest_knockout", "fastest_submission")),
    *(Query(stat, "fight") for stat in ("strikes", "leg_strikes", "knockdowns", "takedowns", "control")),
)


class FactKind(Enum):
    WITHIN_REACH = "within reach"  # They have `value`, and the best of the others have `record`.
    STREAK = "streak"  # It stands at `value`.
    NEVER = "never"  # Not once, in `value` fights.
    BROKEN = "broken"  # Their `value` beat the `record`.


@dataclass(frozen=True)
class Fact:
    """`others` is how many other fighters had done as much, of the `field` who had fought."""

    kind: FactKind
    fighter_id: str
    query: Query
    value: float
    others: int
    field: int
    record: float = 0

    @property
    def rarity(self) -> float:
        return (self.others + 1) / self.field


def rare_facts(
    book: RecordBook, fighter_ids: Sequence[str], through: date, division: str = "", title: bool = False
) -> list[Fact]:
    """The rarest things about the fighters of a bout, from the bouts up to and including a day."""
    so_far = Query("fights", on=through).keeps(book.bouts)
    careers = {id_: book.rows_of(id_) for id_ in fighter_ids}
    careers = {id_: rows[so_far[rows]] for id_, rows in careers.items()}
    careers = {id_: rows for id_, rows in careers.items() if len(rows) >= FEWEST_FIGHTS}
    if not careers:
        return []
    divisions = (None, division) if division in DIVISIONS else (None,)
    facts: list[Fact] = []
    for stat, scope in product(WITHIN_REACH, divisions):
        if title or stat != "title_wins":
            facts += _within_reach(book, Query(stat, division=scope, on=through), careers)
    for stat in STREAKS:
        facts += _streaks(book, Query(stat, on=through), careers)
    for stat in NEVER:
        facts += _never(book, Query(stat, on=through), careers)
    return _rarest(facts, lambda fact: fact.kind)[:FACTS_A_BOUT]


def records_broken(book: RecordBook, day: date) -> list[Fact]:
    """Rarest first. Someone who only adds to a career record that was theirs alone breaks nothing."""
    that_night = book.bouts[book.bouts["date"] == pd.Timestamp(day)]
    divisions = [None, *(each for each in DIVISIONS if each in set(that_night["division"]))]
    fought, facts = set(that_night["fighter"]), []
    for query, division in product(BREAKABLE, divisions):
        query = replace(query, division=division, on=day)
        best, leaders, field = _leaders(book, query)
        if leaders.isdisjoint(fought):
            continue
        record, holders, _ = _leaders(book, replace(query, on=day - timedelta(1)))
        if not record or best == record:
            continue
        for fighter in sorted(leaders):
            if query.per != "career" or holders != {fighter}:
                fighter_id = book.history.fighters.index[fighter]
                facts.append(Fact(FactKind.BROKEN, fighter_id, query, best, 0, field, record))
    return _rarest(facts, lambda fact: (fact.query.stat, fact.query.per))


def _leaders(book: RecordBook, query: Query) -> tuple[float, set[int], int]:
    """The record (0 if there is none), who holds it, and how many fighters have a figure."""
    figures = book.figures(query)
    fighters, values = figures["fighter"].to_numpy(), figures["value"].to_numpy()
    if not len(values):
        return 0, set(), 0
    record = values.min() if query.lowest_first else values.max()
    return record, set(fighters[values == record].tolist()), int(np.count_nonzero(np.bincount(fighters)))


def _rarest(facts: Sequence[Fact], subject: Callable[[Fact], Hashable]) -> list[Fact]:
    """The rare ones, rarest first, with only one for a fighter on each subject."""
    distinct: dict[Hashable, Fact] = {}
    for fact in sorted(facts, key=lambda fact: fact.rarity):
        distinct.setdefault((fact.fighter_id, subject(fact)), fact)
    return [fact for fact in distinct.values() if fact.rarity <= RARE]


def _within_reach(book: RecordBook, query: Query, careers: dict[str, np.ndarray]) -> Iterator[Fact]:
    """A record is within reach if one more, or else a fighter's average fight, would tie or break it."""
    figures = book.figures(query)
    fighters, values, fights = (figures[name].to_numpy() for name in ("fighter", "value", "fights"))
    for fighter_id in careers:
        own = fighters == book.number_of(fighter_id)
        value, record = values[own].sum(), values[~own].max(initial=0)
        if value and 0 <= record - value <= max(value // fights[own].sum(), 1):
            others = int((values[~own] >= value).sum())
            yield Fact(FactKind.WITHIN_REACH, fighter_id, query, value, others, len(figures), record)


def _streaks(book: RecordBook, query: Query, careers: dict[str, np.ndarray]) -> Iterator[Fact]:
    longest, held = book.figures(query)["value"].to_numpy(), book.by_bout(query.statistic)[0]
    for fighter_id, rows in careers.items():
        length = len(list(takewhile(bool, held[rows[::-1]])))
        yield Fact(
            FactKind.STREAK, fighter_id, query, length, int((longest >= length).sum()) - 1, len(longest)
        )


def _never(book: RecordBook, query: Query, careers: dict[str, np.ndarray]) -> Iterator[Fact]:
    figures = book.figures(query)
    fighters, values, fights = (figures[name].to_numpy() for name in ("fighter", "value", "fights"))
    for fighter_id, rows in careers.items():
        # With all of their fights counted, so that none that went unrecorded passes for a zero.
        as_many = (values == 0) & (fights >= len(rows))
        if book.number_of(fighter_id) in fighters[as_many]:
            yield Fact(FactKind.NEVER, fighter_id, query, len(rows), int(as_many.sum()) - 1, len(figures))
