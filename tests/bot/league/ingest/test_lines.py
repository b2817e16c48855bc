"""ESPN's lines, and the bot's picks that follow them."""

import pytest
from sqlalchemy import select

from db.cards import Bout
from db.league import LeagueBout
from tests.support.week import DAY, HOUR, MINUTE


@pytest.fixture(params=["on the card", "on its own page"])
async def main(week, request):
    """The main event, whose first fighter is a heavy favourite."""
    main = week.event.bouts[0]
    main.first_chance, main.method_chances, main.priced_on_card = 0.9, (), request.param == "on the card"
    await week.later(4 * HOUR, times=2)
    return main


async def line_and_pick(week, bout):
    async with week.server.bot.database.read() as session:
        row = select(Bout.market_first, LeagueBout.bot_side).join(LeagueBout).where(Bout.espn_id == bout.id)
        line, side = (await session.execute(row)).one()
    return round(line, 1), side


async def test_a_line_that_jumps_waits_for_a_second_reply(week, main):
    for chance, believed in [(0.1, (0.9, 0)), (0.9, (0.9, 0)), (0.1, (0.9, 0))]:
        main.first_chance = chance
        await week.later(4 * HOUR)
        assert await line_and_pick(week, main) == believed
    await week.later(10 * MINUTE)
    assert await line_and_pick(week, main) == (0.1, 1)


async def test_a_line_and_a_pick_from_after_the_true_start_are_set_aside(week, main):
    main.first_chance = 0.1  # The fight is on, though ESPN's card still has it days away.
    await week.later(4 * HOUR, times=2)
    assert await line_and_pick(week, main) == (0.1, 1)
    week.feed.postpone(week.event, week.clock.now - 6 * HOUR - week.event.starts[main.segment])
    await week.later(10 * MINUTE, times=2)
    assert await line_and_pick(week, main) == (0.9, 0)


async def test_odds_pages_are_asked_only_for_bouts_that_the_card_does_not_price(week):
    before = week.feed.requests["odds"]
    for bout in week.event.bouts:
        bout.first_chance = bout.first_chance or 0.5
    week.event.bouts[0].priced_on_card = False
    await week.later(DAY)
    assert week.feed.requests["odds"] - before == 1
