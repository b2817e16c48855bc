"""A bout's chance to win from the walkout on, drawn over each round's xR and figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isnan

from analytics.forecast.outlook import Forecast
from analytics.history import ROUND_SECONDS
from bot.charts.canvas import Align, Canvas
from bot.charts.lettering import measure
from bot.charts.theme import BACKGROUND, BODY, CORNERS, FAINT, GOLD, MUTED, PANEL, SMALL, TEXT, TRACK, mix
from bot.common.text import UNKNOWN, chance, clock, number
from bot.reports.parts.duel import ahead

LABELS = {
    "sig_landed": "Strikes",
    "knockdowns": "Knockdowns",
    "td_landed": "Takedowns",
    "control_seconds": "Control",
}
LABEL_WIDTH = 138
WIDEST_LABELS, NARROWEST_ROUND = 220, 96  # Their column widens for a long name, within these.
NAME_GAP = 14
TO_THE_CARDS = 0.16  # Of a round's width, from the last bell to the judges' verdict.
XR_ROW, FIGURE_ROW = 40, 29
WIDTH_OF_TWO_TIMES = 130
LABEL_OFFSET = 28
TALLEST_PLOT = 340


def rounded_chance(share: float) -> float:
    """To the percentage that is shown, so that only a visible change makes another picture. Never 0 or 1."""
    return share if isnan(share) else min(max(round(share, 2), 0.001), 0.999)


@dataclass(frozen=True)
class WinLine:
    """The first fighter's chance to win."""

    rounds: int
    chances: tuple[float, ...]  # Before the bell, and after each round. Empty with no forecast.
    end: tuple[float, float] | None = None  # Once it has a winner: how many rounds in, and 1 or 0.

    @classmethod
    def of(
        cls,
        rounds: int,
        forecasts: Sequence[Forecast],
        winner: int | None = None,
        stoppage: tuple[int, float | None] | None = None,
    ) -> "WinLine":
        """`stoppage` is its round, and the seconds into that if they are known."""
        chances = tuple(rounded_chance(each.chance(0)) for each in forecasts)
        if winner is None or not chances:
            return cls(rounds, chances)
        ended = len(chances) - 1 + TO_THE_CARDS
        if stoppage:
            round_, seconds = stoppage
            ended = round_ - 1 + (min(seconds / ROUND_SECONDS, 1) if seconds else 0.5)
        return cls(rounds, chances, (min(ended, rounds + TO_THE_CARDS), 1 - winner))

    def spoken(self, name: str) -> str:
        """As alt text. `name` is the first fighter's."""
        moments = ["at the walkout", *(f"after round {each}" for each in range(1, len(self.chances)))]
        said = ", ".join(f"{chance(each)} {when}" for each, when in zip(self.chances, moments, strict=False))
        return f"{name}'s chance to win: {said}." if said else ""


@dataclass(frozen=True)
class RoundFigures:
    """Round `last`, or all from `first` to `last` if a break between them was missed."""

    first: int
    last: int
    xr_first: float  # NaN if it has none.
    finish: bool
    stats: Mapping[str, tuple[float, float]]  # Those of LABELS.

    @classmethod
    def of(
        cls, first: int, last: int, xr_first: float, finish: bool, stats: Mapping[str, tuple[float, float]]
    ) -> "RoundFigures":
        xr_first = xr_first if finish else rounded_chance(xr_first)
        return cls(first, last, xr_first, finish, {stat: stats[stat] for stat in LABELS})

    @property
    def side(self) -> int | None:
        return None if isnan(self.xr_first) else int(self.xr_first < 0.5)

    @property
    def xr(self) -> float:
        """That of the side who likelier won it."""
        return max(self.xr_first, 1 - self.xr_first)

    def texts(self, stat: str) -> list[str]:
        return [
            clock(each) if stat == "control_seconds" else number(each, ".0f") for each in self.stats[stat]
        ]

    def spoken(self, names: Sequence[str]) -> str:
        """As alt text."""
        if self.first < self.last:
            verdict = f"Rounds {self.first}–{self.last}: a break was missed, so these can't be told apart."
        elif self.side is None:
            verdict = f"Round {self.last}: no xR."
        else:
            how = "finished it" if self.finish else f"{chance(self.xr)} xR"
            verdict = f"Round {self.last}: {names[self.side]} {how}."
        figures = ", ".join(f"{LABELS[stat]} {'–'.join(self.texts(stat))}" for stat in _worth_showing([self]))
        return f"{verdict} {figures.capitalize()}." if figures else verdict


def _worth_showing(rounds: Sequence[RoundFigures]) -> list[str]:
    """Strikes if they were counted, and whatever else happened at all."""
    return [
        stat
        for stat in LABELS
        if any(
            count > 0 or (count == 0 and stat == "sig_landed")
            for each in rounds
            for count in each.stats[stat]
        )
    ]


def win_line_panel(
    canvas: Canvas, names: Sequence[str], line: WinLine, rounds: Sequence[RoundFigures], below: float
) -> None:
    """Fill the picture, but for some room `below`. Each round's figures lie under its stretch of the line."""
    count, stats = max([line.rounds, *(each.last for each in rounds)]), _worth_showing(rounds)
    with canvas.panel():
        wanted = max(measure(name, SMALL, "bold") for name in names) + NAME_GAP
        spare = canvas.width - NARROWEST_ROUND * (count + TO_THE_CARDS)
        left = canvas.left + max(LABEL_WIDTH, min(wanted, spare, WIDEST_LABELS))
        step = (canvas.right - left) / (count + TO_THE_CARDS)
        if line.chances:
            height = canvas.room - below - XR_ROW - FIGURE_ROW * len(stats)
            _plot(canvas, names, line, count, left, step, min(height, TALLEST_PLOT))
        _xr_row(canvas, rounds, count, left, step)
        for stat in stats:
            y = canvas.row(FIGURE_ROW)
            canvas.text(canvas.left, y, LABELS[stat], SMALL, MUTED, width=LABEL_WIDTH)
            for each in rounds:
                if stat in _worth_showing([each]):
                    _figures(canvas, each, stat, left + step * (each.first + each.last - 1) / 2, y, step)


