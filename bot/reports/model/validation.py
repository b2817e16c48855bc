"""`cageside validate`: the articles' published figures beside the same figures from the synced history."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pandas as pd

from analytics import validation
from analytics.names.surnames import surname
from analytics.snapshot import Snapshot
from analytics.xr.expected_rounds import expected_rounds
from analytics.xr.fit import score_rounds
from bot.common.text import UNKNOWN, number
from bot.reports.base import Report, Table, data_date
from bot.reports.model.stability_chart import stability_chart


class Example(NamedTuple):
    tables: str
    day: str
    names: tuple[str, str]
    published: tuple[float, ...]  # The first name's xR in each round.


PUBLISHED_SHARES = dict(zip(validation.WAYS_TO_WIN, (0.561, 0.745, 0.888, 0.900), strict=True))
USMAN = Example("3 and 4", "2019-12-14", ("Kamaru Usman", "Colby Covington"), (0.282, 0.308, 0.974, 0.284, 1))
VOLKANOVSKI = Example(
    "6 and 7", "2020-07-11", ("Alexander Volkanovski", "Max Holloway"), (0.307, 0.484, 0.909, 0.849, 0.949)
)
# Bouts, then the calls and the share right for xR%, win% and finish%.
PUBLISHED_CALLS = {
    "2011": (300, (206, 0.539), (173, 0.538), (150, 0.493)),
    "2012": (341, (252, 0.552), (213, 0.535), (170, 0.429)),
    "2013": (386, (275, 0.564), (234, 0.568), (195, 0.492)),
    "2014": (503, (333, 0.580), (274, 0.566), (236, 0.508)),
    "2015": (473, (391, 0.552), (324, 0.522), (273, 0.531)),
    "2016": (493, (386, 0.565), (340, 0.585), (293, 0.519)),
    "2017": (457, (353, 0.572), (310, 0.526), (274, 0.445)),
    "2018": (474, (369, 0.575), (330, 0.536), (282, 0.479)),
    "2019": (516, (393, 0.550), (350, 0.526), (286, 0.542)),
    "2020": (456, (351, 0.541), (325, 0.529), (249, 0.494)),
    "Total": (4399, (3309, 0.560), (2873, 0.543), (2408, 0.496)),
}
PUBLISHED_SIX_STAT = 0.72


def validation_report(snapshot: Snapshot) -> Report:
    history = snapshot.history
    shares = validation.winners_shares(history, snapshot.xr)
    calls = validation.backing_the_higher(snapshot.xr)
    honest_calls = validation.backing_the_higher(
        expected_rounds(history, score_rounds(history).as_known)
    ).sum()
    changes = validation.stability(snapshot.xr)
    six_stat = validation.six_stat_accuracies(history)
    return Report(
        headline="The articles' figures, measured again on this history.",
        alt="How far each of a career's first ten bouts moves xR% and win%.",
        draw=partial(stability_chart, changes, data_date(snapshot)),
        tables=[
            Table(
                "xR, Table 2: the winner's share of the bout, 2011-2020",
                ["Won by", "Ours", "Published"],
                [
                    [way, _share(shares[way]), _share(published)]
                    for way, published in PUBLISHED_SHARES.items()
                ],
            ),
            *_example(snapshot, USMAN),
            _calls(calls),
            Table(
                "The same rule, with each year's rounds scored from earlier years alone",
                ["Measure", "Right"],
                [
                    ["xR%", _called(honest_calls, "xr_pct")],
                    ["Opponent-adjusted xR%", _called(honest_calls, "adjusted_pct")],
                ],
            ),
            *_example(snapshot, VOLKANOVSKI),
            Table(
                "xR's stability: how far a career's nth bout moves each measure (published: xR% moves less)",
                ["Bout", "xR% mean", "Win% mean", "xR% s.d.", "Win% s.d."],
                [[str(nth), *map(_share, row)] for nth, row in changes.iterrows()],
            ),
            Table(
                "The six-stat regression: its 72% comes from career figures that include the bout called",
                ["Career figures", "Ours", "Published"],
                [
                    ["As they are today", _share(six_stat["today"]), _share(PUBLISHED_SIX_STAT)],
                    ["As they were before each bout", _share(six_stat["going_in"]), UNKNOWN],
                ],
            ),
            Table(
                "Styles: variance inflation factors (1 is a feature that no other explains)",
                ["Feature", "Factor"],
                [[feature, number(factor)] for feature, factor in snapshot.styles.inflation.items()],
            ),
        ],
        data={
            "winners_shares": shares.to_dict(),
            "calls": calls.reset_index().to_dict("records"),
            "calls_from_earlier_years": honest_calls.to_dict(),
            "stability": changes.reset_index().to_dict("records"),
            "six_stat_accuracy": six_stat,
            "variance_inflation": snapshot.styles.inflation,
        },
    )


def _share(value: float) -> str:
    return number(value, ".1%")


def _called(counts: "pd.Series[int]", measure: str) -> str:
    calls = counts[f"{measure}_calls"]
    return f"{counts[f'{measure}_right'] / calls:.1%} of {calls}" if calls else UNKNOWN


def _calls(calls: pd.DataFrame) -> Table:
    rows = []
    for year, counts in [*calls.iterrows(), ("Total", calls.sum())]:
        bouts, *published = PUBLISHED_CALLS[str(year)]
        rows.append(
            [str(year), str(counts["bouts"]), *(_called(counts, each) for each in validation.MEASURES[:3])]
        )
        rows.append(["  published", str(bouts), *(f"{right:.1%} of {count}" for count, right in published)])
    return Table(
        "xR, Table 5: backing the fighter with the higher figure",
        ["Year", "Bouts", "xR%", "Win%", "Finish%"],
        rows,
    )


def _example(snapshot: Snapshot, example: Example) -> Iterator[Table]:
    """Nothing, if the history lacks that bout."""
    rounds, names = snapshot.xr.rounds, snapshot.history.fighters["name"]
    rounds = rounds[rounds["date"] == pd.Timestamp(example.day)]
    first, second = rounds["first_id"].map(names), rounds["second_id"].map(names)
    ours = rounds["xr_first"].where(first == example.names[0], 1 - rounds["xr_first"])
    ours = ours[first.isin(example.names) & second.isin(example.names)]
    if len(ours) != len(example.published):
        return

    def row(label: str, mine: float, theirs: float, whole: int, spec: str) -> list[str]:
        return [label, *(format(xr, spec) for xr in (mine, theirs, whole - mine, whole - theirs))]

    count, totals = len(ours), (ours.sum(), sum(example.published))
    pairs = enumerate(zip(ours, example.published, strict=True), start=1)
    yield Table(
        f"xR, Tables {example.tables}: {' v '.join(example.names)}, {example.day}",
        ["Round", *(title for name in example.names for title in (surname(name), "Published"))],
        [
            *(row(str(nth), mine, theirs, 1, ".3f") for nth, (mine, theirs) in pairs),
            row("xR", *totals, count, ".2f"),
            row("xR%", totals[0] / count, totals[1] / count, 1, ".1%"),
        ],
    )
