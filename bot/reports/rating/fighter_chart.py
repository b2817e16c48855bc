"""One fighter's STeloR ratings, or two side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.maths import Array
from analytics.names.roster import Fighter
from analytics.stelor.ratings import RatingCard
from analytics.stelor.scores import FINISH_SCORES, SCORES
from bot.charts.canvas import LINE, Canvas, DataDate, Picture
from bot.charts.lettering import measure
from bot.charts.theme import BLUE, BODY, CORNERS, FAINT, GOLD, MUTED, PANEL, SMALL, TEXT, TITLE, TRACK, mix
from bot.charts.widgets import Axes, ticks, tiles
from bot.common.text import UNKNOWN
from bot.reports.parts.duel import corners, edges
from bot.reports.parts.rating import score_bars, signed
from bot.reports.parts.record import fighter_header

CONTEXT_HEADINGS = (("KO", "power"), ("", "Chin"), ("Sub", "threat"), ("Sub", "defence"))
DEEPEST_CONTEXT = 250


@dataclass(frozen=True)
class Track:
    """The overall rating from the debut on, after each bout, then today. `years` are fractional."""

    years: Array
    points: Array
    sds: Array
    results: Sequence[str | None]  # "win", "loss" or None.


@dataclass(frozen=True)
class Rated:
    """One fighter's part of the picture.

    `figures` are values and captions: the overall rating, any ranks, then any peak.
    """

    fighter: Fighter
    short_name: str
    figures: Sequence[tuple[str, str]]
    card: RatingCard
    track: Track


def rating_chart(
    fighters: Sequence[Rated], cautions: Sequence[str], data_date: DataDate, sample: str
) -> list[Picture]:
    canvas, alone = _headed("STeloR rating", fighters), len(fighters) == 1
    with canvas.panel():
        if alone:
            tiles(canvas, fighters[0].figures, BLUE, TITLE)
        else:
            _side_by_side(canvas, fighters)
    for caution in cautions:
        canvas.note(caution, GOLD)
    with canvas.panel("Five scores", "band: the likely range"):
        height = min((canvas.room - LINE) / len(SCORES), 48 if alone else 66)
        score_bars(canvas, [fighter.card.scores for fighter in fighters], max(height, 28 * len(fighters)))
    height = canvas.y - 150  # So that the second picture is about as tall as the first.
    courses = (
        f"{each.short_name} peaked at {signed(each.card.peak.value)} in {each.card.peak_date.year}"
        for each in fighters
    )
    with canvas.panel(
        "Overall, fight by fight",
        "hollow: a loss",
        alt=f"A line of the rating after each fight. {'; '.join(courses)}",
    ):
        _history(canvas, [fighter.track for fighter in fighters], height)
    return canvas.pictures(data_date, sample)


def contexts_chart(fighters: Sequence[Rated], data_date: DataDate, sample: str) -> list[Picture]:
    canvas = _headed("STeloR contexts", fighters)
    for fighter, color in zip(fighters, CORNERS, strict=False):
        with canvas.panel():
            _contexts(canvas, fighter.card, color, 66 if len(fighters) == 1 else 50)
    canvas.note("Where each finish score was earned: a column adds up to the score.")
    return canvas.pictures(data_date, sample)


def _headed(kicker: str, fighters: Sequence[Rated]) -> Canvas:
    canvas = Canvas()
    if len(fighters) == 1:
        fighter_header(canvas, kicker, fighters[0].fighter)
    else:
        corners(canvas, kicker, "", [each.fighter for each in fighters])
    return canvas


def _side_by_side(canvas: Canvas, fighters: Sequence[Rated]) -> None:
    top, middle, bottom = canvas.row(50), canvas.row(LINE), canvas.row(LINE)
    room = canvas.width / 2 - 8
    for each, color, (x, align) in zip(fighters, CORNERS, edges(canvas), strict=True):
        (overall, margin), *others = each.figures
        ranks = " · ".join(f"{value} {caption}" for value, caption in others[:-1]) or "unranked"
        peak = "".join(f"{value} {caption}" for value, caption in others[-1:])
        canvas.text(x, top, overall, TITLE, color, "black", align, width=room)
        canvas.text(x, middle, ranks, SMALL, TEXT, "bold", align, width=room)
        canvas.text(x, bottom, peak, SMALL, MUTED, align=align, width=room)
        offset = measure(overall, TITLE, "black") + 10
        beside = x + offset if align == "left" else x - offset
        canvas.text(beside, top + 6, margin, SMALL, MUTED, align=align, width=room - offset)


def _history(canvas: Canvas, tracks: Sequence[Track], height: float) -> None:
    start, end = min(track.years[0] for track in tracks), max(track.years[-1] for track in tracks)
    low = min((track.points - track.sds).min() for track in tracks)
    high = max((track.points + track.sds).max() for track in tracks)
    start = min(start, np.floor(end) - 0.1)  # Leave room for one year's label at least.
    years = {year: label for year, label in ticks(start, end, most=8).items() if year.is_integer()}
    axes = Axes(canvas, height, (start, end), (low, high), years, ticks(low, high, signed, 6), right_pad=24)
    canvas.line([(axes.left, axes.y(0)), (axes.right, axes.y(0))], FAINT, 2)
    for track, color in zip(tracks, CORNERS, strict=False):
        above, below = (axes.points(track.years, track.points + side * track.sds) for side in (1, -1))
        canvas.polygon(np.vstack([above, below[::-1]]), color, alpha=0.14)
    for track, color in zip(tracks, CORNERS, strict=False):
        points, results = axes.points(track.years, track.points), np.array(track.results)
        canvas.line(points, color, 3.5)
        canvas.dots(points[(results == "win") | (results == "loss")], color, 7)
        canvas.dots(points[results == "loss"], PANEL, 4.5)


def _contexts(canvas: Canvas, card: RatingCard, color: str, height: float) -> None:
    step = 92
    middles = [canvas.right + 2 - step * (remaining - 0.5) for remaining in range(len(FINISH_SCORES), 0, -1)]
    y, end = canvas.row(54), canvas.right - step * len(middles) - 8
    canvas.text(canvas.left, y + 10, f"Now a {card.kind}", BODY, color, "bold")
    canvas.text(end, y + 10, "Rounds", SMALL, MUTED, align="right")
    for x, words in zip(middles, CONTEXT_HEADINGS, strict=True):
        for offset, word in zip((-14, 10), words, strict=True):
            canvas.text(x, y + offset, word, SMALL, MUTED, align="center", width=step)
    for context in card.contexts:
        y = canvas.row(height)
        canvas.text(canvas.left, y, context.label, BODY, TEXT if context.rounds else MUTED)
        canvas.text(end, y, str(context.rounds), SMALL, MUTED, align="right")
        for x, points in zip(middles, context.points.values(), strict=True):
            fill = mix(TRACK, color, 0.6 * points / DEEPEST_CONTEXT) if context.rounds else PANEL
            text = signed(points) if context.rounds else UNKNOWN
            canvas.tile(x, y, step - 4, height - 4, text, fill, TEXT if points > 0 else MUTED)
