"""How often ESPN is asked."""

import errno
from contextlib import suppress
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.clock import ManualClock
from bot.feeds.espn.client import Espn
from bot.feeds.espn.rate_limit import RateLimit, TooSoon
from bot.league.ingest.espn_poller import EspnPoller
from tests.support.server import text_of
from tests.support.week import MINUTE, SECOND, fight_week, names


def most_in_a_minute(times):
    return max(sum(start <= time <= start + MINUTE for time in times) for start in times)


@given(st.lists(st.tuples(st.sampled_from([0, 0, 0, 1, 5, 30]), st.booleans()), min_size=30, max_size=200))
def test_no_minute_has_over_twenty_requests_and_an_urgent_one_waits_only_for_those(requests):
    clock, made = ManualClock(datetime(2030, 1, 1, tzinfo=UTC)), []
    limit = RateLimit(clock)
    for wait, urgent in requests:
        clock.now += wait * SECOND
        try:
            limit.count("https://one.test", urgent=urgent)
            made.append(clock.now)
        except TooSoon:
            assert sum(time >= clock.now - MINUTE for time in made) >= (20 if urgent else 10)
    limit.count("https://other.test", urgent=False)
    assert most_in_a_minute(made) <= 20


@pytest.mark.usefixtures("migrated")
async def test_a_first_start_during_a_bout_reads_its_card_and_its_round_within_the_limit(snapshot, history):
    cards = list(history.bouts["event_id"].unique()[-12:])
    async with fight_week(snapshot, history, cards) as week:
        bout = next(bout for bout in week.event.bouts if bout.rounds_fought > 1)
        await week.commish("league setup")
        await week.at(bout.horn(1) - 20 * SECOND)
        assert week.event.name in await week.server.says("card")
        assert week.feed.requests["fightcenter"] < len(cards)
        await week.later(5 * SECOND, times=16)
        said = text_of(await week.server.slash("xr fight", a=names(bout)[0]))
        assert "Under way" in said
        assert "Expected rounds" in said
        await week.later(MINUTE, times=8)
        assert week.feed.requests["scoreboard"] >= len(cards)
        assert most_in_a_minute(week.feed.asked_at) <= 20


async def test_a_bot_that_keeps_restarting_stays_within_the_limit(week):
    bot = week.server.bot
    for _ in range(25):  # Each start asks for the calendar.
        week.clock.now += SECOND
        espn = Espn(bot.settings, week.clock)
        await EspnPoller(bot.database, espn, week.clock).poll()
        await espn.close()
    assert most_in_a_minute(week.feed.asked_at) == 20


async def test_a_full_disk_slows_the_asking_and_room_brings_it_back(week, monkeypatch):
    bot, bout = week.server.bot, week.event.bouts[-1]
    await week.at(bout.live_at)
    before = week.feed.requests.total()
    with monkeypatch.context() as patch:
        patch.setattr(bot.database, "write", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
        for _ in range(5 * 12):  # Five minutes of the scheduler's wakings.
            week.clock.now += 5 * SECOND
            with suppress(OSError):
                await bot.jobs.poller.poll()
    assert 0 < week.feed.requests.total() - before <= 5
    await week.later(2 * MINUTE)
    assert bot.jobs.poller.answered_at == week.clock.now
