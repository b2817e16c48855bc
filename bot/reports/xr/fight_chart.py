"""One fight, round by round."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from analytics.names.roster import Fighter, short_names
from analytics.names.surnames import surname
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.theme import BODY, CORNERS, MUTED, SMALL, TEXT
from bot.common.text import chance, counted, format_day
from bot.reports.parts.duel import ahead, corners, odds
from bot.reports.parts.win_line import RoundFigures, WinLine, win_line_panel

JUDGES_PANEL = 94


@dataclass(frozen=True)
class Round:
    number: int
    xr_first: float
    finish: bool
    scores: dict[str, float]  # The chance of "10-8", "10-9", "9-10" and "8-10".
    stats: Mapping[str, tuple[float, float]]  # By side. One that wasn't recorded is NaN, or left out.
    span: int = 1  # The rounds that it covers, up to `number`. Several can't be told apart, and have no xR.

    @property
    def label(self) -> str:
        return f"{self.number - self.span + 1}–{self.number}" if self.span > 1 else str(self.number)

    @property
    def figures(self) -> RoundFigures:
        first = self.number - self.span + 1
        return RoundFigures.of(first, self.number, self.xr_first, self.finish, self.stats)


@dataclass(frozen=True)
class Scorecard:
    judge: str
    totals: tuple[int, int]
    oriented: bool  # False when the record doesn't say whose total is whose.


@dataclass(frozen=True)
class Fight:
    fight_id: str
    fighters: tuple[Fighter, Fighter]
    event: str
    date: date
    result: str
    winner: int | None
    rounds: tuple[Round, ...]
    win_line: WinLine
    deserved: tuple[float, float] | None  # Only for a bout that went to the cards.
    scorecards: tuple[Scorecard, ...]
    event_id: str | None = None  # In history.
    move: str = ""  # That stopped it.
    referee: str = ""
    line: float = math.nan  # The first fighter's chance, by the closing line.
    deduction: bool = False
    provisional: bool = False
    recounted: bool = False  # Whether ESPN's final count favours the other side from its rounds.
    rounds_missing: int = 0  # The last of a provisional fight's, which have no statistics.

    @property
    def scored(self) -> list[Round]:
        return [each for each in self.rounds if each.span == 1]

    @property
    def xr(self) -> tuple[float, float]:
        first = sum(each.xr_first for each in self.scored)
        return first, len(self.scored) - first

    @property
    def dateline(self) -> str:
        return ("Provisional · " if self.provisional else "") + format_day(self.date)

    @property
    def without_rounds(self) -> str:
        if self.provisional:
            return "There are no statistics for this fight yet."
        return "No statistics were kept for this fight."


def fight_chart(fight: Fight, data_date: DataDate) -> list[Picture]:
    canvas, totals = Canvas(), [f"{xr:.2f}" for xr in fight.xr]
    corners(canvas, fight.event, fight.dateline, fight.fighters)
    color = TEXT if fight.winner is None else CORNERS[fight.winner]
    canvas.text(canvas.center, canvas.row(32) - 8, fight.result, BODY, color, "bold", "center")
    with canvas.panel():
        if fight.deserved:
            captions = [
                "chance of deserving the decision",
                f"on statistics; a draw: {chance(1 - sum(fight.deserved))}",
            ]
            odds(
                canvas, [*map(chance, fight.deserved)], fight.deserved[0] / sum(fight.deserved), captions, 64
            )
        elif fight.scored:
            captions = ["expected rounds"]
            if len(fight.scored) < len(fight.rounds) + fight.rounds_missing:
                captions.append(f"of the {len(fight.scored)} scored")
            odds(canvas, totals, fight.xr[0] / len(fight.scored), captions, 64)
        else:
            canvas.paragraph(
                "No round has an xR yet." if fight.rounds else fight.without_rounds, align="center"
            )
    if fight.rounds or fight.win_line.chances:
        rounds, below = [each.figures for each in fight.rounds], JUDGES_PANEL if fight.scorecards else 0
        win_line_panel(canvas, short_names(*fight.fighters), fight.win_line, rounds, below)
    if fight.scorecards:
        with canvas.panel():
            _judges(canvas, fight.scorecards)
    return canvas.pictures(data_date, counted(len(fight.scored), "round"))


def _judges(canvas: Canvas, cards: tuple[Scorecard, ...]) -> None:
    """Each card in the colour of the fighter whom it favours, if the record says."""
    top, bottom, width = canvas.row(36), canvas.row(28), canvas.width / len(cards)
    for place, card in enumerate(cards):
        x, side = canvas.left + width * (place + 0.5), ahead(*card.totals) if card.oriented else None
        color = TEXT if side is None else CORNERS[side]
        canvas.text(x, top, "{}–{}".format(*card.totals), BODY + 6, color, "black", "center")
        judge = "Judge" if card.judge == "Judge" else f"Judge {surname(card.judge)}"
        canvas.text(x, bottom, judge, SMALL, MUTED, align="center", width=width - 8)
