"""A fight's statistics side by side, for one round or for all."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.charts.canvas import Canvas, DataDate, Picture
from bot.common.text import clock, counted, number
from bot.reports.base import Table
from bot.reports.parts.duel import Comparison, ahead, compare, corners
from bot.reports.xr.fight_chart import Fight, Round

LABELS = {
    "knockdowns": "Knockdowns",
    "sig_landed": "Significant strikes",
    "head_landed": "to the head",
    "body_landed": "to the body",
    "leg_landed": "to the legs",
    "distance_landed": "at distance",
    "clinch_landed": "in the clinch",
    "ground_landed": "on the ground",
    "total_landed": "Total strikes",
    "td_landed": "Takedowns",
    "sub_attempts": "Submission attempts",
    "reversals": "Reversals",
    "control_seconds": "Control",
}
UNKNOWN_PAIR = (math.nan, math.nan)


class BoxScore(NamedTuple):
    title: str
    rows: list[Comparison]


def box_score(fight: Fight, round_number: int) -> BoxScore:
    """Of one round, or else of the whole fight."""
    if one := [each for each in fight.rounds if each.number == round_number]:
        return BoxScore(f"Round {one[0].label}", _comparisons(one))
    return BoxScore("Box score", _comparisons(fight.rounds))


def _comparisons(rounds: Sequence[Round]) -> list[Comparison]:
    def totals(stat: str) -> list[float]:
        return [sum(each.stats.get(stat, UNKNOWN_PAIR)[side] for each in rounds) for side in (0, 1)]

    rows = []
    for stat, label in LABELS.items():
        counts = totals(stat)
        texts = [clock(count) if stat == "control_seconds" else number(count, ".0f") for count in counts]
        if stat.endswith("_landed"):
            tries = totals(stat.replace("_landed", "_attempted"))
            texts = [f"{text} of {n:.0f}" if n >= 0 else text for text, n in zip(texts, tries, strict=True)]
        rows.append(Comparison(label, texts, ahead=ahead(*counts)))
    return rows


def box_score_table(fight: Fight, names: tuple[str, str]) -> Table:
    """For the terminal: a column for each round, and a row for each fighter's each statistic."""
    columns = [_comparisons(rounds) for rounds in (fight.rounds, *([each] for each in fight.rounds))]
    rows = [
        ("" if side else across[0].label, names[side], *(each.texts[side] for each in across))
        for across in zip(*columns, strict=True)
        for side in (0, 1)
    ]
    headings = ("", "", "All", *(f"R{each.label}" for each in fight.rounds))
    return Table("Box score", headings, rows if fight.rounds else [])


def box_score_chart(fight: Fight, box: BoxScore, data_date: DataDate) -> list[Picture]:
    canvas = Canvas()
    corners(canvas, box.title, fight.dateline, fight.fighters)
    with canvas.panel():
        compare(canvas, box.rows, 280, 42)
    return canvas.pictures(data_date, counted(len(fight.rounds), "round"))
