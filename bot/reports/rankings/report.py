"""`/rankings`: a division or everyone, by results, STeloR or xR; or every champion."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from analytics.history import DIVISIONS
from analytics.rankings.model import CHAMPION, POUND_FOR_POUND, RANKED, Placing, Rankings
from analytics.snapshot import Snapshot
from analytics.stelor.scores import OVERALL
from bot.common.errors import CagesideError
from bot.common.text import counted, format_day, percent
from bot.league.wording import listed
from bot.reports.base import Lookup, Report, Table, button_rows, data_date
from bot.reports.parts.belts import NeedsBookings, key_to
from bot.reports.parts.ranking import short_division, small_field
from bot.reports.rankings.chart import RankedFighter, champions_chart, division_chart
from bot.reports.rating.leaders import RatingLeaders
from bot.reports.xr.lists import XrLeaders

UNOFFICIAL = "Our own ranking, on results: it is not the UFC's."
CONTENDERS_NAMED = 3
RESULTS, STELOR, XR = "results", "stelor", "xr"
MEASURES = {RESULTS: "By results", STELOR: "By STeloR", XR: "By xR"}


@dataclass(frozen=True)
class RankingsOf(NeedsBookings, Lookup):
    """`division` can be POUND_FOR_POUND, and with none it is every champion. `by` is one of MEASURES."""

    division: str | None = None
    by: str = RESULTS

    title = "Rankings"
    shows_places = True

    def report(self, snapshot: Snapshot) -> Report:
        rankings = self.rankings(snapshot)
        page = self._page(snapshot, rankings)
        divisions = {each: short_division(each) for each in _contested(rankings)}
        pages = self.links("division", {None: "Champions", POUND_FOR_POUND: "P4P", **divisions})
        measures = [self.links("by", MEASURES)] if self.division else []
        return replace(
            page,
            data={**page.data, "division": self.division, "as_of": rankings.as_of},
            links=[*measures, *button_rows(pages)],
        )

    def _page(self, snapshot: Snapshot, rankings: Rankings) -> Report:
        if not self.division:
            return _champions(snapshot, rankings)
        if self.by == RESULTS:
            return _division(snapshot, rankings, self.division)
        leaders = RatingLeaders if self.by == STELOR else XrLeaders
        division = None if self.division == POUND_FOR_POUND else self.division
        return leaders(division, bookings=self.bookings).report(snapshot)


def _contested(rankings: Rankings) -> list[str]:
    """The divisions with a belt, or with enough fighters for one. Another has been closed."""
    held = {belt.division for belt in rankings.belts}
    return [each for each in DIVISIONS if each in held or not small_field(len(rankings.division(each)))]


def _division(snapshot: Snapshot, rankings: Rankings, division: str) -> Report:
    everyone = rankings.division(division)
    if not everyone:
        raise CagesideError(
            f"{division} has no active fighter to rank. /rankings shows the divisions that do."
        )
    top = _described(snapshot, rankings, [entry for entry in everyone if entry.place <= RANKED])
    contenders = top[1:] if top[0].entry.place == CHAMPION else top
    title = f"{top[0].fighter.name} is champion" if len(contenders) < len(top) else "no champion"
    if division == POUND_FOR_POUND:
        title = f"{top[0].fighter.name} leads"
    named = [f"#{each.place} {each.name}" for each in contenders[:CONTENDERS_NAMED]]
    rows = [
        (each.place, each.name, each.fighter.record, *each.figures, each.last_fought, each.movement)
        for each in top
    ]
    return Report(
        headline=f"{division}: {title}\n{', '.join(named)}\n{small_field(len(everyone))}".strip(),
        small_print=[UNOFFICIAL, key_to(each.mark for each in top)],
        alt=f"{division} rankings. " + "; ".join(f"{each.place} {each.name}" for each in top),
        draw=partial(
            division_chart, division, top, data_date(snapshot), counted(len(everyone), "active fighter")
        ),
        tables=[
            Table(
                "Moves are on the latest card",
                ("#", "Fighter", "UFC record", "STeloR", "xR%", "Last fought", "Move"),
                rows,
            )
        ],
        data={"rankings": [*map(_data, top)]},
    )


def _champions(snapshot: Snapshot, rankings: Rankings) -> Report:
    holders = [entry for division in DIVISIONS for entry in rankings.division(division) if entry.belt]
    if not holders:
        raise CagesideError("No recent title bout is in the data, so nobody is champion. Choose a division.")
    champions = sorted(_described(snapshot, rankings, holders), key=lambda each: -np.nan_to_num(each.xr_pct))
    held = {entry.division for entry in holders}
    vacant = [division for division in _contested(rankings) if division not in held]
    lines = [f"The champions: {champions[0].fighter.name} leads on {percent(champions[0].xr_pct)} xR"]
    if vacant:
        lines.append(f"No champion at {listed(vacant, len(vacant)).lower()}.")
    rows = [
        (each.name, belt.division, format_day(belt.won), str(belt.defences), *each.figures)
        for each in champions
        if (belt := each.entry.belt)
    ]
    return Report(
        headline="\n".join(lines),
        small_print=[key_to(each.mark for each in champions)],
        alt="Each champion's career xR%. " + "; ".join(f"{row[0]}, {row[1]}, {row[-1]}" for row in rows),
        draw=partial(champions_chart, champions, data_date(snapshot)),
        tables=[Table("Champions", ("Fighter", "Division", "Since", "Defences", "STeloR", "xR%"), rows)],
        data={"champions": [*map(_data, champions)]},
    )


def _described(snapshot: Snapshot, rankings: Rankings, entries: Sequence[Placing]) -> list[RankedFighter]:
    ids = [entry.fighter_id for entry in entries]
    ratings, shares = snapshot.stelor.standing[OVERALL][ids], snapshot.xr.careers["xr_pct"][ids]
    fighters = [snapshot.roster[fighter_id] for fighter_id in ids]
    booked = [fighter_id in rankings.bookings.fighter_ids for fighter_id in ids]
    return list(map(RankedFighter, entries, fighters, ratings.tolist(), shares.tolist(), booked))


def _data(standing: RankedFighter) -> dict[str, Any]:
    entry = standing.entry
    return {
        "fighter_id": entry.fighter_id,
        "name": standing.fighter.name,
        "division": entry.division,
        "place": entry.place,
        "previous": entry.previous,
        "belt": entry.belt,
        "rating": entry.rating,
        "score": entry.score,
        "last_fought": entry.last_fought,
        "booked": standing.booked,
        "stelor": standing.stelor,
        "xr_pct": standing.xr_pct,
    }
