"""Fitted rankings, ready to look up as they stood after any card."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from statistics import fmean
from typing import Any

import pandas as pd

from analytics.history import DIVISIONS
from analytics.maths import DAYS_A_YEAR
from analytics.rankings.belts import Belt, Changes, held_on, vacated
from analytics.stelor.ratings import ACTIVE_DAYS

CHAMPION = 0  # The champion's place. Contenders count from 1.
POUND_FOR_POUND = "Pound for pound"
RANKED = 15  # Contenders in a published list.
SMALLEST_DIVISION = 5  # A lead over fewer says nothing.

# Time away costs points, and more with age, since the old seldom come back. Chosen on 2016 to 2021.
USUAL_GAP_DAYS = 180
POINTS_A_MONTH_AWAY = 15.0
OLD_AT = 33  # Each year past it adds that many points again.
DAYS_A_MONTH = 30.4


@dataclass(frozen=True)
class Bookings:
    """What the coming cards say, which history can't."""

    fighter_ids: frozenset[str] = frozenset()
    title_bouts: frozenset[tuple[str, str, str]] = frozenset()  # A division and two ids. None is interim.

    def vacates(self, belt: Belt) -> bool:
        """Whether two others are to fight for this belt, and its holder isn't."""
        pairs = [pair for division, *pair in self.title_bouts if division == belt.division]
        return not belt.interim and bool(pairs) and all(belt.fighter_id not in pair for pair in pairs)


NO_BOOKINGS = Bookings()


@dataclass(frozen=True, slots=True)
class Placing:
    """A fighter's place in a list, after a card."""

    fighter_id: str
    division: str
    place: int
    rating: float
    score: float  # The rating, less what time away has cost.
    belt: Belt | None
    last_fought: date
    previous: int | None = None  # Their place before that card. None if they weren't in the list.

    @property
    def moved(self) -> int | None:
        """Places gained on that card. None for a new entry."""
        return None if self.previous is None else self.previous - self.place


Lists = dict[str, list[Placing]]  # By division, and under POUND_FOR_POUND.


