"""Bouts and scorecards, from the mirror's events and results."""

import re
import sys
from functools import cache

import numpy as np
import pandas as pd

from analytics.history import CATCHWEIGHT, DIVISIONS, MAX_ROUNDS, OPEN_WEIGHT, ROUND_SECONDS, SIDES
from analytics.sources.mirror.files import EVENTS, RESULTS
from analytics.sources.tables import (
    describe_rows,
    parse_cells,
    parse_count,
    parse_days,
    parse_seconds,
    require_most,
)
from analytics.text import fold

OUTCOMES = {"w l": "first", "l w": "second", "d d": "draw", "nc nc": "nc"}
METHODS = {"decision": "dec", "ko": "ko", "tko": "ko", "submission": "sub", "dq": "dq"}

_VERSUS = re.compile(r"(.+?) vs\.? (.+)", re.IGNORECASE)
_TOTALS = re.compile(r"(\d{1,2}) ?- ?(\d{1,2})\.?")
# A referee's note runs into the first judge's name with no space: "Low Blow by WatsonSal D'amato".
_NOTE = re.compile(
    r"(?i:.*(?:deduct| by |decision))"  # Up to the last word that marks a note,
    r"(?:.*?[a-z.)])??"  # and as little more as it takes
    r"(?<!Mc)(?<!Mac)(?<!De)(?<! )(?=[A-Z])"  # to reach a capital inside a word, but not McKee's K.
    r"|(?i:.*(?:deduct| by ).*|.*decision)"  # Or a note with no name after it.
)
_LONGEST_FIRST = sorted(DIVISIONS, key=len, reverse=True)


