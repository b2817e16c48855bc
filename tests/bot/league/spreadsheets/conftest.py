from datetime import date

import pandas as pd
import pytest

from analytics.history import History
from analytics.names.roster import Fighter, Roster
from bot.league.spreadsheets.entries import Answers
from bot.league.spreadsheets.preview import preview_of
from bot.league.spreadsheets.service import make_plan
from bot.league.spreadsheets.state import LeagueState

CARDS = {
    ("UFC 901: Alder vs. Birch", "2023-03-09"): [
        ("Ann Alder", "Bea Birch", "first", "ko", 2),
        ("Cal Saint Cedar", "Dov O'Dell", "second", "dec", 3),
        ("Eli Elm", "Fay Fir", "draw", "dec", 3),
    ],
    ("UFC Fight Night: Gum vs. Hazel", "2023-09-03"): [
        ("Gus Gum", "Hal Hazel", "second", "sub", 1),
        ("Ivo Pine", "Jon Pine", "first", "dq", 2),
    ],
    ("UFC 902: Alder vs. Birch 2", "2024-01-20"): [
        ("Bea Birch", "Ann Alder", "first", "dec", 5),
        ("Kit Larch", "Lou Maple", "first", "ko", 1),
    ],
}
NICKNAMES = {"Ann Alder": "The Axe", "Hal Hazel": "Nutcracker"}


@pytest.fixture(scope="session")
def small_history():
    """Three cards whose points can be counted by eye. Two of the dates read alike as 3/9/2023."""
    ids = {name: name.lower() for card in CARDS.values() for bout in card for name in bout[:2]}
    fighters = pd.DataFrame({"name": list(ids), "nickname": "", "other_names": [()] * len(ids)}, ids.values())
    bouts = pd.DataFrame(
        {
            "event": event,
            "date": pd.Timestamp(day),
            "position": position,
            "first_id": ids[first],
            "second_id": ids[second],
            "division": "Lightweight",
            "title": False,
            "outcome": outcome,
            "method": method,
            "scheduled_rounds": 5 if position == 1 else 3,
            "end_round": end_round,
        }
        for (event, day), card in CARDS.items()
        for position, (first, second, outcome, method, end_round) in enumerate(card, start=1)
    )
    return History(fighters, bouts.rename(index="fight{}".format), pd.DataFrame(), pd.DataFrame())


@pytest.fixture(scope="session")
def small_roster(small_history):
    return Roster(
        [Fighter(id_, name, NICKNAMES.get(name, "")) for id_, name in small_history.fighters["name"].items()]
    )


@pytest.fixture(scope="session")
def plan(small_history, small_roster):
    """The plan of a file for a new league."""

    def plan(data, known=(small_history, small_roster), **answers):
        data = data.encode() if isinstance(data, str) else data
        return make_plan(data, Answers(**answers), LeagueState(1), *known, date(2025, 6, 30))

    return plan


@pytest.fixture(scope="session")
def preview(plan):
    return lambda *arguments, **answers: preview_of(plan(*arguments, **answers))
