"""Reading ESPN's page of an athlete."""

import json
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import FeedError
from bot.feeds.careers import ProCareer, ProFight, ProRecord
from bot.feeds.espn.career import parse_career
from tests.bot.feeds.espn.test_parse import JUNK, paths

TODAY = date(2030, 1, 1)


def fight(day, result, how):
    status = {"period": 2, "result": {"name": how}}
    facts = {"gameDate": f"{day}T20:00Z", "gameResult": result, "shortName": "Harbour FC 9", "status": status}
    return {**facts, "opponent": {"displayName": "Ola Other"}}


def page(*fights, totals=("18-2-1", "8-1", "7-0"), **facts):
    kinds = ("wins-losses-draws", "tkos-tkoLosses", "submissions-submissionLosses")
    statistics = [{"name": name, "displayValue": value} for name, value in zip(kinds, totals, strict=False)]
    athlete = {"id": "7", "statsSummary": {"statistics": statistics}, **facts}
    return {"athlete": athlete, "eventsMap": {str(number): each for number, each in enumerate(fights)}}


def read(reply):
    return parse_career(reply, "7", TODAY)


def test_a_real_page(shared):
    reply = json.loads((shared / "data/espn/athlete_3022677_excerpt.json").read_text(encoding="utf-8"))
    career = parse_career(reply, "3022677", TODAY)
    assert career.record == ProRecord(22, 7, 0, ko=(19, 3), sub=(1, 4))
    assert (career.gym, career.country, career.born) == ("SBG Ireland", "Ireland", date(1988, 7, 14))
    assert (career.height_in, career.reach_in, career.stance) == (69, 74, "Southpaw")
    assert [each.method for each in career.fights] == ["ko", "ko", "ko", "sub"]
    assert career.fights[-1] == ProFight(
        date(2018, 10, 6), "loss", "Khabib Nurmagomedov", "UFC 229", "sub", round=4
    )


@pytest.mark.parametrize(
    ("letter", "how", "expected"),
    [
        ("W", "tko-retirement", ("win", "ko", "")),
        ("L", "technical-submission-guillotine", ("loss", "sub", "")),
        ("W", "decision---split", ("win", "dec", "Split")),
        ("L", "unanimous-decision", ("loss", "dec", "Unanimous")),
        ("W", None, ("win", "", "")),
        ("D", "draw", ("draw", "", "")),
        ("D", "no-contest", ("nc", "", "")),
    ],
)
def test_other_promotions_names_for_a_result(letter, how, expected):
    [only] = read(page(fight("2029-05-05", letter, how))).fights
    assert (only.result, only.method, only.decision) == expected


def test_fights_are_newest_first_without_the_booked_or_unreadable():
    fights = [
        fight(f"{year}-05-05", result, "ko") for year, result in ((2027, "W"), (2030, None), (2029, "L"))
    ]
    assert [each.day.year for each in read(page(*fights, {"gameDate": "soon"})).fights] == [2029, 2027]


@pytest.mark.parametrize(
    ("totals", "record"),
    [
        (("27-1-0, 1NC", "10-1", "7-0"), ProRecord(27, 1, 0, (10, 1), (7, 0))),
        (("5-0-0", "4-0", "3-0"), ProRecord(5, 0)),
        (("5-0-0",), ProRecord(5, 0)),
        (("0-0-0", "0-0", "0-0"), None),
        (("--",), None),
    ],
)
def test_a_record_is_kept_only_as_far_as_it_adds_up(totals, record):
    assert read(page(totals=totals)).record == record


def test_an_unlikely_build_is_unknown():
    odd = page(displayHeight="0' 0\"", displayReach='188"', displayDOB="1/1/1900", stance={"text": "--"})
    assert replace(read(odd), record=None) == ProCareer(TODAY)


def test_someone_elses_page_is_refused():
    with pytest.raises(FeedError, match="sent athlete 7"):
        parse_career(page(), "8", TODAY)


def whole():
    build = {"displayHeight": "6' 1\"", "displayReach": '74.5"', "displayDOB": "2/3/2001"}
    return page(fight("2029-05-05", "W", "ko"), association={"name": "Ironbark"}, **build)


@given(
    st.sampled_from(
        [path for path in paths(whole()) if path[:2] not in [(), ("athlete",), ("athlete", "id")]]
    ),
    JUNK,
)
def test_damage_to_one_part_costs_no_other(path, junk):
    node = reply = whole()
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = junk
    sound, damaged = vars(read(whole())), vars(read(reply))
    assert sum(sound[name] != damaged[name] for name in sound) <= 1
