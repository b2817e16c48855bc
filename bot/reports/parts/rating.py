"""Pieces that several pictures of STeloR ratings share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from analytics.names.roster import Fighter
from analytics.snapshot import Snapshot
from analytics.stelor.ratings import RatingCard, RatingScore
from analytics.stelor.scores import LABELS, SCORES
from bot.charts.canvas import Canvas
from bot.charts.theme import BODY, CORNERS, FAINT, MUTED, PANEL, SMALL, TRACK, mix

SCORE_RANGE = (-450.0, 550.0)


def rating_of(snapshot: Snapshot, fighter: Fighter) -> RatingCard | None:
    """A fighter's ratings. STeloR leaves the retired in their last division, and we in their main one."""
    card = snapshot.stelor.card(fighter.id)
    return card and replace(card, division=fighter.division)


def signed(points: float) -> str:
    return f"{round(points):+d}".replace("-", "−") if round(points) else "0"


def interval(
    canvas: Canvas,
    y: float,
    span: tuple[float, float],
    scale: tuple[float, float],
    value: float,
    sd: float,
    color: str,
) -> None:
    """A dot at `value`, on a band one `sd` either way. `scale` is the points at each end of `span`."""
    low, middle, high, average = np.interp([value - sd, value, value + sd, 0], scale, span)
    canvas.box(span[0], y - 1, span[1] - span[0], 2, TRACK, radius=0)
    canvas.box(low, y - 7, high - low, 14, mix(PANEL, color, 0.4))
    canvas.box(average - 1, y - 11, 2, 22, FAINT, radius=0)
    canvas.dots([(middle, y)], color, 8)


def score_bars(canvas: Canvas, fighters: Sequence[Mapping[str, RatingScore]], row_height: float = 36) -> None:
    """The five scores of one fighter or two, each with its uncertainty."""
    span = canvas.left + 236, canvas.right - 84
    average = float(np.interp(0, SCORE_RANGE, span))
    canvas.text(average, canvas.row(24) - 2, "average", SMALL, MUTED, align="center")
    for score in SCORES:
        middle = canvas.row(row_height)
        canvas.text(canvas.left, middle, LABELS[score], width=230)
        for place, (scores, color) in enumerate(zip(fighters, CORNERS, strict=False)):
            y = middle + 26 * (place - (len(fighters) - 1) / 2)
            interval(canvas, y, span, SCORE_RANGE, scores[score].value, scores[score].sd, color)
            canvas.text(canvas.right, y, signed(scores[score].value), BODY, color, "bold", "right")
