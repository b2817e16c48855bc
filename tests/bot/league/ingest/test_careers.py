"""What is asked of ESPN about booked fighters, and what becomes of the answers."""

import asyncio
import json
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.common import clock
from bot.common.clock import fight_day
from bot.config import Settings
from bot.feeds.careers import ProFight
from bot.history.cache import write_cache
from bot.league.booked import pair_of
from bot.league.careers import load_careers
from bot.league.ingest.best_pick import advice_on
from bot.reports.current import current
from bot.reports.matchup.report import Matchup
from db.cards import Bout
from tests.support.terminal import cageside
from tests.support.week import DAY, HOUR, MINUTE, SECOND, fight_week, names


def athletes_of(*events):
    return {athlete.id for event in events for bout in event.listed for athlete in bout.athletes}


async def stored(week):
    async with week.server.bot.database.read() as session:
        return await load_careers(session, athletes_of(*week.feed.events))


async def row_of(week, bout):
    async with week.server.bot.database.read() as session:
        return await session.scalar(select(Bout).filter_by(espn_id=bout.id))


async def matchup_of(week, row):
    async with week.server.bot.database.read() as session:
        return await current(session, Matchup(*pair_of(row)), week.server.guild.id, week.clock())


@pytest.mark.usefixtures("migrated")  # So the week starts with nothing fetched.
async def test_a_career_is_asked_for_once_and_again_only_after_a_fight(week):
    await week.fetch_everything()
    everyone, asked = athletes_of(*week.feed.events), week.feed.requests
    assert (await stored(week)).keys() == everyone
    await week.server.simulation.restart()
    await week.later(DAY, times=2)
    assert asked["career"] == len(everyone)

    winner = week.event.bouts[0].athletes[0].id
    before = (await stored(week))[winner].record
    await week.finish()
    assert asked["career"] == len(everyone)
    await week.later(DAY)
    await week.later(2 * HOUR, times=3)
    assert asked["career"] == len(everyone) + len(athletes_of(week.event))
    assert (await stored(week))[winner].record.totals == (before.wins + 1, before.losses, before.draws)


async def test_the_timed_job_asks_for_one_at_a_time(snapshot, history, last_cards):
    async with fight_week(snapshot, history, last_cards) as week:
        jobs = week.server.bot.jobs
        await jobs.poller.poll()
        for count in (1, 2):
            await jobs._fetch_careers()
            assert week.feed.requests["career"] == count
        assert (await stored(week)).keys() == {each.id for each in week.event.bouts[0].athletes}


async def test_a_fight_elsewhere_is_noticed_from_the_cards_record(week):
    athlete, asked = week.event.bouts[0].athletes[0], week.feed.requests["career"]
    fight = ProFight(fight_day(week.clock()) - DAY, "win", "Ola Other", "Harbour FC 99", "ko", round=1)
    week.feed.careers.elsewhere[athlete.id].append(fight)
    await week.later(DAY, times=2)
    assert (await stored(week))[athlete.id].fights[0] == fight
    assert week.feed.requests["career"] == asked + 1


@pytest.mark.parametrize("lag", [timedelta(), 2 * DAY])
async def test_a_new_result_counts_once_however_late_espn_adds_it(week, lag):
    week.feed.careers.lag = lag
    winner = week.event.bouts[0].athletes[0]
    wins = (await stored(week))[winner.id].record.wins
    await week.finish()
    for day in range(4):
        assert f" · {wins + 1}–" in (await week.server.says("fighter", name=winner.name)).split(" pro")[0]
        await week.later(DAY + MINUTE)
        if day == 2:
            await week.mirror_catches_up()
    await week.later(2 * MINUTE, times=3)
    assert (await stored(week))[winner.id].record.wins == wins + 1


