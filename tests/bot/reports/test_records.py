import json
from datetime import date

import pytest

from analytics.records.query import Query
from analytics.records.statistics import STATISTICS
from bot.common.errors import CagesideError
from bot.reports.records.options import query_of
from bot.reports.records.report import RecordsOf
from bot.views.buttons import LONGEST_ID, Action, action_id
from bot.views.reports import read_lookup, write_lookup
from tests.support.server import content_of, parts_of


def first_button(message):
    return next(part["label"] for part in parts_of(message) if "label" in part)


async def test_a_suggestion_leads_to_a_list_whose_rows_open_their_fighters(server, press, snapshot):
    most = snapshot.xr.careers["fights"].max()
    suggestion = (await server.autocomplete("records", "stat", "most fig"))[0]
    message = await server.slash("records", stat=suggestion["value"])
    assert content_of(message).startswith("**Most fights: ")
    assert f"{most}**" in content_of(message)
    label = first_button(message)
    assert label.removeprefix("1. ") in content_of(await press(message, label))


async def test_buttons_keep_the_filters_and_a_fights_row_opens_it(server, press, cast):
    options = {"division": cast.veteran.division, "years": "since 2001", "fighter": cast.veteran.name}
    message = await press(await server.slash("records", stat="tds", **options), "Fight")
    assert content_of(message) == content_of(await server.slash("records", stat="tds in a fight", **options))
    assert f"\n{cast.veteran.name}: " in content_of(message)
    assert "Expected rounds" in content_of(await press(message, first_button(message)))


async def test_a_rate_states_its_minimum(server):
    assert "At least 5 fights and 20 takedowns faced." in await server.says("records", stat="tdd")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"stat": "wins", "per": "round"}, "kept for a career, not for a round"),
        ({"stat": "fastest ko", "fewest": True}, "has no “fewest”"),
        ({"stat": "wins", "on": "03/04/2020"}, "isn't a date"),
        ({"stat": "wins", "on": "0001-01-01", "active": True}, "nothing qualifies"),
        ({"stat": "wins", "years": "2020-2010"}, "backwards"),
        ({"stat": "wins", "years": "lately"}, "isn't a year"),
    ],
)
def test_what_cannot_be_answered_says_why(snapshot, options, reason):
    unset = dict.fromkeys(("per", "fewest", "division", "years", "on")) | {
        "title_fights": False,
        "active": False,
    }
    with pytest.raises(CagesideError, match=reason):
        RecordsOf.of(query_of(**unset | options)).report(snapshot)


@pytest.mark.parametrize(
    ("years", "on", "expected"),
    [
        ("2024", "6th Oct 2018", (2024, 2024, date(2018, 10, 6))),
        ("2010 – 2015", "October 6, 2018", (2010, 2015, date(2018, 10, 6))),
        ("Since 2020", "2018/10/06", (2020, None, date(2018, 10, 6))),
        ("to 2015", "2018", (None, 2015, date(2018, 12, 31))),
    ],
)
def test_years_and_dates_are_read_as_people_write_them(years, on, expected):
    query = query_of("wins", None, None, None, years, False, False, on)
    assert (query.since, query.until, query.on) == expected


def test_the_longest_question_fits_on_a_button():
    query = Query(max(STATISTICS, key=len), "", False, None, 2010, 2020, True, True, date(9999, 1, 1))
    lookup = RecordsOf.of(query, "f" * 16)
    assert len(action_id(Action.PAGE, "44", *write_lookup(lookup))) <= LONGEST_ID
    assert read_lookup(*write_lookup(lookup)).query == query


def test_the_terminal_gives_rows_and_lists_the_statistics(terminal, snapshot):
    rows = json.loads(terminal("records", "wins", "--per", "career", "--top", "30", "--json").stdout)["rows"]
    assert [row["value"] for row in rows] == list(snapshot.xr.careers["wins"].nlargest(30))
    assert rows[0]["place"] == 1
    assert list(json.loads(terminal("records", "--json").stdout)["statistics"]) == list(STATISTICS)


def test_the_terminal_takes_all_women_together(terminal):
    data = json.loads(terminal("records", "wins", "--division", "women", "--json").stdout)
    assert data["division"] == "Women"