def read_bouts(results: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Every usable result, indexed by line."""
    bouts = pd.DataFrame(
        {
            "fight_id": results["id"],
            "listed_event": results["EVENT"],
            "bout": results["BOUT"],
            "first_name": parse_cells(results["BOUT"], lambda text: _name(text, 1), object),
            "second_name": parse_cells(results["BOUT"], lambda text: _name(text, 2), object),
            "division": parse_cells(results["WEIGHTCLASS"], _division, object),
            "title": parse_cells(results["WEIGHTCLASS"], _for_a_title, bool),
            "interim": parse_cells(results["WEIGHTCLASS"], lambda label: "interim" in fold(label), bool),
            "outcome": parse_cells(results["OUTCOME"], lambda text: OUTCOMES.get(fold(text)), object),
            "method": parse_cells(results["METHOD"], _method, object),
            "method_label": results["METHOD"],
            "details": results["DETAILS"],
            "referee": results["REFEREE"],
            "time_format": results["TIME FORMAT"],
            "scheduled_rounds": parse_cells(results["TIME FORMAT"], _scheduled_rounds),
            "end_round": parse_cells(results["ROUND"], parse_count).where(lambda n: n.between(1, MAX_ROUNDS)),
            "end_seconds": parse_cells(results["TIME"], parse_seconds),
        }
    )
    unreadable = bouts.isna().any(axis="columns")
    require_most(RESULTS, unreadable, "results can't be read")
    shown = "BOUT", "OUTCOME", "ROUND", "TIME", "TIME FORMAT"
    notes += describe_rows(RESULTS, results[unreadable], "left out, as the result can't be read", *shown)
    bouts = bouts[~unreadable].astype(dict.fromkeys(("scheduled_rounds", "end_round", "end_seconds"), int))
    completed = np.arange(1, MAX_ROUNDS + 1) < bouts[["end_round"]].to_numpy()  # Bouts by rounds.
    bouts["seconds"] = (round_lengths(bouts["time_format"]) * completed).sum(axis=1) + bouts["end_seconds"]
    return bouts


def read_events(events: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Each event's id, name and date, by its folded name."""
    days = parse_days(events["DATE"])
    require_most(EVENTS, days.isna(), "dates are not written like December 14, 2024 or 2024-12-14")
    notes += describe_rows(EVENTS, events[days.isna()], "its date can't be read", "EVENT", "DATE")
    dated = (
        pd.DataFrame({"event_id": events["id"], "event": events["EVENT"], "date": days})
        .set_axis(events["EVENT"].map(fold))
        .dropna()
    )
    return dated[~dated.index.duplicated()]


def in_fighting_order(
    bouts: pd.DataFrame, events: pd.DataFrame, listed: pd.DataFrame, notes: list[str]
) -> pd.DataFrame:
    """Each bout once, with its event, oldest first. The mirror lists a card from its main event down."""
    # A renamed event's bouts are listed under both names, and the events file has only one of them.
    listed_events = listed.rename(columns={"event": "folded_event"}).join(events, on="folded_event")
    event_by_bout = listed_events.dropna().drop_duplicates("fight_id").set_index("fight_id")[events.columns]
    once = bouts.drop_duplicates("fight_id").join(event_by_bout, on="fight_id")
    undated = once["date"].isna()
    require_most(EVENTS, undated, "bouts have no event")
    notes += describe_rows(
        RESULTS, once[undated], f"left out, as {EVENTS} lacks its event", "listed_event", "bout"
    )
    once = once[~undated]
    once["position"] = once.groupby("event_id").cumcount() + 1
    return once.sort_values(["date", "event_id", "position"], ascending=[True, True, False])


def round_lengths(time_formats: pd.Series) -> np.ndarray:
    """Seconds in each round of each bout, a row a bout. Early rounds were not five minutes long."""
    codes, distinct = pd.factorize(time_formats)
    lengths = np.full((len(distinct), MAX_ROUNDS), ROUND_SECONDS)
    for row, text in zip(lengths, distinct, strict=True):
        minutes = [int(number) for number in re.findall(r"\b\d{1,2}\b", text.partition("(")[2])][:MAX_ROUNDS]
        row[: len(minutes)] = np.multiply(minutes, 60)
    return lengths[codes]


def read_scorecards(bouts: pd.DataFrame) -> pd.DataFrame:
    """The mirror gives each judge's totals loser first, whatever the order of the names."""
    judged = bouts[bouts["method"].isin(("dec", "other"))]
    name_in = cache(lambda text: sys.intern(_NOTE.sub("", text).strip()))  # One copy for a judge's cards.
    rows = []
    for fight_id, outcome, details in zip(
        judged["fight_id"], judged["outcome"], judged["details"], strict=True
    ):
        parts = _TOTALS.split(details)  # A judge, the loser's total, the winner's, and so on.
        deduction = "deduct" in details.lower()
        for judge, loser, winner in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
            totals = (winner, loser) if outcome == "first" else (loser, winner)
            rows.append((fight_id, name_in(judge), *map(int, totals), outcome in SIDES, deduction))
    return pd.DataFrame(rows, columns=["fight_id", "judge", "first", "second", "oriented", "deduction"])


def _name(bout: str, place: int) -> str | None:
    found = _VERSUS.fullmatch(bout)
    return found[place] if found and fold(found[place]) else None


def _division(label: str) -> str:
    words = fold(label)
    if "catch" in words:
        return CATCHWEIGHT
    if "super heavyweight" in words:
        return OPEN_WEIGHT
    return next((division for division in _LONGEST_FIRST if fold(division) in words), OPEN_WEIGHT)


def _for_a_title(label: str) -> bool:
    """The mirror calls a tournament's final a title bout too."""
    words = fold(label)
    return ("title" in words or "championship" in words) and "tournament" not in words


def _method(label: str) -> str:
    return next((METHODS[word] for word in fold(label).split() if word in METHODS), "other")


def _scheduled_rounds(time_format: str) -> int | None:
    """The rounds in a time format. Overtime doesn't count."""
    found = re.match(r"([1-9]) rnd", fold(time_format))
    if found:
        return int(found[1])
    return 1 if fold(time_format) in ("no time limit", "unlimited rnd") else None
