"""`/xr fighter`: a career in Expected Rounds, alone or beside up to four others."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from analytics.names.roster import short_names
from analytics.snapshot import Snapshot
from bot.common.errors import CagesideError
from bot.common.text import counted, percent
from bot.reports.base import Link, Lookup, Report, Table, button_rows, data_date
from bot.reports.parts.belts import NeedsBookings, belts_note, marked
from bot.reports.parts.career import Career
from bot.reports.parts.career_source import career
from bot.reports.parts.outing import outings_table
from bot.reports.xr.career_chart import FIGHTS_A_PAGE, MOST_CAREERS, career_chart, outings_chart, versus_chart


@dataclass(frozen=True)
class XrCareer(NeedsBookings, Lookup):
    fighter_id: str
    versus_id: str | None = None
    page: int = 0  # The summary, and then the fights from the newest back.
    # The third to fifth careers. A button has no room for them, so none leads to or from such a comparison.
    more_ids: tuple[str, ...] = field(default=(), kw_only=True)

    @classmethod
    def of(cls, fighter_ids: Sequence[str]) -> "XrCareer":
        """Anyone named twice counts once."""
        first, *others = dict.fromkeys(fighter_ids)
        if len(others) >= MOST_CAREERS:
            raise CagesideError(f"That is {len(others) + 1} fighters, and a chart holds {MOST_CAREERS}.")
        return cls(first, others[0] if others else None, more_ids=tuple(others[1:]))

    @property
    def title(self) -> str:
        return "Comparison" if self.versus_id else "Expected rounds"

    def report(self, snapshot: Snapshot) -> Report:
        ids = dict.fromkeys(filter(None, (self.fighter_id, self.versus_id, *self.more_ids)))
        careers = [career(snapshot, each, bookings=self.bookings) for each in ids]
        return self._alone(snapshot, *careers) if len(careers) == 1 else self._beside(snapshot, careers)

    def _alone(self, snapshot: Snapshot, own: Career) -> Report:
        newest_first, total = own.outings[::-1], len(own.outings)
        starts = dict(enumerate(range(0, total, FIGHTS_A_PAGE), 1))
        titles = {
            page: _span(total - start, max(total - start - FIGHTS_A_PAGE + 1, 1))
            for page, start in starts.items()
        }
        draw, alt = partial(career_chart, own, data_date(snapshot)), "The picture has xR% fight by fight."
        if self.page in starts:
            shown = newest_first[starts[self.page] :][:FIGHTS_A_PAGE]
            draw = partial(outings_chart, own, shown, titles[self.page], data_date(snapshot))
            alt = "; ".join(
                f"{each.result} against {each.opponent}, {percent(each.xr_pct)}" for each in shown
            )
        return Report(
            headline=f"{_title(own)}\n{_detail(own)}",
            small_print=[belts_note([own.fighter])],
            alt=f"{_title(own)}. {_detail(own)} {alt}",
            draw=draw,
            tables=[_shares_table([own]), outings_table("Fight by fight", newest_first)],
            data=_data(own),
            links=button_rows(self.links("page", {0: "Career", **titles})) if titles else [],
        )

    def _beside(self, snapshot: Snapshot, careers: Sequence[Career]) -> Report:
        fighters = [each.fighter for each in careers]
        figures = [f"{marked(each.fighter)} {percent(each.xr_pct)}" for each in careers]
        if self.more_ids:
            best_first = np.argsort([-each.xr_pct for each in careers], kind="stable")
            title, links = f"{len(careers)} careers", []
            lines = [f"xR%: {title}", *(figures[place] for place in best_first)]
        else:
            names = short_names(*fighters)
            title = " vs ".join(names)
            details = (f"{name}: {_detail(each)}" for name, each in zip(names, careers, strict=True))
            lines = [f"xR%: {', '.join(figures)}", *details]
            links = [Link(name, XrCareer(each.id)) for name, each in zip(names, fighters, strict=True)]
        first, second, *more = map(_data, careers)
        return Report(
            headline="\n".join(lines),
            small_print=[belts_note(fighters)],
            alt=f"A line for each fighter shows career xR% after each fight: {', '.join(figures)}.",
            draw=partial(versus_chart, careers, title, data_date(snapshot)),
            tables=[
                _shares_table(careers),
                *(outings_table(each.fighter.name, each.outings[::-1]) for each in careers),
            ],
            data={**first, "versus": second, "more": more},
            links=[links],
        )


def _span(newest: int, oldest: int) -> str:
    return f"Fight {newest}" if newest == oldest else f"Fights {oldest}–{newest}"


def _title(own: Career) -> str:
    return f"{marked(own.fighter)}: " + (f"{percent(own.xr_pct)} xR" if own.rounds else "no xR yet")


def _detail(own: Career) -> str:
    if not own.rounds:
        return "No UFC round of theirs has statistics." if own.outings else "No UFC bouts yet."
    earned = f"{own.xr:.1f} expected of {counted(own.rounds, 'round')}"
    earned += f", {percent(own.adjusted_pct)} adjusted for opponents."
    if own.win_pct > 0:
        return (
            f"{earned} Wins {percent(own.win_pct)} of fights and finishes {percent(own.finish_pct)} of wins."
        )
    return f"{earned} No UFC wins."


def _shares_table(careers: Sequence[Career]) -> Table:
    rows = [
        (
            marked(each.fighter),
            each.fighter.record,
            f"{each.xr:.1f}/{each.rounds}",
            *map(percent, each.shares().values()),
        )
        for each in careers
    ]
    return Table("Career", ("Fighter", "UFC record", "xR", *careers[0].shares()), rows)


def _data(own: Career) -> dict[str, Any]:
    return {**own.summary(), "fights": own.outings}
