"""`/records`: the top of one list in the record book, and a fighter's own place in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Any

import pandas as pd

from analytics.names.roster import Fighter
from analytics.names.surnames import surname
from analytics.records.query import DIVISION_FILTERS, Query
from analytics.records.statistics import PERS
from analytics.snapshot import Snapshot
from bot.charts.canvas import GAP, LINE, Canvas, DataDate, Picture
from bot.charts.lettering import wrap
from bot.charts.theme import ORANGE, SMALL
from bot.common.errors import CagesideError
from bot.common.text import UNKNOWN, counted
from bot.reports.base import Link, Lookup, Report, Table, button_rows, data_date
from bot.reports.fighter.report import Profile
from bot.reports.parts.ranking import Ranked, place_color, ranking_rows
from bot.reports.records.wording import evidence, figure, minimum
from bot.reports.xr.fight import XrFight

LENGTH = 10  # Of a picture.
LEADERS_NAMED = 3

Row = dict[Any, Any]  # Of a `RecordList`.


@dataclass(frozen=True)
class RecordsOf(Lookup):
    """A `Query` in few enough characters for a button: `per` and `division` are places in their tuples."""

    stat: str
    per: int
    fewest: int
    division: int | None
    since: int | None
    until: int | None
    title_fights: int
    active: int
    on: int | None  # The day's ordinal.
    fighter_id: str | None
    length: int = field(default=LENGTH, kw_only=True)

    title = "Records"

    @classmethod
    def of(cls, query: Query, fighter_id: str | None = None, length: int = LENGTH) -> "RecordsOf":
        return cls(
            query.stat,
            PERS.index(query.per),
            int(query.fewest),
            DIVISION_FILTERS.index(query.division) if query.division else None,
            query.since,
            query.until,
            int(query.title_fights),
            int(query.active),
            query.on.toordinal() if query.on else None,
            fighter_id,
            length=length,
        )

    @property
    def query(self) -> Query:
        return Query(
            self.stat,
            PERS[self.per],
            bool(self.fewest),
            None if self.division is None else DIVISION_FILTERS[self.division],
            self.since,
            self.until,
            bool(self.title_fights),
            bool(self.active),
            date.fromordinal(self.on) if self.on else None,
        )

    def report(self, snapshot: Snapshot) -> Report:
        query, book = self.query, snapshot.record_book
        fighter = snapshot.roster[self.fighter_id] if self.fighter_id else None
        if fighter and not fighter.bouts:
            raise CagesideError(f"{fighter.name} has no UFC bouts yet, and so no place in the records.")
        found, needs = book.top(query, self.length, self.fighter_id), minimum(query, book.last_day)
        scope = " · ".join(query.scope) or "All of UFC history"
        scope = scope[0].upper() + scope[1:]
        if found.rows.empty:
            raise CagesideError(f"{query.title}: nothing qualifies ({scope}). {needs}".strip())
        rows = _rows(found.rows)
        own = None if found.own is None else _rows(found.own)[0]
        below = [own] if own and not any(_same_line(query, own, row) for row in rows) else []
        pictured = rows[:LENGTH] + below

        headline = [f"{query.title}: {_leaders(query, rows, found.more_tied)}", scope]
        if fighter:
            headline.append(_own_sentence(query, fighter, own))
        last_value = figure(query.statistic, rows[-1]["value"])
        tied = f"{found.more_tied:,} more on {last_value}." if found.more_tied else ""
        sample = counted(found.ranked, "fighter" if query.per == "career" else query.per)
        lines = [self._line(row) for row in pictured]
        cells = [
            (str(line.place), line.title, str(line.details[0]), line.figure)
            for line in map(self._line, rows + below)
        ]
        return Report(
            headline="\n".join(headline),
            small_print=[" ".join(filter(None, [query.statistic.note, needs, tied]))],
            alt=f"{query.title}. {scope}. " + "; ".join("{}. {}, {}, {}".format(*each) for each in cells),
            draw=partial(records_chart, query.title, scope, lines, needs, sample, data_date(snapshot)),
            tables=[Table(query.title, ("#", "Fighter", "", ""), cells)],
            data={
                **vars(query),
                "title": query.title,
                "minimum": needs,
                "ranked": found.ranked,
                "more_tied": found.more_tied,
                "rows": rows,
                "fighter": own,
            },
            links=[*button_rows(_row_links(pictured)), self._other_lists()],
        )

    def _line(self, row: Row) -> Ranked:
        statistic = self.query.statistic
        if "fight_id" in row:
            number = f" R{row['round']}" if "round" in row else ""
            detail = f"vs {surname(row['opponent'])}{number}, {row['date'].year}"
        else:
            counts = evidence(statistic, row.get("count", 0), row.get("base", 0))
            detail = counts or counted(row["fights"], "fight")
        color = ORANGE if row["fighter_id"] == self.fighter_id else place_color(row["place"])
        place = str(row["place"] or UNKNOWN)
        return Ranked(row["name"], [detail], figure(statistic, row["value"]), place=place, color=color)

    def _other_lists(self) -> list[Link]:
        """The same statistic over another span, from the other end, or among other fighters."""
        statistic = self.query.statistic
        pers = {PERS.index(per): per.capitalize() for per in statistic.pers}
        links = self.links("per", pers) if len(pers) > 1 else []
        if statistic.reversible:
            other_end = replace(self, fewest=1 - self.fewest)
            links.append(Link(other_end.query.title.split()[0], other_end))
        return [*links, *self.links("active", {0: "All-time"} if self.active else {1: "Active only"})]


def _rows(frame: pd.DataFrame) -> list[Row]:
    rows = frame.to_dict("records")
    return [row | {"date": row["date"].date()} if "date" in row else row for row in rows]


def _leaders(query: Query, rows: Sequence[Row], more_tied: int) -> str:
    first = [row for row in rows if row["place"] == 1]
    names = list(dict.fromkeys(row["name"] for row in first))
    value = figure(query.statistic, first[0]["value"])
    unlisted = more_tied if len(first) == len(rows) else 0
    if unlisted or len(names) > LEADERS_NAMED:
        return f"a {len(first) + unlisted:,}-way tie on {value}"
    if query.statistic.shared and len(first) == 1:
        return f"{names[0]} vs {first[0]['opponent']}, {value}"
    return f"{' and '.join(names)}, {value}"


def _own_sentence(query: Query, fighter: Fighter, own: Row | None) -> str:
    if own is None:
        return f"{fighter.name} has nothing recorded that counts here."
    value = figure(query.statistic, own["value"])
    if query.per == "career":
        value += f" ({counted(own['fights'], 'fight')})"
    elif own["value"]:
        value += f" against {own['opponent']} in {own['date'].year}"
    return f"{fighter.name}: {value}, " + (f"#{own['place']:,}." if own["place"] else "not ranked.")


def _same_line(query: Query, one: Row, other: Row) -> bool:
    if query.statistic.shared:
        return all(one.get(key) == other.get(key) for key in ("fight_id", "round"))
    return one == other


def _row_links(rows: Sequence[Row]) -> list[Link]:
    """A button for each row, which opens its fighter or its fight."""
    labels = [f"{row['place'] or UNKNOWN}. {surname(row['name'])}" for row in rows]
    links = []
    for row, label in zip(rows, labels, strict=True):
        if "fight_id" in row:
            versus = f" vs {surname(row['opponent'])}" if labels.count(label) > 1 else ""
            links.append(Link(label + versus, XrFight(row["fight_id"], row["fighter_id"])))
        else:
            links.append(Link(label, Profile(row["fighter_id"])))
    return links


def records_chart(
    title: str, scope: str, lines: Sequence[Ranked], note: str, sample: str, data_date: DataDate
) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Records", title, scope)
    below = LINE * len(wrap(note, SMALL, "regular", canvas.width)) + GAP if note else 0
    with canvas.panel():
        ranking_rows(canvas, lines, canvas.room - below)
    canvas.note(note)
    return canvas.pictures(data_date, sample)