class Rankings:
    """Each division's list after each card. Cards on one day count as one.

    `log` has a row for each fighter in each bout, oldest first: fighter_id, date, and their division and
    rating after it. `born` is by fighter's id.
    """

    def __init__(
        self,
        log: pd.DataFrame,
        belt_changes: dict[str, Changes],
        born: pd.Series,
        bookings: Bookings = NO_BOOKINGS,
    ) -> None:
        self._log, self._belt_changes, self._born, self.bookings = log, belt_changes, born, bookings
        self.as_of: date = log["date"].max().date()
        self._latest = self._lists_with_moves(self.as_of)
        self.belts = self._belts(self.as_of)  # In the order of DIVISIONS, the undisputed before the interim.

    def given(self, bookings: Bookings) -> "Rankings":
        """Today's rankings, with what is known of the coming cards."""
        if bookings == self.bookings:
            return self
        return Rankings(self._log, self._belt_changes, self._born, bookings)

    def division(self, division: str) -> list[Placing]:
        """A division's active fighters, best first: the champion, any interim one, then by score.

        POUND_FOR_POUND gives everyone.
        """
        return self._latest.get(division, [])

    def pound_for_pound(self, day: date) -> list[Placing]:
        """The list of everyone, after the latest card up to `day`."""
        return self._lists_with_moves(day).get(POUND_FOR_POUND, [])

    def entry(self, fighter_id: str) -> Placing | None:
        """A fighter's best place in a division. None if they are in no list."""
        theirs = [each for each in _in_divisions(self._latest) if each.fighter_id == fighter_id]
        return min(theirs, key=lambda each: each.place, default=None)

    def belts_of(self, fighter_id: str | None) -> tuple[Belt, ...]:
        return tuple(belt for belt in self.belts if belt.fighter_id == fighter_id)

    def movers(self, day: date) -> list[Placing]:
        """Who fought on `day` and moved within, into or out of the top RANKED, or won a belt.

        New belts come first, then climbers and then fallers, the furthest first. Those who were only
        pushed along by others are left out, and so is a loser who rises, as by coming back from a layoff.
        """
        fought = set(self._log.loc[self._log["date"] == pd.Timestamp(day), "fighter_id"])
        ratings_before = self._standing(day - timedelta(days=1))["rating"]

        def climb(entry: Placing) -> int:
            before = RANKED + 1 if entry.previous is None else min(entry.previous, RANKED + 1)
            return before - min(entry.place, RANKED + 1)

        def earned(entry: Placing) -> bool:
            return bool(climb(entry) * (entry.rating - ratings_before.get(entry.fighter_id, 0.0)) > 0)

        def crowned(entry: Placing) -> bool:
            return entry.belt is not None and entry.belt.won == day

        lists = self._latest if day == self.as_of else self._lists_with_moves(day)
        entries = [each for each in _in_divisions(lists) if each.fighter_id in fought]
        return sorted(
            (each for each in entries if earned(each) or crowned(each)),
            key=lambda each: (not crowned(each), climb(each) < 0, -abs(climb(each)), each.place),
        )

    def export(self, days: Iterable[date]) -> pd.DataFrame:
        """date, fighter_id, score, rating, division, place and belt, for everyone who had fought by each day.

        The score is the rating less what time away has cost, and a belt's holder is raised just above the
        rest of the division. The inactive have no place. A double champion is given in their own division.
        """
        return pd.concat([self._export(day) for day in days], ignore_index=True)

    def _export(self, day: date) -> pd.DataFrame:
        standing, lists = self._standing(day), self._lists(self._latest_card(day) or day)
        scores, at_home = standing["score"].to_dict(), {}
        for division in DIVISIONS:
            best_below = -float("inf")
            for each in reversed(lists[division]):
                if each.belt:
                    scores[each.fighter_id] = max(scores[each.fighter_id], best_below + 1)
                best_below = max(best_below, scores[each.fighter_id])
                if standing.at[each.fighter_id, "division"] == division:
                    at_home[each.fighter_id] = each
        kinds = {
            who: "interim" if each.belt.interim else "champion" for who, each in at_home.items() if each.belt
        }
        table = standing.assign(
            last_fought=standing["date"],
            date=pd.Timestamp(day),
            score=pd.Series(scores),
            place=pd.Series({who: each.place for who, each in at_home.items()}, dtype="Int64"),
            belt=pd.Series(kinds, dtype=object),
        )
        columns = ["date", "fighter_id", "score", "rating", "division", "place", "belt", "last_fought"]
        return table.sort_values("score", ascending=False, kind="stable").reset_index()[columns]

    def _standing(self, day: date) -> pd.DataFrame:
        """Each fighter's latest row of the log by `day`, with `days_away` and `score`, best first."""
        latest = self._log[self._log["date"] <= pd.Timestamp(day)].drop_duplicates("fighter_id", keep="last")
        latest = latest.astype({"fighter_id": "str", "division": "str"}).set_index("fighter_id")
        card = latest["date"].max()
        days_away = (card - latest["date"]).dt.days.mask(latest.index.isin(self.bookings.fighter_ids), 0)
        months_overdue = (days_away - USUAL_GAP_DAYS).clip(0, ACTIVE_DAYS - USUAL_GAP_DAYS) / DAYS_A_MONTH
        age = (card - self._born.reindex(latest.index)).dt.days / DAYS_A_YEAR
        years_past_old = (age - OLD_AT).clip(lower=0).fillna(0)
        score = latest["rating"] - POINTS_A_MONTH_AWAY * months_overdue * (1 + years_past_old)
        standing = latest.assign(days_away=days_away, score=score)
        return standing.sort_values(["score", "date"], ascending=False, kind="stable")

    def _belts(self, day: date) -> list[Belt]:
        held = (belt for division in DIVISIONS for belt in held_on(self._belt_changes[division], day))
        return [belt for belt in held if not self.bookings.vacates(belt)]

    def _latest_card(self, day: date) -> date | None:
        days = self._log["date"]
        count = int(days.searchsorted(pd.Timestamp(day), "right"))
        return days.iloc[count - 1].date() if count else None

    def _lists_with_moves(self, day: date) -> Lists:
        """The lists after the latest card up to `day`."""
        if not (card := self._latest_card(day)):
            return {}
        earlier = self._latest_card(card - timedelta(days=1))
        before = self._lists(earlier) if earlier else {}
        previous = {(name, each.fighter_id): each.place for name in before for each in before[name]}
        return {
            name: [replace(each, previous=previous.get((name, each.fighter_id))) for each in placings]
            for name, placings in self._lists(card).items()
        }

    def _lists(self, card: date) -> Lists:
        standing, belts = self._standing(card), self._belts(card)
        holders = [belt.fighter_id for belt in belts]
        stepped_down = standing.index.isin(self._stepped_down(card, standing))
        active = (standing["days_away"] <= ACTIVE_DAYS) & ~stepped_down
        listed: Any = standing[active | standing.index.isin(holders)]
        rows = {row.Index: row for row in listed.itertuples()}

        def placing(who: str, division: str, place: int, belt: Belt | None) -> Placing:
            return Placing(
                who, division, place, rows[who].rating, rows[who].score, belt, rows[who].date.date()
            )

        lists = {}
        for division in DIVISIONS:
            held = {belt.fighter_id: belt for belt in belts if belt.division == division}
            order = dict.fromkeys([*held, *(who for who, row in rows.items() if row.division == division)])
            first = CHAMPION if any(not belt.interim for belt in held.values()) else 1
            lists[division] = [
                placing(who, division, at, held.get(who)) for at, who in enumerate(order, first)
            ]
        return lists | {POUND_FOR_POUND: _pound_for_pound(lists)}

    def _stepped_down(self, card: date, standing: pd.DataFrame) -> set[str]:
        """The champions who gave up a belt, and have neither fought nor been booked since."""
        gone = set()
        for changes in self._belt_changes.values():
            ended = vacated([(day, belts) for day, belts in changes if day <= card])
            gone |= {who for who, day in ended.items() if standing["date"][who].date() < day}
            gone |= {belt.fighter_id for belt in held_on(changes, card) if self.bookings.vacates(belt)}
        return gone - self.bookings.fighter_ids


def _pound_for_pound(lists: Lists) -> list[Placing]:
    """Champions by their defences, and then everyone by their lead over their own division's top 15."""
    leads: dict[Placing, float] = {}
    for placings in lists.values():
        if len(placings) >= SMALLEST_DIVISION:
            average = fmean(each.score for each in placings[:RANKED])
            leads |= {each: each.score - average for each in placings}

    def merit(each: Placing) -> tuple[bool, bool, int, float]:
        return each.place == CHAMPION, bool(each.belt), each.belt.defences if each.belt else 0, leads[each]

    best: dict[str, Placing] = {}  # A champion of two divisions is listed once.
    for each in sorted(leads, key=merit, reverse=True):
        best.setdefault(each.fighter_id, each)
    return [replace(each, place=place) for place, each in enumerate(best.values(), 1)]


def _in_divisions(lists: Lists) -> list[Placing]:
    return [placing for division in DIVISIONS for placing in lists.get(division, [])]
