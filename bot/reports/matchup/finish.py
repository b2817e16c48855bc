"""The matchup's "How it ends" page: every winner, method and round, and how each has won and lost."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from analytics.forecast.outlook import Forecast
from analytics.points import Call, Method
from analytics.records.splits import how_and_when
from analytics.snapshot import Snapshot
from analytics.text import won_lost
from bot.charts.canvas import LINE, TITLED_PANEL, Canvas, Picture
from bot.charts.theme import CORNERS, GOLD, MUTED, SMALL, TRACK, mix
from bot.common.text import UNKNOWN, chance
from bot.league.wording import long_call
from bot.reports.base import Report, Table
from bot.reports.matchup.advice import Advice, verdict
from bot.reports.matchup.how_and_when import how_and_when_panels
from bot.reports.matchup.pair import Pair
from bot.reports.parts.career import PRO_WAYS, Career, ways_seen
from bot.reports.parts.duel import Comparison, compare, spoken
from bot.reports.parts.outing import METHODS, WAYS
from bot.reports.parts.underdog import on_underdog

FINISHES = (Method.KO, Method.SUB)
MIDDLE = 120
SEAM = 6
RECORD_ROW = 36
TALLEST_ROW = 58


class Records(NamedTuple):
    """How each has won and lost."""

    title: str
    legend: str
    rows: list[Comparison]
    bars: str = ""  # What they show, if there are any.


def finish_report(snapshot: Snapshot, pair: Pair, forecast: Forecast, advice: Advice) -> Report:
    """While a league hides the best pick, nothing may single out an ending."""
    methods = (f"{label} {chance(forecast.chance(method=Method(key)))}" for key, label in METHODS.items())
    summary = f"{', '.join(methods)}."
    if not advice.hidden:
        likeliest = max(forecast.chances, key=forecast.chances.__getitem__)
        summary += f" Likeliest: {long_call(likeliest, pair.names)} ({chance(forecast.chances[likeliest])})."
    if advice.best and on_underdog(advice.best, forecast.chance(0)):
        summary += "\n" + " ".join(verdict(pair, forecast, advice))
    wins, losses = ([each.ways(result) for each in pair.careers] for result in ("win", "loss"))
    records = _as_professionals(pair.careers) or _in_the_ufc(pair.careers)
    both = [how_and_when(snapshot.record_book, career.fighter.id) for career in pair.careers]
    panels = how_and_when_panels(snapshot, pair, both)
    return Report(
        headline=summary,
        alt=f"A grid of each fighter's chances by method and round. {summary} "
        f"{records.title}, {records.legend}: {spoken(records.rows)}",
        draw=partial(finish_chart, pair, forecast, advice, records, panels),
        tables=[
            outcomes_table(pair, forecast),
            pair.table(f"{records.title}: {records.legend}", records.rows),
            *(pair.table(title, rows) for title, rows in panels.items()),
        ],
        data={
            "outcomes": outcomes_data(forecast),
            "wins": wins,
            "losses": losses,
            "how_and_when": [each.as_data() for each in both],
        },
    )


def _as_professionals(careers: Sequence[Career]) -> Records | None:
    if not any(each.pro_ways() for each in careers):
        return None
    sides = map(_pro_and_ufc_ways, careers)
    rows = [Comparison(way, texts) for way, *texts in zip(PRO_WAYS, *sides, strict=True)]
    return Records("As professionals", "won–lost (in the UFC)", rows)


def _pro_and_ufc_ways(career: Career) -> list[str]:
    """Such as "8–1 (3–0)", for each of PRO_WAYS."""
    pro = [won_lost(*counts) for counts in career.pro_ways()] or [UNKNOWN] * len(PRO_WAYS)
    if not career.in_the_ufc:
        return pro
    return [f"{text} ({won_lost(*ufc)})" for text, ufc in zip(pro, career.ufc_ways(), strict=True)]


def _in_the_ufc(careers: Sequence[Career]) -> Records:
    wins, losses = ([each.ways(result) for each in careers] for result in ("win", "loss"))
    most = max(1, *wins[0].values(), *wins[1].values())
    rows = [
        Comparison(
            WAYS[way],
            [won_lost(won[way], lost[way]) for won, lost in zip(wins, losses, strict=True)],
            [won[way] / most for won in wins],
        )
        for way in ways_seen(*careers)
    ]
    return Records("In the UFC", "won–lost", rows, "bars are wins")


def outcomes_table(pair: Pair, forecast: Forecast) -> Table:
    numbers = range(1, forecast.rounds + 1)
    rows = [
        (
            f"{name}, {label}",
            chance(forecast.chance(side, Method(method))),
            *(
                "" if method == Method.DEC else chance(forecast.chance(side, Method(method), n))
                for n in numbers
            ),
        )
        for side, name in enumerate(pair.names)
        for method, label in METHODS.items()
    ]
    return Table("How it ends", ("", "Chance", *(f"R{number}" for number in numbers)), rows)


def outcomes_data(forecast: Forecast) -> list[dict[str, object]]:
    return [{**call_data(call), "p": share} for call, share in forecast.chances.items()]


def call_data(call: Call) -> dict[str, object]:
    return {"winner": "ab"[call.side], "method": call.method, "round": call.round}


def finish_chart(
    pair: Pair,
    forecast: Forecast,
    advice: Advice,
    records: Records,
    panels: Mapping[str, Sequence[Comparison]],
) -> list[Picture]:
    canvas = pair.open("How it ends")
    early = f"Ends early: {chance(1 - forecast.chance(method=Method.DEC))}"
    with canvas.panel(early, "in gold: the best pick" if advice.best else ""):
        _outcomes(canvas, forecast, advice, canvas.room - TITLED_PANEL - RECORD_ROW * len(records.rows))
    with canvas.panel(records.title, "; ".join(filter(None, [records.legend, records.bars]))):
        compare(canvas, records.rows, 160, RECORD_ROW)
    if panels:
        canvas.next_picture()
    for title, rows in panels.items():
        with canvas.panel(title, "won–lost in the UFC", alt=f"{title}: {spoken(rows)}"):
            compare(canvas, rows, 200, 33)
    return pair.close(canvas)


def _outcomes(canvas: Canvas, forecast: Forecast, advice: Advice, room: float) -> None:
    """A grid of the joint distribution: rounds down the middle, and each side's finishes beside them."""
    height, half = min((room - LINE) / (forecast.rounds + 1), TALLEST_ROW), (canvas.width - MIDDLE) / 2
    likeliest = max(forecast.chances.values())

    def center(side: int, method: Method | None) -> float:
        across = {Method.KO: 0.25, Method.SUB: 0.75}.get(method or Method.DEC, 0.5)
        return canvas.left + side * (half + MIDDLE) + half * across

    y = canvas.row(LINE) - 2
    for side, color in enumerate(CORNERS):
        for method in FINISHES:
            canvas.text(
                center(side, method), y, METHODS[method], SMALL, color, "bold", "center", width=half / 2
            )
    levels = {number: canvas.row(height) for number in [*range(1, forecast.rounds + 1), None]}
    for number, y in levels.items():
        canvas.text(
            canvas.center, y, f"Round {number}" if number else "Decision", SMALL, MUTED, align="center"
        )
    for call, share in forecast.chances.items():
        x, y, width = (
            center(call.side, call.method),
            levels[call.round],
            half / (2 if call.round else 1) - SEAM,
        )
        # The deepest cell is usually the best pick, so all are one shade while that is hidden.
        depth = 0.2 if advice.hidden else 0.65 * (share / likeliest) ** 0.75
        canvas.tile(x, y, width, height - SEAM, chance(share), mix(TRACK, CORNERS[call.side], depth))
        if call == advice.best:
            canvas.box(x - width / 2, y - (height - SEAM) / 2, width, height - SEAM, GOLD, stroke=4)
