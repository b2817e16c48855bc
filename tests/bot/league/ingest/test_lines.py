"""ESPN's lines, and the bot's picks that follow them."""

import pytest
from sqlalchemy import select

from analytics.points import Call
from bot.league.lifecycle.follow import follow_card
from bot.league.wording import versus
from db.cards import Bout, Event
from db.league import LeagueBout
from tests.support.server import answer
from tests.support.week import DAY, HOUR, MINUTE, names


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


@pytest.mark.parametrize("main", ["on the card"], indirect=True)
async def test_the_bot_is_held_to_a_first_bell_that_turns_out_to_have_rung(week, main):
    await week.commish("league setup", lock="first bell")
    main.first_chance = 0.1
    await week.later(4 * HOUR, times=2)
    await week.say(week.ann, main, Call(1))
    first_bell = week.clock.now - 6 * HOUR
    async with week.server.bot.database.write() as session:
        opener = await session.scalar(select(Bout).filter_by(espn_id=week.event.bouts[-1].id))
        opener.began_at = first_bell
        await follow_card(session, await session.get_one(Event, opener.event_id), week.clock.now)
    assert await line_and_pick(week, main) == (0.1, 0)
    assert "no pick" in await week.server.says("picks")


@pytest.mark.parametrize("main", ["on the card"], indirect=True)
async def test_the_bots_pick_under_a_later_lock_goes_when_that_is_undone(week, main):
    await week.rule("lock", main, time="in 1h")
    extended = await week.server.slash(
        "commish lock", week.server.commissioner, bout=versus(names(main)), time="in 20h", reason="testing"
    )
    main.first_chance = 0.1
    await week.later(4 * HOUR, times=2)
    assert await line_and_pick(week, main) == (0.1, 1)
    await week.confirm(answer(await week.server.commissioner.click(extended, label="Undo")))
    assert await line_and_pick(week, main) == (0.1, 0)


async def test_odds_pages_are_asked_only_for_bouts_that_the_card_does_not_price(week):
    before = week.feed.requests["odds"]
    for bout in week.event.bouts:
        bout.first_chance = bout.first_chance or 0.5
    week.event.bouts[0].priced_on_card = False
    await week.later(DAY)
    assert week.feed.requests["odds"] - before == 1
