"""One fighter's profile, and their statistics against the division."""

from collections.abc import Sequence
from itertools import starmap

from analytics.stelor.ratings import RatingCard
from analytics.stelor.scores import OVERALL
from analytics.styles.metrics import WINDOWS
from analytics.styles.model import Breakdown
from analytics.styles.traits import Trait
from analytics.text import won_lost
from bot.charts.canvas import LINE, Canvas, DataDate, Picture
from bot.charts.theme import BLUE, BODY, GOLD, MUTED, SMALL, TEXT
from bot.charts.widgets import Bar, Cell, Column, Content, table, tiles
from bot.common.text import chance, counted, percent
from bot.reports.parts.career import PRO_WAYS, RECENT, Career, ways_seen
from bot.reports.parts.outing import WAYS
from bot.reports.parts.rating import score_bars, signed
from bot.reports.parts.record import fighter_header, outing_rows
from bot.reports.parts.statistics import GROUPS, STRIKING, Statistics, full_bar
from bot.reports.parts.style import style_caution, trait_rows

STYLES_SHOWN = 2


def profile_chart(
    career: Career,
    traits: Sequence[Trait],
    style: Breakdown | None,
    rating: RatingCard | None,
    data_date: DataDate,
) -> list[Picture]:
    canvas = Canvas()
    fighter_header(canvas, "Fighter", career.fighter, career.records)
    with canvas.panel():
        tiles(
            canvas, [(value, label) for label, value in career.tape(data_date.through).items()], size=BODY + 4
        )
        if career.home:
            home = " · ".join(career.home.values())
            canvas.text(canvas.center, canvas.row(LINE + 2), home, SMALL, align="center", width=canvas.width)
    _ways(canvas, career)
    if latest := career.latest_anywhere(RECENT):
        has_xr = any(each.rounds for each in latest)
        with canvas.panel("Latest fights", "share of rounds earned (xR%)" if has_xr else ""):
            outing_rows(canvas, latest, 36)
    if career.outings:
        with canvas.panel():
            tiles(canvas, [(percent(share), label) for label, share in career.shares().items()], BLUE)
    else:
        canvas.note("Style and ratings will come with their first UFC bout’s official figures.")
    if style:
        with canvas.panel("Style", f"against other {traits[0].peers}" if traits else ""):
            trait_rows(canvas, traits, TEXT, 34)
            _style(canvas, style)
    if rating:
        with canvas.panel(f"STeloR {signed(rating.scores[OVERALL].value)}", standing(rating)):
            score_bars(canvas, [rating.scores])
    return canvas.pictures(data_date, counted(len(career.outings), "UFC fight"))


def _ways(canvas: Canvas, career: Career) -> None:
    if ways := career.pro_ways():
        pro, ufc = starmap(won_lost, ways), starmap(won_lost, career.ufc_ways())
        rows: list[list[Content]] = [[Cell("Professional"), *(Cell(each, TEXT, "black") for each in pro)]]
        if career.in_the_ufc:
            rows.append([Cell("In the UFC", MUTED), *(Cell(each, MUTED, "bold") for each in ufc)])
        with canvas.panel():
            table(canvas, [Column("Won–lost"), *(Column(way, align="center") for way in PRO_WAYS)], rows, 36)
    elif career.in_the_ufc:
        wins, losses = career.ways("win"), career.ways("loss")
        with canvas.panel("In the UFC", "won–lost"):
            tiles(canvas, [(won_lost(wins[way], losses[way]), WAYS[way]) for way in ways_seen(career)])


def standing(rating: RatingCard) -> str:
    if rating.rank:
        return f"#{rating.rank.place} of {rating.rank.of} at {rating.division.lower()}"
    return "too few fights to rank" if rating.active else "inactive, so unranked"


def _style(canvas: Canvas, breakdown: Breakdown) -> None:
    rows: list[list[Content]] = [
        [
            Cell(style, BLUE, "bold") if style == breakdown.top and breakdown.clear else Cell(style),
            Bar(share, BLUE),
            Cell(chance(share), TEXT, "bold"),
        ]
        for style, share in list(breakdown.shares.items())[:STYLES_SHOWN]
    ]
    table(canvas, [Column(width=260), Column(), Column(width=72, align="right")], rows, 36, ruled=False)
    canvas.paragraph(style_caution(breakdown), SMALL, GOLD)


def statistics_chart(career: Career, figures: Statistics, window: str, data_date: DataDate) -> list[Picture]:
    canvas = Canvas()
    fighter_header(canvas, f"Stats · {WINDOWS[window]}", career.fighter, career.records)
    widths = (250, None, 146, 62, 50)
    columns = [
        Column(width=width, align="right" if place > 1 else "left") for place, width in enumerate(widths)
    ]
    for title, group in GROUPS.items():
        rows: list[list[Content]] = []
        for key, stat in group.items():
            own, usual, full = figures.own[key], figures.division[key], full_bar(key, figures)
            rows.append(
                [
                    Cell(stat.label),
                    Bar(own / full, BLUE, usual / full),
                    figures.count_text(key),
                    Cell(stat.write(own), TEXT, "black"),
                    stat.write(usual),
                ]
            )
        with canvas.panel(title, "tick and last column: the division"):
            table(canvas, columns, rows, 50 if group is STRIKING else 42)
        if group is STRIKING:
            canvas.next_picture()
    return canvas.pictures(data_date, f"{counted(figures.fights, 'fight')}, {figures.minutes:,.0f} min")
