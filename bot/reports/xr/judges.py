"""`/xr judges`: how often each judge dissents, and how often they side with xR."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd

from analytics.snapshot import Snapshot
from analytics.xr.judges import judge_records
from bot.charts.canvas import NOTE, Canvas, DataDate, Picture
from bot.charts.theme import BLUE, TEXT
from bot.charts.widgets import Cell
from bot.common.errors import CagesideError
from bot.common.text import counted, number
from bot.history.per_snapshot import per_snapshot
from bot.reports.base import Lookup, Report, Table, data_date
from bot.reports.parts.ranking import Ranked, ranking_rows

FEWEST_CARDS = 30
LENGTH = 10
HEADINGS = ("Cards", "Dissents", "With xR")
# Each order's title, its column, and whether the lowest comes first.
ORDERS = {
    "cards": ("Busiest", "cards", False),
    "dissents": ("Most dissents", "dissent_rate", False),
    "with_xr": ("Most with xR", "xr_rate", False),
    "against_xr": ("Least with xR", "xr_rate", True),
}


@dataclass(frozen=True)
class Judges(Lookup):
    order: str = "cards"
    page: int = 0

    title = "Judges"

    def report(self, snapshot: Snapshot) -> Report:
        everyone, (title, column, lowest_first) = _judges(snapshot), ORDERS[self.order]
        judges = everyone[everyone["cards"] >= FEWEST_CARDS]
        if judges.empty:
            raise CagesideError(f"No judge has {FEWEST_CARDS} cards in this history.")
        rows = (
            judges.sort_values(column, ascending=lowest_first, kind="stable").reset_index().to_dict("records")
        )
        places = judges[column].rank(method="min", ascending=lowest_first, na_option="bottom")
        cells = [
            (
                f"{places[row['judge']]:.0f}",
                row["judge"],
                f"{row['cards']:,}",
                *(number(row[rate], ".1%") for rate in ("dissent_rate", "xr_rate")),
            )
            for row in rows
        ]
        pages = [cells[start : start + LENGTH] for start in range(0, len(cells), LENGTH)]
        page, totals = min(self.page, len(pages) - 1), everyone.sum()
        usual = (
            f"Of all {totals['cards']:,.0f} cards, {totals['dissents'] / totals['cards']:.1%} dissent "
            f"from the result, and {totals['with_xr'] / max(totals['xr_cards'], 1):.1%} side with xR."
        )
        turns = {page - 1: "◀ Previous", page + 1: "Next ▶"}
        return Report(
            headline=f"Judges: {title[0].lower()}{title[1:]}\n{usual}",
            small_print=["xR can't see damage, so a judge who differs from it needn't be wrong."],
            alt="; ".join("{}. {}: {} cards, {} dissents, {} with xR".format(*each) for each in pages[page]),
            draw=partial(
                judges_chart, title, pages[page], counted(len(judges), "judge"), data_date(snapshot)
            ),
            tables=[Table(f"With {FEWEST_CARDS} cards or more", ("#", "Judge", *HEADINGS), cells)],
            data={"order": self.order, "judges": rows},
            links=[
                Judges().links("order", {order: label for order, (label, *_) in ORDERS.items()}),
                self.links("page", {each: label for each, label in turns.items() if 0 <= each < len(pages)}),
            ],
        )


@per_snapshot
def _judges(snapshot: Snapshot) -> pd.DataFrame:
    return judge_records(snapshot.history, snapshot.xr)


def judges_chart(
    title: str, cells: Sequence[Sequence[str]], sample: str, data_date: DataDate
) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Judges", title, f"With {FEWEST_CARDS} cards or more")
    lines = [
        Ranked(judge, [cards, Cell(dissents, TEXT, "bold")], with_xr, place=place, color=BLUE)
        for place, judge, cards, dissents, with_xr in cells
    ]
    with canvas.panel():
        ranking_rows(canvas, lines, canvas.room - NOTE, headings=HEADINGS)
    canvas.note("A dissent is a card that didn’t have the winner ahead.")
    return canvas.pictures(data_date, sample)
