"""The reader on picks in the shapes that people post, on real cards.

texts.csv is model-written and model-labelled. Its `expected` is "name|method|round" for each pick, or
"refuse" where nothing may be saved. cards.csv has each bout's two fighters on consecutive rows.
"""

import csv
from collections import Counter, defaultdict
from pathlib import Path

from bot.league.picks.parser import Pickable, PickReader


def rows(name):
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def readers():
    cards, fighters = defaultdict(list), rows("cards.csv")
    for pair in zip(fighters[::2], fighters[1::2], strict=True):
        names, others, nicknames = (
            tuple(each[column].split(";") for each in pair) for column in ("name", "other_names", "nickname")
        )
        names = (*names[0], *names[1])
        cards[pair[0]["event"]].append(Pickable(names, names, int(pair[0]["rounds"]), others, nicknames))
    return {event: PickReader(bouts) for event, bouts in cards.items()}


def written(picks):
    return {f"{each.bout[each.call.side]}|{each.call.method or ''}|{each.call.round or ''}" for each in picks}


def test_no_text_is_saved_wrong_and_nearly_all_are_saved_or_offered():
    by_event, ends = readers(), Counter()
    for case in rows("texts.csv"):
        reading = by_event[case["event"]].read(case["text"])
        expected, saved = set(case["expected"].split(";")) - {"refuse"}, written(reading.certain)
        assert saved <= expected, case["text"]
        ends["saved"] += saved == expected
        ends["saved or offered"] += expected in (saved, saved | written(reading.likely))
        ends["offered wrongly"] += not written(reading.likely) <= expected
        ends["texts"] += 1
    assert ends["saved"] / ends["texts"] > 0.6
    assert ends["saved or offered"] / ends["texts"] > 0.99
    assert ends["offered wrongly"] / ends["texts"] < 0.03
