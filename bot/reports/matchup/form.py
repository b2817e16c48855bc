"""The matchup's Form page: latest fights, earlier meetings, common opponents, xR% and STeloR."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from analytics.names.surnames import surname
from analytics.snapshot import Snapshot
from analytics.stelor.scores import LABELS
from bot.charts.canvas import Canvas, Picture
from bot.charts.theme import BODY, CORNERS, GOLD, MUTED, SMALL, TEXT
from bot.charts.widgets import Cell, Column, Content, table
from bot.common.text import UNKNOWN, format_day, percent
from bot.league.wording import listed
from bot.reports.base import Report, Table
from bot.reports.matchup.pair import Pair
from bot.reports.parts.career import RECENT, Career
from bot.reports.parts.duel import Comparison, ahead, compare, edges, spoken
from bot.reports.parts.outing import RESULTS, Outing, letters, outings_table
from bot.reports.parts.rating import signed
from bot.reports.parts.record import CHIP_WIDTH, RESULT_COLORS, where

ROW, SECOND_LINE = 36, 22
CHIP_STEP = CHIP_WIDTH + 4
MOST_MEETINGS = 4
MOST_CHIPS = 3


@dataclass(frozen=True)
class CommonOpponent:
    """Someone whom both have fought, and each side's bouts with them, oldest first."""

    name: str
    bouts: tuple[Sequence[Outing], ...]


def common_opponents(first: Career, second: Career) -> list[CommonOpponent]:
    """Those met most lately come first."""
    both = first.in_the_ufc + second.in_the_ufc
    shared = {one.opponent_id for one in first.in_the_ufc} & {one.opponent_id for one in second.in_the_ufc}
    oldest_first = sorted((each for each in both if each.opponent_id in shared), key=lambda each: each.date)
    names = {each.opponent_id: each.opponent for each in reversed(oldest_first)}
    return [CommonOpponent(name, (first.against(id_), second.against(id_))) for id_, name in names.items()]


def form_report(snapshot: Snapshot, pair: Pair) -> Report:
    first, second = pair.careers
    cards = [snapshot.stelor.card(each.fighter.id) for each in pair.careers]
    ratings = []
    for score, label in LABELS.items():
        values = [card.scores[score].value if card else math.nan for card in cards]
        places = [card.scores[score].percentile if card else math.nan for card in cards]
        texts = [signed(card.scores[score].value) if card else UNKNOWN for card in cards]
        ratings.append(Comparison(label, texts, places, ahead(*values)))
    pairs = {label: (share, second.shares()[label]) for label, share in first.shares().items()}
    shares = [Comparison(label, [*map(percent, both)], both, ahead(*both)) for label, both in pairs.items()]
    meetings, common = first.against(second.fighter.id)[::-1], common_opponents(first, second)
    runs = [
        f"{name} {letters(each.latest_anywhere(RECENT)) or 'none'}"
        for name, each in zip(pair.names, pair.careers, strict=True)
    ]
    summary = f"Latest first: {'; '.join(runs)}."
    if meetings:
        summary += f" They last met in {meetings[0].date.year}. {meetings[0].verdict(pair.names)}."
    if common:
        summary += f" Both have fought {listed([each.name for each in common], 4)}."
    against = [Comparison(each.name, [*map(letters, each.bouts)]) for each in common]
    met = [(format_day(meeting.date), meeting.verdict(pair.names)) for meeting in meetings]
    return Report(
        headline=summary,
        alt=f"{summary} {spoken(against) if against else ''}".strip(),
        draw=partial(form_chart, pair, meetings, common, shares, ratings),
        tables=[
            pair.table("Expected rounds", shares),
            pair.table("STeloR", ratings),
            *(outings_table(each.fighter.name, each.latest_anywhere(RECENT)) for each in pair.careers),
            Table("Earlier meetings", ("Date", "Result"), met),
            pair.table("Common opponents", against),
        ],
        data={
            "stelor": [card and card.scores for card in cards],
            "recent": [each.latest(RECENT) for each in pair.careers],
            "latest": [each.latest_anywhere(RECENT) for each in pair.careers],
            "meetings": meetings,
            "common_opponents": common,
        },
    )


