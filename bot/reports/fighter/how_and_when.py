"""The fighter's "How and when" and "Splits" pages."""

from collections.abc import Mapping, Sequence
from functools import partial

from analytics.records.splits import OUTPUT, HowAndWhen, WonLost, how_and_when, splits
from analytics.records.statistics import STATISTICS
from analytics.snapshot import Snapshot
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.theme import BLUE, MUTED, TEXT
from bot.charts.widgets import Bar, Cell, Column, Content, table, tiles
from bot.common.text import UNKNOWN, clock, counted, number
from bot.reports.base import Report, Table, data_date
from bot.reports.parts.career import Career
from bot.reports.parts.how_and_when import PACE, pace_sentence, pace_text, record_text
from bot.reports.parts.outing import WAYS
from bot.reports.parts.record import fighter_header

OUTPUT_LABELS = dict(
    zip(OUTPUT, ("Landed a minute", "Absorbed a minute", "Takedowns per 15", "xR%"), strict=True)
)
USUAL_ROUNDS = 3
SPLIT_TITLES = {"bouts": "Kind of bout", "stances": "Against each stance", "styles": "Against each style"}


def how_and_when_report(snapshot: Snapshot, own: Career) -> Report:
    found = how_and_when(snapshot.record_book, own.fighter.id)
    last_round = max([USUAL_ROUNDS, *found.output, *(number or 0 for _, number in found.endings)])
    numbers = range(1, last_round + 1)
    methods = ["ko", "sub", *{method for method, _ in found.endings if method == "dq"}]
    endings = [
        (WAYS[method], *(record_text(found.endings.get((method, each))) for each in numbers))
        for method in methods
    ]
    output = [
        (label, *(_rate_text(found, each, stat) for each in numbers)) for stat, label in OUTPUT_LABELS.items()
    ]
    output.append(("Rounds", *(str(found.rounds.get(each, 0)) for each in numbers)))
    headings = ("", *(f"R{each}" for each in numbers))
    tables = [Table("Won–lost by round", headings, endings), Table("Output by round", headings, output)]
    totals = [
        (record_text(found.endings.get(("dec", None))), "By decision"),
        (clock(found.average_seconds), "Average fight"),
        (pace_text(found), PACE),
    ]
    return Report(
        headline=pace_sentence(own.fighter.surname, found),
        alt=". ".join(
            [*(f"{label} {value}" for value, label in totals), *(" ".join(row) for row in endings + output)]
        ),
        draw=partial(how_and_when_chart, own, totals, tables, data_date(snapshot)),
        tables=[Table("In the UFC", ("", ""), [total[::-1] for total in totals]), *tables],
        data={"how_and_when": found.as_data()},
    )


def _rate_text(found: HowAndWhen, round_number: int, stat: str) -> str:
    if round_number not in found.output:
        return UNKNOWN
    return number(
        found.output[round_number][stat].value, ".0%" if STATISTICS[stat].unit == "share" else ".1f"
    )


def how_and_when_chart(
    own: Career, totals: Sequence[tuple[str, str]], tables: Sequence[Table], data_date: DataDate
) -> list[Picture]:
    canvas = Canvas()
    fighter_header(canvas, "How and when", own.fighter, own.records)
    with canvas.panel():
        tiles(canvas, totals, BLUE, 36)
    for each in tables:
        columns = [Column(each.title, 220), *(Column(title, align="center") for title in each.columns[1:])]
        rows: list[list[Content]] = [
            [Cell(label), *(Cell(text, MUTED if text == UNKNOWN else TEXT, "bold") for text in texts)]
            for label, *texts in each.rows
        ]
        with canvas.panel():
            table(canvas, columns, rows, 38)
    return canvas.pictures(data_date, counted(len(own.outings), "UFC fight"))


def splits_report(snapshot: Snapshot, own: Career) -> Report:
    found = splits(snapshot.record_book, own.fighter.id)
    groups = {SPLIT_TITLES[group]: kinds for group, kinds in found.items()}
    tables = [
        Table(title, ("", "Record"), [(label, record_text(record)) for label, record in group.items()])
        for title, group in groups.items()
    ]
    return Report(
        headline="Their UFC record in each kind of bout. A few fights say little.",
        alt="; ".join(" ".join(row) for each in tables for row in each.rows),
        draw=partial(splits_chart, own, groups, data_date(snapshot)),
        tables=tables,
        data={
            "splits": {label: each._asdict() for group in groups.values() for label, each in group.items()}
        },
    )


def splits_chart(
    own: Career, groups: Mapping[str, Mapping[str, WonLost]], data_date: DataDate
) -> list[Picture]:
    canvas = Canvas()
    fighter_header(canvas, "Splits", own.fighter, own.records)
    columns = [Column(width=300), Column(), Column(width=100, align="right")]
    for title, group in groups.items():
        rows: list[list[Content]] = [
            [
                Cell(label),
                Bar(record.wins / sum(record), BLUE) if any(record) else "",
                Cell(record_text(record), TEXT, "black"),
            ]
            for label, record in group.items()
        ]
        if rows:
            with canvas.panel(title, "share won, and record"):
                table(canvas, columns, rows, 36)
    return canvas.pictures(data_date, counted(len(own.outings), "UFC fight"))
