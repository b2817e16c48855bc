"""The matchup's first page: who wins, the best pick, and why."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from analytics.forecast.outlook import Factor, Forecast
from analytics.points import Method
from bot.charts.canvas import GAP, LINE, Canvas, Picture
from bot.charts.lettering import measure
from bot.charts.theme import BODY, CORNERS, GOLD, LARGE, MARGIN, MUTED, SMALL, TEXT, WIDTH
from bot.charts.widgets import Cell, Column, table
from bot.common.text import UNKNOWN, chance
from bot.league.wording import SHORT_METHODS, long_call, short_call
from bot.reports.base import Report, Table
from bot.reports.matchup.advice import Advice, caveats, verdict
from bot.reports.matchup.finish import call_data, outcomes_data, outcomes_table
from bot.reports.matchup.pair import Pair
from bot.reports.matchup.stats import tape
from bot.reports.parts.career import Career
from bot.reports.parts.duel import facing, odds
from bot.reports.parts.outing import METHODS
from bot.reports.parts.ranking import short_division
from bot.reports.parts.underdog import why_underdog

FACTORS_SHOWN = 3
FACTOR_ROW = 36
CAPTION_WIDTH = WIDTH / 2 - MARGIN - GAP


def overview_report(pair: Pair, forecast: Forecast, advice: Advice) -> Report:
    picks, warnings = advice.picks, caveats(pair, forecast)
    lines = [*pair.dream.explanation(pair.careers, pair.names), *verdict(pair, forecast, advice), *warnings]
    why = [(pair.names[each.side], each.text, f"+{chance(each.shift)}") for each in forecast.factors]
    best = [(long_call(pick.call, pair.names), f"{pick.points:.2f}") for pick in picks]
    return Report(
        headline="\n".join(lines),
        alt=" ".join([*lines, *(f"{name}: {text.lower()}." for name, text, _ in why)]),
        draw=partial(overview_chart, pair, forecast, advice),
        tables=[
            Table("Best picks", ("Pick", "Expected points"), best),
            outcomes_table(pair, forecast),
            Table("Why", ("Favours", "", "Win chance"), why),
            pair.table("Tale of the tape", tape(pair)),
        ],
        data={
            "p_market": forecast.market,
            "best_picks": [{**call_data(pick.call), "points": pick.points} for pick in picks],
            "outcomes": outcomes_data(forecast),
            "factors": [
                {"favours": "ab"[f.side], "text": f.text, "shift": f.shift} for f in forecast.factors
            ],
            "caveats": warnings,
        },
    )


def overview_chart(pair: Pair, forecast: Forecast, advice: Advice) -> list[Picture]:
    """Always one picture: the reasons take what room the caveats leave."""
    records = [*map(_records, pair.careers, pair.dream.primes)]
    builds = [
        _build(each, pair.day, prime) for each, prime in zip(pair.careers, pair.dream.primes, strict=True)
    ]
    canvas = pair.open("Matchup", [records, builds])
    with canvas.panel():
        captions = ["chance to win", *pair.dream.terms]
        if (line := forecast.market) is not None:
            captions += ["betting line:", f"{chance(line)} – {chance(1 - line)}"]
        odds(canvas, [chance(forecast.chance(side)) for side in (0, 1)], forecast.chance(0), captions)
        facing(canvas, [_methods(forecast, side) for side in (0, 1)], SMALL, TEXT)
    for caveat in caveats(pair, forecast):
        canvas.note(caveat, GOLD)
    if advice.picks:
        _best_pick(canvas, pair.names, advice, forecast.chance(0))
    elif advice.hidden:
        with canvas.panel("Best pick", "hidden until the bout locks"):
            pass
    else:
        canvas.note("Weight is left out, and there is no best pick.", GOLD)
    if factors := forecast.factors[: min(FACTORS_SHOWN, canvas.rows_that_fit(FACTOR_ROW))]:
        _why(canvas, pair.names, factors)
    return pair.close(canvas)


def _records(career: Career, prime: date | None) -> str:
    """As it stood in their prime, or else with as much of the division's name as there is room for."""
    if prime:
        return f"{career.ufc_record_on(prime)} UFC in {prime.year}"
    division = career.fighter.division
    captions = (f"{career.records} · {name}" for name in (division, short_division(division)) if name)
    return next((each for each in captions if measure(each, SMALL) <= CAPTION_WIDTH), career.records)


def _build(career: Career, day: date, prime: date | None) -> str:
    facts = career.tape(prime or day)
    phrases = {"Age": "Age {}", "Height": "{}", "Reach": "{} reach"}
    return " · ".join(phrase.format(facts[key]) for key, phrase in phrases.items() if facts[key] != UNKNOWN)


def _methods(forecast: Forecast, side: int) -> str:
    methods = map(Method, METHODS)
    return " · ".join(f"{SHORT_METHODS[each]} {chance(forecast.chance(side, each))}" for each in methods)


def _best_pick(canvas: Canvas, names: tuple[str, str], advice: Advice, first_chance: float) -> None:
    best, *others = advice.picks
    with canvas.panel(
        "Best pick", why_underdog(best.call, first_chance, advice.underdog).lower() or "expected points"
    ):
        y = canvas.row(44)
        room = canvas.width - canvas.text(
            canvas.right, y, f"{best.points:.2f} pts", LARGE, TEXT, "black", "right"
        )
        color = CORNERS[best.call.side]
        canvas.text(canvas.left, y, long_call(best.call, names), LARGE, color, "black", width=room - LINE)
        runners_up = ", or ".join(f"{short_call(each.call, names)} ({each.points:.2f})" for each in others)
        canvas.text(canvas.left, canvas.row(LINE), f"or {runners_up}", SMALL, MUTED, width=canvas.width)


def _why(canvas: Canvas, names: Sequence[str], factors: Sequence[Factor]) -> None:
    rows = [
        [
            Cell(names[factor.side], CORNERS[factor.side], "bold"),
            Cell(factor.text),
            Cell(f"+{chance(factor.shift)}", CORNERS[factor.side], "bold"),
        ]
        for factor in factors
    ]
    indent = min(max(measure(names[factor.side], BODY, "bold") for factor in factors), 230) + 6
    with canvas.panel("Why", "win chance added"):
        columns = [Column(width=indent), Column(), Column(width=76, align="right")]
        table(canvas, columns, rows, FACTOR_ROW, ruled=False)