def form_chart(
    pair: Pair,
    meetings: Sequence[Outing],
    common: Sequence[CommonOpponent],
    shares: Sequence[Comparison],
    ratings: Sequence[Comparison],
) -> list[Picture]:
    """`meetings` are from blue's side, latest first."""
    canvas = pair.open("Form")
    with canvas.panel("Latest fights"):
        _recent(canvas, [career.latest_anywhere(RECENT) for career in pair.careers])
    if meetings:
        with canvas.panel("Earlier meetings", _shown(MOST_MEETINGS, len(meetings))):
            _meetings(canvas, pair.names, meetings[:MOST_MEETINGS])
    if common:
        count = max(canvas.rows_that_fit(ROW), 2)
        with canvas.panel("Common opponents", _shown(count, len(common))):
            for opponent in common[:count]:
                _common(canvas, opponent)
    if any(career.outings for career in pair.careers):
        with canvas.panel("Rounds and results", alt=spoken(shares)):
            compare(canvas, shares, row_height=ROW)
        with canvas.panel(
            "STeloR", "points above average; bars are percentiles", alt=f"STeloR: {spoken(ratings)}"
        ):
            compare(canvas, ratings, 240, 50)
    return pair.close(canvas)


def _shown(count: int, total: int) -> str:
    return f"latest {count} of {total}" if total > count else ""


def _recent(canvas: Canvas, runs: Sequence[Sequence[Outing]]) -> None:
    """A bout that history lacks has a second line, which says where it was."""
    half, top, bottom = canvas.width / 2 - 12, canvas.y, canvas.y + ROW
    for side, (edge, align) in enumerate(edges(canvas)):
        left, canvas.y = edge - half * side, top
        if not runs[side]:
            canvas.text(edge, top + ROW / 2, "No UFC bouts yet", BODY, MUTED, align=align)
        for place, outing in enumerate(runs[side]):
            y, indent = canvas.row(ROW), CHIP_STEP + 4
            _chip(canvas, left + CHIP_WIDTH / 2, y, outing)
            taken = canvas.text(left + half, y, _how(outing), SMALL, MUTED, align="right")
            canvas.text(left + indent, y, surname(outing.opponent), width=half - indent - taken - 6)
            if any(where(run[place]) for run in runs if place < len(run)):
                below, color = canvas.row(SECOND_LINE) - 3, GOLD if outing.provisional else MUTED
                canvas.text(left + indent, below, where(outing), SMALL, color, width=half - indent)
        bottom = max(bottom, canvas.y)
    canvas.y = bottom


def _meetings(canvas: Canvas, names: Sequence[str], meetings: Sequence[Outing]) -> None:
    colors = {"win": CORNERS[0], "loss": CORNERS[1]}
    rows: list[list[Content]] = [
        [f"{each.date:%b %Y}", Cell(each.verdict(names), colors.get(each.result, TEXT))] for each in meetings
    ]
    table(canvas, [Column(width=100), Column()], rows, ROW - 2, ruled=False)


def _common(canvas: Canvas, opponent: CommonOpponent) -> None:
    """Each side's results from its edge inwards, so that the latest is beside its ending."""
    y, widest = canvas.row(ROW), 0.0
    for side, (edge, align) in enumerate(edges(canvas)):
        bouts, inwards = opponent.bouts[side][-MOST_CHIPS:], (-1) ** side
        for place, outing in enumerate(bouts):
            _chip(canvas, edge + inwards * (CHIP_STEP * place + CHIP_WIDTH / 2), y, outing)
        chips = CHIP_STEP * len(bouts) + 4
        widest = max(
            widest, chips + canvas.text(edge + inwards * chips, y, _how(bouts[-1]), SMALL, MUTED, align=align)
        )
    canvas.text(canvas.center, y, opponent.name, align="center", width=canvas.width - 2 * widest - 16)


def _chip(canvas: Canvas, x: float, y: float, outing: Outing) -> None:
    canvas.chip(x, y, CHIP_WIDTH, RESULTS[outing.result], RESULT_COLORS[outing.result])


def _how(outing: Outing) -> str:
    return f"{outing.short_ending} ’{outing.date:%y}".strip()
