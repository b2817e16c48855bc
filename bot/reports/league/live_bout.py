"""The picture that follows a bout: who is winning it, who picked whom, and who is winning the night."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from analytics.forecast.outlook import Forecast
from analytics.names.surnames import surnames
from analytics.xr.live import LiveRound
from bot.charts.canvas import GAP, LINE, TITLED_PANEL, Canvas, DataDate, Picture
from bot.charts.lettering import fit, measure, wrap
from bot.charts.theme import BODY, CORNERS, GOLD, GREEN, LARGE, MUTED, RED, SMALL, TEXT, TITLE
from bot.common.text import chance, counted
from bot.league.cards import CardBout
from bot.league.standings.night import Night
from bot.league.standings.night_race import Contender
from bot.league.wording import ending
from bot.reports.base import Report
from bot.reports.parts.duel import edges, facing
from bot.reports.parts.win_line import RoundFigures, WinLine, win_line_panel

LEADERS_DRAWN = 4
FIGURE_SIZE = 60
BACKER_LINES, WALKOUT_BACKER_LINES = 2, 10
LEADERS_HEIGHT = 82
NO_BREAK = "\N{NO-BREAK SPACE}"

Backer = tuple[str, str]  # A player's name, and the ending that they picked.


@dataclass(frozen=True)
class Leader:
    name: str
    points: int
    chance: str
    change: int  # In points of chance, since the walkout.


@dataclass(frozen=True)
class LiveBout:
    status: str
    billing: str
    names: tuple[str, str]
    line: WinLine
    winner: int | None
    is_over: bool
    rounds: Sequence[RoundFigures]
    backers: Sequence[Sequence[Backer]]  # By side.
    leaders: Sequence[Leader]
    bouts_left: int


def live_bout_report(
    night: Night,
    entry: CardBout,
    status: str,
    forecasts: Sequence[Forecast],
    rounds: Sequence[LiveRound],
    contenders: Sequence[Contender],
    data_date: DataDate,
) -> Report:
    """`night` is as of the bout, and `forecasts` are the bout's own."""
    bout, names, call = entry.bout, surnames(entry.names), entry.result.call if entry.result else None
    winner = call.side if call else None
    stoppage = (call.round, bout.end_seconds) if call and call.round else None
    has_forecast = entry.league_bout.bot_chance is not None
    division = f"{bout.division} title" if bout.title else bout.division
    picture = LiveBout(
        status=status,
        billing=" · ".join(filter(None, [division, counted(bout.rounds, "round")])),
        names=names,
        line=WinLine.of(bout.rounds, forecasts if has_forecast else [], winner, stoppage),
        winner=winner,
        is_over=entry.result is not None,
        rounds=[_figures(each, entry) for each in rounds],
        backers=[_backers(night, entry, side) for side in (0, 1)],
        leaders=[
            Leader(each.row.name, each.row.points, each.chance_text, each.change)
            for each in contenders[:LEADERS_DRAWN]
            if each.chance or each.change
        ],
        bouts_left=len(night.to_come),
    )
    sample = "ESPN's live counts, provisional" if rounds else counted(len(night.picks), "player")
    return Report("", _alt(picture, contenders), partial(live_bout_chart, picture, data_date, sample))


def _figures(each: LiveRound, entry: CardBout) -> RoundFigures:
    """A round that was stopped has no xR, even before anyone knows who won it."""
    stopped = entry.bout.end_seconds and each.last == entry.bout.period and not each.finish
    xr_first = float("nan") if stopped else each.xr_first
    return RoundFigures.of(each.first, each.last, xr_first, each.finish, each.stats)


def _backers(night: Night, entry: CardBout, side: int) -> list[Backer]:
    """In name order, which no result changes."""
    calls = ((player.name, picks.get(entry.bout.id)) for player, picks in night.picks.items())
    return [(name, ending(call)) for name, call in calls if call and call.side == side]


def _alt(bout: LiveBout, contenders: Sequence[Contender]) -> str:
    """What matters most comes first, since Discord cuts it short."""
    table = "; ".join(
        f"{each.row.name} {counted(each.row.points, 'point')}, {each.chance_text}" for each in contenders
    )
    lines = [each.spoken(bout.names) for each in bout.rounds]
    lines += [bout.line.spoken(bout.names[0]), table and f"The night, with each chance to win it: {table}."]
    for name, backers in zip(bout.names, bout.backers, strict=True):
        picks = (f"{player} ({how})" if how else player for player, how in backers)
        lines.append(f"Picked {name}: {', '.join(picks) or 'nobody'}.")
    return "\n".join(filter(None, lines))


