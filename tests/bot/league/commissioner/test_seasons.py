"""Seasons are edited one at a time."""

import pytest

from bot.config import Settings
from tests.bot.league.commissioner.helpers import do, undo
from tests.support.server import serve, text_of
from tests.support.week import HOUR, Week

THIS_YEAR = "**2025** 1 Jan 2025 to 31 Dec 2025, total points"
NEXT = "**Next** 1 Jan 2026 to 31 Dec 2026, total points"


@pytest.fixture
async def week(clock, database_url):
    """A league with no feed. The season Next is planned for 2026, and Ann has 10 points in it."""
    async with serve(Settings(database_url=database_url), clock, None) as server:
        week = Week(server, None, None, None)
        await week.commish("league setup")
        await week.server.says("reminders", how="channel")
        week.planned = await do(week, "season", starts="2026-01-01", name="Next", winner=3)
        await do(week, "adjust", player="Ann", points=10, season="Next")
        yield week


async def seasons(week):
    return (await week.server.says("league status")).partition("Seasons:\n")[2].splitlines()[::-1]


async def test_changing_or_renaming_this_season_leaves_the_next_alone(week):
    reformatted = await do(week, "season", best_cards=2)
    renamed = await do(week, "season", name="Opener")
    assert await seasons(week) == ["**Opener** 1 Jan 2025 to 31 Dec 2025, best 2 cards", NEXT]
    assert "undo the later act first" in text_of(await undo(week, reformatted))
    for done in (renamed, reformatted):
        await undo(week, done)
    assert await seasons(week) == [THIS_YEAR, NEXT]
    assert (await week.points(season="2025"), await week.points(season="Next")) == ({}, {"Ann": 10})


async def test_a_season_fits_between_two_others_and_its_undo_leaves_the_later_one(week):
    question = await do(week, "season", starts="2025-09-01", name="Autumn")
    assert "- Season 2025: to 31 Dec 2025 → to 31 Aug 2025" in text_of(question)
    autumn = await week.confirm(question)
    assert (await seasons(week))[1:] == ["**Autumn** 1 Sep 2025 to 31 Dec 2025, total points", NEXT]
    await week.confirm(await undo(week, autumn))
    assert await seasons(week) == [THIS_YEAR, NEXT]


async def test_a_planned_season_moves_under_its_own_name_with_its_points_and_adjustments(week):
    earlier = await week.insist("season", name="next", starts="2025-10-01")
    assert "from 1 Oct 2025 to 30 Sep 2026, on total points, with points: winner 3" in text_of(earlier)
    await week.insist("season", name="Next", starts="2026-03-01")
    assert await seasons(week) == [THIS_YEAR, "**Next** 1 Mar 2026 to 28 Feb 2027, total points"]
    assert await week.points(season="Next") == {"Ann": 10}
    assert "already starts on" in text_of(await do(week, "season", name="Next", starts="2025-01-01"))


async def test_undoing_a_plan_shows_where_its_points_would_go_and_keeps_a_later_plan(week):
    await week.insist("season", starts="2026-07-01", name="Later")
    question = await undo(week, week.planned)
    assert "- Ann 10 → 0 in Next\n- Ann 0 → 10 in 2026" in text_of(question)
    await week.confirm(question)
    assert (await seasons(week))[-1] == "**Later** 1 Jul 2026 to 30 Jun 2027, total points"


async def test_a_running_season_keeps_its_points_and_its_format_changes_only_when_confirmed(week):
    await do(week, "add-event", name="Garage", starts="in 1h")
    await do(week, "add-bout", event="Garage", first="Ada Alpha", second="Bea Beta")
    await week.later(2 * HOUR)
    assert "add starts: 2026-01-01" in text_of(await do(week, "season", winner=5))
    question = await do(week, "season", best_cards=5)
    assert await seasons(week) == [THIS_YEAR, NEXT]
    await week.confirm(question)
    assert await seasons(week) == [THIS_YEAR.replace("total points", "best 5 cards"), NEXT]