@pytest.mark.parametrize("status", [404, 500])
async def test_one_athletes_failure_stops_nothing_else(snapshot, history, last_cards, status):
    async with fight_week(snapshot, history, last_cards) as week:
        first, *others = (bout for bout in week.event.bouts if bout.first_chance)
        week.feed.failing = {first.athletes[0].id: status}
        await week.fetch_everything()
        assert athletes_of(*week.feed.events) - (await stored(week)).keys() == {first.athletes[0].id}
        assert all([(await row_of(week, bout)).market_first for bout in others])
        assert " UFC" in await week.server.says("fighter", name=first.athletes[0].name)
        week.feed.failing.clear()
        await week.later(DAY)
        assert first.athletes[0].id in await stored(week)


async def test_a_refusal_of_careers_pauses_them_and_not_the_results(snapshot, history, last_cards):
    async with fight_week(snapshot, history, last_cards) as week:
        week.feed.failing = dict.fromkeys(athletes_of(*week.feed.events), 403)
        await week.later()
        await week.later(61 * SECOND)
        assert week.feed.requests["career"] == 1
        await week.finish()
        assert (await row_of(week, week.event.bouts[0])).result


async def test_a_card_that_answers_404_weeks_ahead_is_no_fault(snapshot, history, last_cards):
    async with fight_week(snapshot, history, last_cards) as week:
        later = week.feed.events[1]
        week.feed.failing[later.id] = 404
        await week.later()
        assert "404" not in await week.commish("league setup")
        assert "Last answered" in await week.commish("league status")
        assert await row_of(week, later.bouts[0]) is None


async def test_a_debutant_whom_history_lacks_is_booked_and_forecast_with_their_build(week):
    bout = week.feed.replace(week.event.bouts[0], 0, "Sam Standby")
    bout.first_chance = 0.3
    await week.commish("league setup", best_pick="hide until the lock")
    await week.later(HOUR, times=2)
    row, career = await row_of(week, bout), (await stored(week))[bout.athletes[0].id]
    snapshot, lookup = week.server.bot.history.snapshot, await matchup_of(week, row)
    assert (lookup.booking.rounds, lookup.booking.pick_hidden) == (5, True)
    assert lookup.booking.market == pytest.approx(0.3, abs=0.01)

    report = lookup.report(snapshot)
    build = [report.data["a"][name] for name in ("born", "height_in", "reach_in")]
    assert build == [career.born, career.height_in, career.reach_in]
    unknown = replace(lookup, booking=replace(lookup.booking, builds=(None, None))).report(snapshot)
    assert abs(report.data["p_a"] - unknown.data["p_a"]) > 0.001
    assert advice_on(snapshot, row, lookup.booking.day)[0].chance(0) == pytest.approx(report.data["p_a"])

    said = await week.server.says("fighter", name="standby")
    assert f"{career.record.wins}–{career.record.losses}" in said
    assert " pro · no UFC bouts" in said
    assert career.country in said


async def test_method_prices_reach_the_matchup_the_bots_pick_and_the_terminal(terminal, week, monkeypatch):
    bout = next(bout for bout in week.event.bouts if bout.method_chances and bout.rounds == 5)
    row, snapshot = await row_of(week, bout), week.server.bot.history.snapshot
    lookup = await matchup_of(week, row)
    implied = [1 / price for price in lookup.booking.method_prices]
    assert [each / sum(implied) for each in implied] == pytest.approx(bout.method_chances, abs=0.01)

    data = lookup.report(snapshot).data
    without = replace(lookup, booking=replace(lookup.booking, method_prices=None)).report(snapshot).data
    assert data["outcomes"] != without["outcomes"]
    forecast, _ = advice_on(snapshot, row, lookup.booking.day)
    assert forecast.chance(0) == pytest.approx(data["p_a"])

    write_cache(Settings(), snapshot, "fiction")  # The fixture's has seen this card already.
    monkeypatch.setattr(clock, "system_clock", week.clock)
    if url := week.server.bot.settings.database_url:
        monkeypatch.setenv("CAGESIDE_DATABASE_URL", url.get_secret_value())
    printed = json.loads((await asyncio.to_thread(cageside, "matchup", *names(bout)[::-1], "--json")).stdout)
    assert (printed["rounds"], printed["p_b"]) == (5, pytest.approx(data["p_a"]))
    assert printed["p_market"] == pytest.approx(1 - row.market_first)
    assert printed["b"]["country"] == data["a"]["country"] is not None
