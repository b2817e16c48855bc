"""`/xr leaders` and `/xr robberies`."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from analytics.names.roster import short_names
from analytics.snapshot import Snapshot
from analytics.xr.robberies import lost_decisions
from bot.charts.canvas import NOTE, Canvas, DataDate, Picture
from bot.common.errors import CagesideError
from bot.common.text import chance, counted
from bot.reports.base import Link, Lookup, Report, Table, button_rows, data_date
from bot.reports.parts.belts import NeedsBookings, key_to, mark_of
from bot.reports.parts.outing import ending
from bot.reports.parts.ranking import Ranked, ranking_rows, short_division
from bot.reports.xr.career_chart import MEANING
from bot.reports.xr.fight import XrFight

ADJUSTED = "Adjusted: the share of rounds expected against an average opponent."
LENGTH = 10
USUAL_MINIMUM_ROUNDS = 15


@dataclass(frozen=True)
class XrLeaders(NeedsBookings, Lookup):
    division: str | None = None
    active: bool = True
    min_rounds: int = USUAL_MINIMUM_ROUNDS
    adjusted: bool = False

    title = "xR leaders"

    def report(self, snapshot: Snapshot) -> Report:
        pool = self._pool(snapshot)
        column, measure = ("adjusted_pct", "Adjusted xR%") if self.adjusted else ("xr_pct", "xR%")
        era = "active" if self.active else "all-time"
        scope = f"{self.division or 'All divisions'} · {era} · {self.min_rounds}+ rounds"
        if pool.empty:
            raise CagesideError(f"Nobody qualifies ({scope}). Try fewer rounds, or all-time.")
        best: list[dict[Any, Any]] = pool.nlargest(LENGTH, column).reset_index().to_dict("records")
        lines = []
        for row in best:
            fighter = self.fighter(snapshot, row["fighter_id"])
            row["name"], row["belts"] = fighter.name, fighter.belts
            where = counted(row["rounds"], "round") if self.division else short_division(fighter.division)
            detail = f"{where} · {fighter.record} UFC"
            lines.append(Ranked(fighter.name, [detail], f"{row[column]:.1%}", mark_of(fighter.belts)))
        title, note = f"{measure} leaders", ADJUSTED if self.adjusted else MEANING
        return Report(
            headline=f"{title}: {lines[0].name} leads on {lines[0].figure}\n{scope}",
            small_print=[key_to(line.mark for line in lines)],
            alt=f"{title}, {scope}. {_spoken(lines)}",
            draw=partial(
                ranking_chart, title, scope, lines, note, counted(len(pool), "fighter"), data_date(snapshot)
            ),
            tables=[_table(title, ("Fighter", "", measure), lines)],
            data={
                **{name: getattr(self, name) for name in ("division", "active", "min_rounds", "adjusted")},
                "leaders": [row | {"last_fought": row["last_fought"].date()} for row in best],
            },
            links=[
                self.links("adjusted", {False: "xR%", True: "Adjusted for opponents"}),
                self.links("active", {True: "Active", False: "All-time"}),
            ],
        )

    def _pool(self, snapshot: Snapshot) -> pd.DataFrame:
        careers = snapshot.xr.careers.assign(division=snapshot.divisions)
        wanted = careers["rounds"] >= self.min_rounds
        if self.division:
            # A division's all-time list is of the careers that were made there, wherever they went on to.
            wanted &= (careers["division"] if self.active else snapshot.main_divisions) == self.division
        if self.active:
            wanted &= snapshot.stelor.standing["active"]
        return careers[wanted]


@dataclass(frozen=True)
class Robberies(Lookup):
    division: str | None = None
    year: int | None = None
    fighter_id: str | None = None

    title = "Robberies"

    def report(self, snapshot: Snapshot) -> Report:
        losses, fighters = self._lost_decisions(snapshot), snapshot.roster
        whose = self.fighter_id and fighters[self.fighter_id].name
        scope = (
            " · ".join(str(part) for part in (whose, self.division, self.year) if part) or "All UFC decisions"
        )
        worst = losses[losses["deserved"] > 0.5].nlargest(LENGTH, "deserved")
        if worst.empty:
            checked = counted(len(losses), "decision")
            raise CagesideError(f"No robberies ({scope}): in {checked}, the model never favours the loser.")
        lines, named, robberies, fights = [], [], [], []
        for row in worst.join(snapshot.history.bouts[["method_label"]], on="fight_id").to_dict("records"):
            loser, winner = fighters[row["fighter_id"]], fighters[row["opponent_id"]]
            detail = f"{row['date']:%b %Y} · {ending('dec', row['method_label'], row['rounds'])}"
            figure = chance(row["deserved"])
            named.append(Ranked(f"{loser.name} lost to {winner.name}", [detail], figure))
            lines.append(
                Ranked(f"{loser.name} lost to {short_names(loser, winner)[1]}", [f"{row['date']:%Y}"], figure)
            )
            fights.append(Link(f"#{len(lines)}", XrFight(row["fight_id"], loser.id)))
            robberies.append(
                {
                    "fight_id": row["fight_id"],
                    "date": row["date"].date(),
                    "loser": loser.name,
                    "winner": winner.name,
                    "p_loser_deserved": row["deserved"],
                }
            )
        note = "The chance that the loser deserved it. Statistics can’t see damage."
        worst_case = f"{named[0].title}, though {named[0].figure} likely to have deserved the win."
        return Report(
            headline=f"Robberies: {scope}\n{worst_case}",
            small_print=["Left out: fights with a point deduction, or whose winner scored more knockdowns."],
            alt=f"Decisions, and the chance that the loser deserved them. {_spoken(named)}",
            draw=partial(
                ranking_chart,
                "Robberies",
                scope,
                lines,
                note,
                counted(len(losses), "decision"),
                data_date(snapshot),
            ),
            tables=[_table("Robberies", ("Fight", "", "Loser deserved it"), named)],
            data={**vars(self), "decisions": len(losses), "robberies": robberies},
            links=button_rows(fights),
        )

    def _lost_decisions(self, snapshot: Snapshot) -> pd.DataFrame:
        judged = lost_decisions(snapshot.history, snapshot.xr)
        wanted = pd.Series(True, judged.index)
        if self.division:
            wanted &= judged["division"] == self.division
        if self.year:
            wanted &= judged["date"].dt.year == self.year
        if self.fighter_id:
            wanted &= (judged["fighter_id"] == self.fighter_id) | (judged["opponent_id"] == self.fighter_id)
        return judged[wanted]


def ranking_chart(
    title: str, scope: str, lines: list[Ranked], note: str, sample: str, data_date: DataDate
) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Expected rounds", title, scope)
    with canvas.panel():
        ranking_rows(canvas, lines, canvas.room - NOTE)
    canvas.note(note)
    return canvas.pictures(data_date, sample)


def _spoken(lines: list[Ranked]) -> str:
    return "; ".join(f"{place}. {line.name}, {line.figure}" for place, line in enumerate(lines, 1)) + "."


def _table(title: str, columns: tuple[str, str, str], lines: list[Ranked]) -> Table:
    rows = [
        (str(place), line.name, *map(str, line.details), line.figure) for place, line in enumerate(lines, 1)
    ]
    return Table(title, ("#", *columns), rows)