def live_bout_chart(bout: LiveBout, data_date: DataDate, sample: str) -> list[Picture]:
    canvas = Canvas()
    canvas.caption(bout.status, bout.billing, GOLD)
    _fighters(canvas, bout)
    has_begun = bool(bout.rounds or bout.line.end or len(bout.line.chances) > 1)
    if has_begun:
        _backers_side_by_side(canvas, bout, BACKER_LINES)
        canvas.y += GAP
        below = TITLED_PANEL + LEADERS_HEIGHT if bout.leaders else 0
        win_line_panel(canvas, bout.names, bout.line, bout.rounds, below)
    else:
        if bout.line.chances:
            canvas.split_bar(canvas.left, canvas.row(40) - 8, canvas.width, bout.line.chances[0], 18)
        with canvas.panel("Who picked what"):
            _backers_side_by_side(canvas, bout, WALKOUT_BACKER_LINES)
    if bout.leaders:
        left = f"{counted(bout.bouts_left, 'bout')} to go" if bout.bouts_left else "final"
        with canvas.panel("Chance to win the night", left):
            _leaders(canvas, bout.leaders)
    return canvas.pictures(data_date, sample)


def _fighters(canvas: Canvas, bout: LiveBout) -> None:
    """Each one's chance at their own edge, and then their name."""
    figures = ["", ""]
    if bout.line.chances and not bout.is_over:
        first = bout.line.chances[-1]
        figures = [chance(first), chance(1 - first)]
    y, names = canvas.row(62), [name.upper() for name in bout.names]
    indents = [measure(figure, FIGURE_SIZE, "black") + GAP if figure else 0 for figure in figures]
    room = canvas.width / 2 - GAP - max(indents)
    size = min(fit(name, LARGE if figures[0] else TITLE, "black", room)[1] for name in names)
    for side, (x, align) in enumerate(edges(canvas)):
        color = MUTED if bout.winner == 1 - side else CORNERS[side]
        canvas.text(x, y, figures[side], FIGURE_SIZE, color, "black", align)
        beside = x - indents[side] if side else x + indents[side]
        canvas.text(beside, y, names[side], size, color, "black", align, width=room)


def _backers_side_by_side(canvas: Canvas, bout: LiveBout, most_lines: int) -> None:
    sides = [_backer_lines(each, canvas.width / 2 - GAP, most_lines) for each in bout.backers]
    for texts in zip_longest(*sides, fillvalue=""):
        facing(canvas, texts, color=TEXT)


def _backer_lines(backers: Sequence[Backer], room: float, most: int) -> list[str]:
    """Who picked a side, in as much detail as fits: with their endings, or by name, or only the first few."""

    def lines_of(entries: Sequence[str]) -> list[str]:
        return wrap(", ".join(each.replace(" ", NO_BREAK) for each in entries), SMALL, "regular", room)

    names = [fit(name, SMALL, "regular", room / 2)[0] for name, _ in backers]
    picks = [f"{name} {how}".strip() for name, (_, how) in zip(names, backers, strict=True)]
    if len(picks) <= most:
        return picks or ["Nobody"]
    if len(lines := lines_of(picks)) <= most:
        return lines
    named = min(len(names), 6 * most)  # No line holds more.
    while len(lines := lines_of([*names[:named], *[f"+{len(names) - named}"] * (named < len(names))])) > most:
        named -= 1
    return lines


def _leaders(canvas: Canvas, leaders: Sequence[Leader]) -> None:
    """A column each: the name, and below it the chance, with its change and their points beside it."""
    width = canvas.width / len(leaders)
    top, y = canvas.row(LINE), canvas.row(LEADERS_HEIGHT - LINE)
    for place, leader in enumerate(leaders):
        middle, color = canvas.left + width * (place + 0.5), TEXT if place else GOLD
        canvas.text(middle, top, leader.name, BODY, color, "bold", "center", width=width - GAP)
        points = counted(leader.points, "pt")
        change = f"{'▲' if leader.change > 0 else '▼'}{abs(leader.change)}" if leader.change else ""
        beside = max(measure(points, SMALL), measure(change, SMALL, "bold")) + 6
        _, size, taken = fit(leader.chance, TITLE, "black", width - beside - 2 * GAP)
        x = middle - (taken + beside) / 2
        canvas.text(x, y, leader.chance, size, color, "black")
        canvas.text(x + taken + 6, y - 12, change, SMALL, GREEN if leader.change > 0 else RED, "bold")
        canvas.text(x + taken + 6, y + (12 if change else 6), points, SMALL, MUTED)
