"""The matchup's Stats page: the tape, career statistics against the division, and the six-stat regression."""

from collections.abc import Mapping, Sequence
from functools import partial

from analytics.snapshot import Snapshot
from analytics.styles.metrics import WINDOW_BOUTS, WINDOWS
from bot.charts.canvas import Picture
from bot.common.text import UNKNOWN, chance
from bot.reports.base import Report, Table
from bot.reports.matchup.pair import Pair
from bot.reports.parts.career import Career
from bot.reports.parts.duel import COUNT_OVER_BAR_ROW, Comparison, ahead, compare, spoken
from bot.reports.parts.statistics import GROUPS, ROWS, TARGETS, Statistics, full_bar, statistics

LABEL_WIDTH, SHORT_LABEL_WIDTH = 270, 170
SHORT_ROW = 30
TAPE = ("Age", "Height", "Reach", "Stance", "Country", "Gym", "Last fought")


def stats_report(snapshot: Snapshot, pair: Pair, window: str, *, with_six_stat: bool = True) -> Report:
    fighters = [each.fighter for each in pair.careers]
    both = [statistics(snapshot, fighter, window) for fighter in fighters]
    groups = {title: [_comparison(key, both) for key in group] for title, group in GROUPS.items()}
    six_stat = snapshot.six_stat.chance(fighters[0].id, fighters[1].id) if with_six_stat else None
    build = tape(pair)
    tables = [
        Table(
            f"{title} (the count, and the division's average)",
            ("", *pair.names),
            [(stat.label, *(_with_context(key, each) for each in both)) for key, stat in group.items()],
        )
        for title, group in GROUPS.items()
    ]
    return Report(
        headline=_six_stat_verdict(snapshot, pair, six_stat) if with_six_stat else "",
        alt=f"{spoken(build)} Striking: {spoken(groups['Striking'])}",
        draw=partial(stats_chart, pair, build, groups, six_stat, window),
        tables=[pair.table("Tale of the tape", build), *tables],
        data={
            "p_six_stat": six_stat,
            "stats": [each.own for each in both],
            "window": window,
            "counts": [each.counts for each in both],
            "division_stats": [each.division for each in both],
        },
    )


def _six_stat_verdict(snapshot: Snapshot, pair: Pair, first_chance: float | None) -> str:
    if first_chance is None:
        named = zip(pair.names, pair.careers, strict=True)
        lacking = [name for name, each in named if not snapshot.six_stat.knows(each.fighter.id)]
        who = f"{lacking[0]} has no" if len(lacking) == 1 else "Neither has"
        return f"{who} UFC statistics yet, so the six-stat regression has nothing to go on."
    return (
        f"The six-stat regression gives {pair.names[0]} {chance(first_chance)}. "
        "It knows only career figures, and is right less often than the forecast."
    )


def tape(pair: Pair) -> list[Comparison]:
    first, second = (each.tape(pair.day) | each.home | _last_fought(each) for each in pair.careers)
    labels = [label for label in TAPE if label in first or label in second]
    return [Comparison(label, (first.get(label, UNKNOWN), second.get(label, UNKNOWN))) for label in labels]


def _last_fought(career: Career) -> dict[str, str]:
    return {"Last fought": next((f"{each.date:%b %Y}" for each in career.latest_anywhere(1)), UNKNOWN)}


def _with_context(key: str, figures: Statistics) -> str:
    context = filter(None, [figures.count_text(key), ROWS[key].write(figures.division[key])])
    return f"{ROWS[key].write(figures.own[key])} ({'; '.join(context)})"


def _comparison(key: str, both: Sequence[Statistics]) -> Comparison:
    stat, full, values = ROWS[key], full_bar(key, *both), [each.own[key] for each in both]
    return Comparison(
        stat.label,
        [*map(stat.write, values)],
        [value / full for value in values],
        ahead(*(value * stat.better for value in values)),
        [each.division[key] / full for each in both],
        [each.count_text(key) for each in both],
    )


def stats_chart(
    pair: Pair,
    build: Sequence[Comparison],
    groups: Mapping[str, Sequence[Comparison]],
    six_stat: float | None,
    window: str,
) -> list[Picture]:
    canvas = pair.open(f"Stats · {WINDOWS[window]}")
    with canvas.panel():
        compare(canvas, build, SHORT_LABEL_WIDTH, SHORT_ROW)
    if any(career.outings for career in pair.careers):
        for title, rows in groups.items():
            with canvas.panel(title, "tick: their division’s average", alt=f"{title}: {spoken(rows)}"):
                if GROUPS[title] is TARGETS:  # Its labels and counts are short enough for one line.
                    compare(canvas, rows, SHORT_LABEL_WIDTH, SHORT_ROW)
                else:
                    compare(canvas, rows, LABEL_WIDTH, COUNT_OVER_BAR_ROW)
    if six_stat is not None:
        shares = six_stat, 1 - six_stat
        verdict = [Comparison("Six-stat regression", [*map(chance, shares)], shares, ahead(*shares))]
        with canvas.panel(alt=spoken(verdict)):
            compare(canvas, verdict, LABEL_WIDTH)
    return pair.close(canvas, WINDOW_BOUTS[window])