def _plot(
    canvas: Canvas, names: Sequence[str], line: WinLine, count: int, left: float, step: float, height: float
) -> None:
    top, bottom = canvas.y + 8, canvas.y + height - 12
    canvas.y += height
    middle = (top + bottom) / 2

    def at(rounds_in: float, first_chance: float) -> tuple[float, float]:
        return left + step * rounds_in, bottom + (top - bottom) * first_chance

    for y, name, color in zip((top + 10, bottom - 10), names, CORNERS, strict=True):
        canvas.text(canvas.left, y, name, SMALL, color, "bold", width=left - canvas.left - NAME_GAP)
    for y, word in ((middle - 13, "Chance"), (middle + 13, "to win")):
        canvas.text(canvas.left, y, word, SMALL, MUTED)
    for bell in range(count + 1):
        canvas.box(left + step * bell - 1, top, 2, bottom - top, TRACK, radius=0)
    canvas.line([at(0, 0.5), at(count, 0.5)], FAINT, dashed=True)

    points = [*enumerate(line.chances), *filter(None, [line.end])]
    for (start, before), (stop, after) in pairwise(_with_crossings(points)):
        color, stretch = CORNERS[before + after < 1], [at(start, before), at(stop, after)]
        canvas.polygon([*stretch, at(stop, 0.5), at(start, 0.5)], color, alpha=0.22)
        canvas.line(stretch, color, 6)
    for rounds_in, first_chance in points[:-1]:
        canvas.dots([at(rounds_in, first_chance)], CORNERS[first_chance < 0.5], 7)
    canvas.dots([at(*points[-1])], TEXT, 11)
    canvas.dots([at(*points[-1])], CORNERS[points[-1][1] < 0.5], 7)

    for bell, first_chance in enumerate(line.chances):
        x, y = at(bell, first_chance)
        outwards = -LABEL_OFFSET if first_chance >= 0.5 else LABEL_OFFSET
        y += outwards if top + 4 < y + outwards < bottom - 4 else -outwards
        # The line can be steep on its way to the result, so that label keeps clear of it.
        end = line.end if bell == len(line.chances) - 1 else None
        align: Align = "center"
        if bell == 0:
            x, align = (at(*end)[0] + 14 if end and end[0] < 0.5 else x + 4), "left"
        elif end or bell == count:
            x, align = x - 6, "right"
        room = (step - 6) / 1.5  # A round can hold one whole label and half of the next.
        canvas.text(x, y, chance(max(first_chance, 1 - first_chance)), BODY, TEXT, "black", align, width=room)


def _with_crossings(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """With a point added wherever the line crosses 50%, so that each stretch has one colour."""
    every = list(points[:1])
    for (start, before), (stop, after) in pairwise(points):
        if (before - 0.5) * (after - 0.5) < 0:
            every.append((start + (stop - start) * (0.5 - before) / (after - before), 0.5))
        every.append((stop, after))
    return every


def _xr_row(canvas: Canvas, rounds: Sequence[RoundFigures], count: int, left: float, step: float) -> None:
    """A tile for each round, in the colour of whoever likelier won it."""
    y = canvas.row(XR_ROW) - 2
    canvas.text(canvas.left, y, "Round xR", SMALL, GOLD, "bold", width=LABEL_WIDTH)
    for each in rounds:
        text, fill, ink = f"R{each.last} {UNKNOWN}", TRACK, MUTED
        if each.first < each.last:
            text = f"R{each.first}–{each.last} together"
        elif each.side is not None:
            text = "Finish" if each.finish else f"R{each.last} {chance(each.xr)}"
            fill, ink = CORNERS[each.side], BACKGROUND
        x, width = left + step * (each.first + each.last - 1) / 2, step * (each.last - each.first + 1)
        canvas.tile(x, y, width - 4, 34, text, fill, ink)
    for to_come in range(max((each.last for each in rounds), default=0) + 1, count + 1):
        x, fill = left + step * (to_come - 0.5), mix(PANEL, TRACK, 0.5)
        canvas.tile(x, y, step - 4, 34, f"R{to_come}", fill, MUTED, SMALL)


def _figures(canvas: Canvas, each: RoundFigures, stat: str, x: float, y: float, width: float) -> None:
    """Both sides' counts, the greater in its colour. Where two times would crowd, only the longer."""
    more, texts = ahead(*each.stats[stat]), each.texts(stat)
    if stat == "control_seconds" and width < WIDTH_OF_TWO_TIMES:
        color = MUTED if more is None else CORNERS[more]
        canvas.text(x, y, texts[more or 0], SMALL, color, "bold", "center", width=width)
        return
    canvas.text(x, y, "–", SMALL, MUTED, align="center")
    for side, text in enumerate(texts):
        color = CORNERS[side] if side == more else MUTED
        align: Align = "left" if side else "right"
        canvas.text(x + (8 if side else -8), y, text, SMALL, color, "bold", align, width=width / 2 - 8)
