"""The race for a night: each player's chance of winning it, bout by bout."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from analytics.names.surnames import surnames
from bot.charts.canvas import Canvas
from bot.charts.theme import BLUE, FAINT, MUTED, RED, SMALL, TEXT, mix
from bot.charts.widgets import Axes
from bot.common.text import chance, percent
from bot.league.standings.night import Night
from bot.league.standings.night_race import RaceStep, night_race
from bot.league.wording import NO_WINNER, listed, short_call, versus
from bot.reports.league.table_chart import LINE_COLORS, end_label_room

COLORS = (*LINE_COLORS, RED, mix(BLUE, RED, 0.45), MUTED)
MOST_LINES = 50
NAMES_A_LINE, MOST_LABELS = 3, 13
HEIGHT = 420
MOST_TICKS = 15
SMALLEST_SWING = 0.05


@dataclass(frozen=True)
class RaceLine:
    """Players with the same picks have one line, or each would hide the other's."""

    names: list[str]
    points: Sequence[tuple[int, float]]  # Bouts fought, and the chance, at each walkout and result.

    @property
    def last(self) -> float:
        return self.points[-1][1]

    @property
    def best(self) -> float:
        return max(each for _, each in self.points)

    @property
    def labels(self) -> Sequence[str]:
        first, *others = self.names
        return self.names if len(self.names) <= NAMES_A_LINE else [first, f"+{len(others)} more"]


@dataclass(frozen=True)
class NightRace:
    bouts: int
    lines: Sequence[RaceLine]  # The winner's is first, and the rest go by their best chance.
    swing_bout: int | None  # Counted from 0.
    swing: str


def night_race_of(night: Night) -> NightRace | None:
    """None unless there was a race."""
    if len(night.players) < 2 or not (steps := night_race(night)):
        return None
    by_picks = defaultdict(list)
    for row in night.players:
        picks = night.entrants[row.player_id]
        by_picks[tuple(picks.get(step.entry.bout.id) for step in steps)].append(row)
    lines = []
    for rows in by_picks.values():
        points = []
        for number, step in enumerate(steps):
            points.append((number, step.before.get(rows[0].player_id, 0)))
            points.append((number + 1, step.after.get(rows[0].player_id, 0)))
        lines.append(RaceLine([row.name for row in rows], points))
    lines.sort(key=lambda line: (-line.last, -line.best))
    return NightRace(len(steps), lines[:MOST_LINES], *_biggest_swing(night, steps))


def _biggest_swing(night: Night, steps: Sequence[RaceStep]) -> tuple[int | None, str]:
    """The result that did most for one player's chance: its place in the night, and a sentence."""
    gains = {
        (number, id_): after - step.before[id_]
        for number, step in enumerate(steps)
        for id_, after in step.after.items()
    }
    if max(gains.values(), default=0) < SMALLEST_SWING:
        return None, ""
    number, id_ = max(gains, key=gains.__getitem__)
    step, name = steps[number], next(row.name for row in night.players if row.player_id == id_)
    result, names = step.entry.result, step.entry.names
    assert result
    if result.call:
        cause = short_call(result.call, names)
    else:
        cause = f"{versus(surnames(names))} ({NO_WINNER[result.outcome].lower()})"
    return number, f"{cause} took {name} from {chance(step.before[id_])} to {chance(step.after[id_])}"


def night_race_panel(canvas: Canvas, race: NightRace) -> None:
    label_counts = accumulate(len(line.labels) for line in race.lines)
    named = [
        (line, color)
        for line, color, count in zip(race.lines, COLORS, label_counts, strict=False)
        if count <= MOST_LABELS
    ]
    labels = [(line.last, text, color) for line, color in named for text in line.labels]
    bests = ", ".join(f"{listed(line.names)} {chance(line.best)}" for line, _ in named)
    with canvas.panel("The race", "chance to win the night, by bout", alt=f"Each one's best chance: {bests}"):
        label_room = end_label_room(text for _, text, _ in labels)
        every = -(-race.bouts // MOST_TICKS)
        bouts = {float(number): str(number) for number in range(every, race.bouts + 1, every)}
        shares = {share: percent(share) for share in (0, 0.25, 0.5, 0.75, 1)}
        axes = Axes(canvas, HEIGHT, (0, race.bouts), (0, 1), bouts, shares, label_room)
        if race.swing_bout is not None:
            left, right = axes.x(race.swing_bout), axes.x(race.swing_bout + 1)
            canvas.box(left, axes.top, right - left, axes.bottom - axes.top, TEXT, 0, alpha=0.08)
        for line in race.lines[len(named) :]:
            canvas.line(axes.points(*zip(*line.points, strict=True)), FAINT, 2, alpha=0.6)
        for place, (line, color) in reversed(list(enumerate(named))):
            canvas.line(axes.points(*zip(*line.points, strict=True)), color, 3 if place else 6)
        axes.label_ends(labels)
        if race.swing:
            canvas.text(
                canvas.left, canvas.row(32), f"Shaded: {race.swing}", SMALL, MUTED, width=canvas.width
            )
