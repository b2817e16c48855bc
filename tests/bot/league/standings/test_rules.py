"""The points rule and what is built on it, against the game's table and against brute force."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.points import Call, Method, Rules, full_calls, score
from bot.league.outcomes import Result
from bot.league.seasons import season_on
from bot.league.wording import why
from bot.views.buttons import Action, action_id, read_action_id
from db.league import Season

KO, SUB, DEC, DQ = Method
picks = st.sampled_from([*full_calls(5), Call(0), Call(1, KO), Call(0, SUB), Call(0, None, 2)])
results = st.builds(Call, st.sampled_from([0, 1]), st.sampled_from(Method), st.integers(1, 5))
rules = st.builds(Rules, *[st.integers(0, 9)] * 5)


@pytest.mark.parametrize(
    ("pick", "result", "points"),
    [
        (Call(1, KO, 2), Call(0, KO, 2), 0),
        (Call(0, KO, 2), Call(0, KO, 2), 4),
        (Call(0, KO, 2), Call(0, KO, 1), 2),
        (Call(0, KO, 2), Call(0, SUB, 2), 2),
        (Call(0, KO, 2), Call(0, DQ, 2), 2),
        (Call(0, KO, 2), Call(0, SUB, 1), 1),
        (Call(0, KO, 3), Call(0, DEC, 3), 1),
        (Call(0, DEC), Call(0, DEC, 2), 3),
        (Call(0, DEC), Call(0, KO, 3), 1),
        (Call(0, KO), Call(0, KO, 1), 2),
        (Call(0), Call(0, DEC, 3), 1),
        (Call(0), Call(0, SUB, 1), 1),
    ],
)
def test_the_points_table(pick, result, points):
    assert score(pick, result).points == points


@given(picks, results, rules)
def test_an_explanation_adds_up_to_the_score(pick, result, rules):
    parts = [int(word) for word in why(pick, result, rules).replace(",", "").split() if word.isdigit()]
    assert sum(parts) == score(pick, result, rules).points


@given(picks, results)
def test_storing_a_result_changes_no_score(pick, result):
    stored = Result.from_code(Result.win(result.side, result.method, result.round).code)
    assert score(pick, stored.call) == score(pick, result)


@given(
    st.dates(date(2020, 1, 1), date(2030, 1, 1)),
    st.lists(st.dates(date(2018, 1, 1), date(2034, 1, 1)), max_size=8),
)
def test_every_day_falls_in_exactly_one_season_whatever_order_they_come_in(starts, days):
    seasons = [Season(name="custom", starts=starts, ends=starts + timedelta(days=200), points={})]
    for day in days:
        seasons = sorted({*seasons, season_on(seasons, 1, day)}, key=lambda season: season.starts)
    assert all(sum(season.starts <= day <= season.ends for season in seasons) == 1 for day in days)
    assert len({season.name for season in seasons}) == len(seasons)


@given(st.lists(st.text(), max_size=3))
def test_any_text_survives_a_buttons_id(arguments):
    assert read_action_id(action_id(Action.RACE, *arguments) + "~nonce") == (Action.RACE, arguments)
