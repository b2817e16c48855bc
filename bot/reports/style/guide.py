"""/style guide and /style matrix: what the styles are, and how they fare against one another."""

import tomllib
from dataclasses import dataclass
from functools import partial
from importlib.resources import files

import numpy as np

from analytics.snapshot import Snapshot
from analytics.styles.metrics import FEATURES
from analytics.styles.model import SHORT_NAMES, STYLES, StyleRecord
from bot.common.errors import CagesideError
from bot.common.text import counted, percent
from bot.history.per_snapshot import per_snapshot
from bot.reports.base import Link, Lookup, Report, Table, button_rows, data_date
from bot.reports.parts.belts import NeedsBookings, belts_note, marked
from bot.reports.style.guide_chart import (
    PERCENTILES,
    Portrait,
    Spread,
    StyleSummary,
    overview_chart,
    portrait_chart,
)
from bot.reports.style.matrix_chart import matrix_chart

DESCRIPTIONS: dict[str, dict[str, str]] = tomllib.loads(
    files("assets").joinpath("styles.toml").read_text(encoding="utf-8")
)
TRAIT_PAGES = {0: "What stands out", 1: "Other traits"}
MATRIX_BASES = {False: "Before each bout", True: "In hindsight"}
MATRIX_CAUTIONS = {
    False: "Each fighter has the style that they had going in. Most gaps are no more than chance would give.",
    True: "As in the styles article, each fighter has their whole career's style. Winning shapes that, so "
    "these gaps are too wide.",
}
TRAITS_A_PAGE = len(FEATURES) // len(TRAIT_PAGES)


@dataclass(frozen=True)
class StyleGuide(NeedsBookings, Lookup):
    style: str | None = None
    page: int = 0

    title = "Style guide"

    def report(self, snapshot: Snapshot) -> Report:
        return self._portrait(snapshot, self.style) if self.style else _overview(snapshot)

    def _portrait(self, snapshot: Snapshot, style: str) -> Report:
        entry, record = _entries(snapshot)[style], snapshot.styles.versus_the_rest(style)
        spreads = _spreads(snapshot, style)
        members = int((snapshot.styles.established["style"] == style).sum())
        description = DESCRIPTIONS[style]["description"]
        standing = (
            f"{percent(entry.share)} of fighters · wins {percent(record.win_rate)} against other styles"
        )
        on_page = spreads[self.page * TRAITS_A_PAGE :][:TRAITS_A_PAGE]
        portrait = Portrait(style, description, standing, TRAIT_PAGES[self.page], on_page)
        typical = [self.fighter(snapshot, fighter_id) for fighter_id in snapshot.styles.typical(style)]
        headline = f"{style}: {entry.tagline.lower()}\nMost typical: {', '.join(map(marked, typical))}."
        medians = "; ".join(f"{each.label} {' against '.join(each.medians)}" for each in on_page)
        rows = [(each.label, each.unit, *each.medians) for each in spreads]
        return Report(
            headline=headline,
            small_print=[belts_note(typical)],
            alt=f"Box plots of {style} fighters against everyone else. {description} Medians: {medians}.",
            draw=partial(portrait_chart, portrait, data_date(snapshot), counted(members, "fighter")),
            tables=[Table(description, ("Median", "Unit", style, "Others"), rows)],
            data={
                "style": style,
                "description": description,
                "fighters": members,
                "against_other_styles": record,
                "typical": entry.typical,
                "percentiles": PERCENTILES,
                "traits": spreads,
            },
            links=[self.links("page", TRAIT_PAGES), _elsewhere()],
        )


