"""`/card` for an event in history: its results, with a button for each bout."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from analytics.names.roster import short_names
from analytics.snapshot import Snapshot
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.theme import GOLD, MUTED, TEXT
from bot.charts.widgets import Cell, Column, Content, batches, table
from bot.common.errors import CagesideError
from bot.common.text import clock, counted, format_day
from bot.history.per_snapshot import per_snapshot
from bot.league.labels import PastEvent
from bot.reports.base import Link, Lookup, Report, Table, button_rows, data_date
from bot.reports.parts.outing import ending
from bot.reports.xr.fight import XrFight

BOUTS_A_PICTURE = 15
TALLEST_ROW = 46
VERDICTS = {"first": "beat", "second": "beat", "draw": "drew with", "nc": "had a no contest with"}
SHORT_VERDICTS = {VERDICTS["draw"]: "drew", VERDICTS["nc"]: "NC"}


class PastBout(NamedTuple):
    """The winner comes first, if there was one."""

    fight_id: str
    first_id: str
    names: tuple[str, str]
    surnames: tuple[str, str]
    verdict: str
    ending: str
    title: bool


@dataclass(frozen=True)
class PastCard(Lookup):
    event_id: str

    title = "Card"

    def report(self, snapshot: Snapshot) -> Report:
        table = snapshot.history.bouts
        rows = table[table["event_id"].isin([self.event_id])].sort_values("position").reset_index()
        if rows.empty:
            raise CagesideError("That card is no longer in the data. Ask again by name.")
        bouts = [_past_bout(snapshot, row) for row in rows.to_dict("records")]
        name, day = rows["event"][0], rows["date"][0].date()
        results = [(each.names[0], each.verdict, each.names[1], each.ending) for each in bouts]
        finishes = counted(int(rows["method"].isin(["ko", "sub"]).sum()), "stoppage")
        return Report(
            headline=f"{name}, {format_day(day)}\n{counted(len(bouts), 'bout')}, {finishes}. "
            + "Main event: {} {} {} ({}).".format(*results[0]),
            alt="; ".join("{} {} {}, {}".format(*each) for each in results),
            draw=partial(card_chart, name, day, bouts, data_date(snapshot)),
            tables=[Table("Results", ("", "", "", ""), results)],
            data={"event": name, "date": day, "bouts": [each._asdict() for each in bouts]},
            links=button_rows(
                [Link("–".join(each.surnames), XrFight(each.fight_id, each.first_id)) for each in bouts]
            ),
        )


def _past_bout(snapshot: Snapshot, row: dict[Any, Any]) -> PastBout:
    sides = ("second_id", "first_id") if row["outcome"] == "second" else ("first_id", "second_id")
    first, second = (snapshot.roster[row[side]] for side in sides)
    how = ending(row["method"], row["method_label"], row["end_round"])
    if row["method"] in ("ko", "sub", "dq"):
        how += f" {clock(row['end_seconds'])}"
    names, verdict = (first.name, second.name), VERDICTS[row["outcome"]]
    return PastBout(row["fight_id"], first.id, names, short_names(first, second), verdict, how, row["title"])


@per_snapshot
def past_events(snapshot: Snapshot) -> list[PastEvent]:
    """Every event in history, latest first."""
    bouts, names = snapshot.history.bouts, snapshot.history.fighters["name"]
    main = bouts.drop_duplicates("event_id", keep="last")[::-1]
    billing = main["first_id"].map(names) + " vs " + main["second_id"].map(names)
    return list(map(PastEvent, main["event_id"], main["event"], main["date"].dt.date, billing))


def card_chart(name: str, day: date, bouts: list[PastBout], data_date: DataDate) -> list[Picture]:
    canvas = Canvas()
    canvas.header(format_day(day), name, note="in gold: for a title" if any(b.title for b in bouts) else "")
    columns = [Column(), Column(width=52, align="center"), Column(), Column(width=196, align="right")]
    for batch in batches(bouts, BOUTS_A_PICTURE):
        rows: list[list[Content]] = [
            [
                Cell(each.surnames[0], GOLD if each.title else TEXT, "bold"),
                SHORT_VERDICTS.get(each.verdict, each.verdict),
                Cell(each.surnames[1], MUTED if each.verdict == "beat" else TEXT),
                each.ending.replace("Submission", "Sub").replace("decision", "dec."),
            ]
            for each in batch
        ]
        with canvas.panel():
            table(canvas, columns, rows, min(TALLEST_ROW, 560 / len(batch)))
    return canvas.pictures(data_date, counted(len(bouts), "bout"))