@dataclass(frozen=True)
class StyleMatrix(Lookup):
    """With `hindsight`, fighters have their whole careers' styles, and not those that they had going in."""

    hindsight: bool = False

    title = "Style guide"

    def report(self, snapshot: Snapshot) -> Report:
        styles = snapshot.styles
        records = {style: styles.versus_the_rest(style, hindsight=self.hindsight) for style in STYLES}
        order = sorted(STYLES, key=lambda style: -np.nan_to_num(records[style].win_rate))
        cells = {
            row: {column: styles.versus(row, column, hindsight=self.hindsight) for column in order}
            for row in order
        }
        best = records[order[0]]
        headline = f"{order[0]} does best, winning {percent(best.win_rate)} against other styles"
        solid = [
            (row, column)
            for row in order
            for column in order
            if row != column and not cells[row][column].thin
        ]
        if solid:
            row, column = max(solid, key=lambda pair: cells[pair[0]][pair[1]].win_rate)
            widest = cells[row][column]
            record = f"{percent(widest.win_rate)} of {widest.bouts} bouts"
            headline += f"\nMost one-sided: {row} beats {column} in {record}."
        bouts = int((styles.hindsight_wins if self.hindsight else styles.wins).sum())
        basis = MATRIX_BASES[self.hindsight]
        numbers = [str(number) for number in range(1, len(order) + 1)]
        rows = [
            (f"{number} {SHORT_NAMES[row]}", *map(_written, cells[row].values()))
            for number, row in zip(numbers, order, strict=True)
        ]
        return Report(
            headline=headline,
            small_print=[MATRIX_CAUTIONS[self.hindsight]],
            alt=f"A grid of each style's win rate against every other, best style first: {', '.join(order)}.",
            draw=partial(matrix_chart, cells, basis, data_date(snapshot), counted(bouts, "bout")),
            tables=[
                Table(
                    "The row's win % against the column, over their bouts (? marks too few)",
                    ("", *numbers),
                    rows,
                )
            ],
            data={
                "hindsight": self.hindsight,
                "cells": [
                    {
                        "style": row,
                        "against": column,
                        "win_rate": cell.win_rate,
                        "bouts": cell.bouts,
                        "thin": cell.thin,
                    }
                    for row in order
                    for column, cell in cells[row].items()
                ],
            },
            links=[self.links("hindsight", MATRIX_BASES), [Link("All styles", StyleGuide())]],
        )


def _elsewhere() -> list[Link]:
    return [Link("All styles", StyleGuide()), Link("Matrix", StyleMatrix())]


def _written(cell: StyleRecord) -> str:
    return f"{percent(cell.win_rate).removesuffix('%')}{'?' * cell.thin}\n{cell.bouts}"


@per_snapshot
def _entries(snapshot: Snapshot) -> dict[str, StyleSummary]:
    styles, fighters = snapshot.styles, snapshot.roster
    shares = styles.established["style"].value_counts(normalize=True)
    return {
        style: StyleSummary(
            style,
            DESCRIPTIONS[style]["tagline"],
            float(shares.get(style, 0)),
            [fighters[fighter_id].name for fighter_id in styles.typical(style)],
        )
        for style in STYLES
    }


def _overview(snapshot: Snapshot) -> Report:
    entries = list(_entries(snapshot).values())
    commonest = max(entries, key=lambda entry: entry.share)
    rows = [(each.style, percent(each.share), each.tagline, ", ".join(each.typical[:2])) for each in entries]
    return Report(
        headline=f"Ten ways to fight\nThe commonest is {commonest.style} ({percent(commonest.share)}).",
        alt=" ".join(f"{each.style}: {each.tagline.lower()}." for each in entries),
        draw=partial(
            overview_chart, entries, data_date(snapshot), counted(len(snapshot.styles.established), "fighter")
        ),
        tables=[Table("Styles", ("Style", "Fighters", "In short", "Typical"), rows)],
        data={"styles": entries},
        links=button_rows([Link(style, StyleGuide(style)) for style in STYLES]),
    )


def _spreads(snapshot: Snapshot, style: str) -> list[Spread]:
    """The clustering features, those in which the style stands furthest from everyone else first."""
    fighters = snapshot.styles.established
    values, member = fighters[list(FEATURES)].to_numpy(), (fighters["style"] == style).to_numpy()
    if member.all() or not member.any():
        raise CagesideError(f"This history has too few fighters to show what sets a {style} apart.")
    own, others = (np.percentile(values[chosen], PERCENTILES, axis=0).T for chosen in (member, ~member))
    median = PERCENTILES.index(50)
    gaps = np.abs(own[:, median] - others[:, median]) / values.std(axis=0).clip(1e-9)
    spreads = [
        Spread(
            metric.label,
            metric.unit,
            ours.tolist(),
            theirs.tolist(),
            (metric.write(ours[median]), metric.write(theirs[median])),
        )
        for metric, ours, theirs in zip(FEATURES.values(), own, others, strict=True)
    ]
    return [spreads[index] for index in np.argsort(-gaps)]
