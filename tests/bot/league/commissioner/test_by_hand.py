"""Where a commissioner's acts meet locks, the feed and each other."""

import asyncio

import pytest
from sqlalchemy import update

from analytics.points import Call, Method
from bot.common.clock import fight_day
from bot.league.wording import short_call
from db.cards import Bout
from db.league import Player
from tests.support.server import Server, text_of
from tests.support.week import DAY, HOUR, MINUTE, names, spoken

KO2 = Call(0, Method.KO, 2)


async def past_the_lock(week, act):
    """Starts `act` before the first lock, and lets it write only after."""
    week.clock.now = week.event.starts_at - MINUTE
    async with week.server.bot.database.write():
        acting = asyncio.create_task(act)
        while not week.server.bot.database._turn._waiters:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        week.clock.now = week.event.starts_at
    return await acting


async def test_a_pick_that_a_commissioner_enters_as_the_lock_falls_is_logged_as_late(week):
    opener = week.event.bouts[-1]
    entering = week.rule("pick", opener, member=week.ann, pick=spoken(opener, KO2))
    assert "after the lock" in await past_the_lock(week, entering)


async def test_a_setting_changed_as_the_lock_falls_does_not_reopen_it(week):
    await week.commish("league setup", lock="first bell")
    await past_the_lock(week, week.commish("league setup", lock="each segment"))
    assert "has locked" in await week.say(week.ann, week.event.bouts[0], KO2)


async def test_voiding_a_bout_is_no_way_to_slip_in_a_late_pick(week):
    main = week.event.bouts[0]
    await week.rule("void", main)
    await week.finish()
    await week.rule("pick", main, member=week.ann, pick=spoken(main, KO2))
    await week.rule("restore", main)
    assert await week.points() == {}


async def test_restoring_a_void_follows_the_feed_when_the_bout_is_off_there_too(week):
    main = week.event.bouts[0]
    await week.rule("void", main)
    week.feed.cancel(main, listed=True)
    await week.later(HOUR)
    assert ": Called off" in await week.rule("restore", main)
    assert "is off" in await week.say(week.ann, main, KO2)
    await week.rule("restore", main)
    assert "Saved 1" in await week.say(week.ann, main, KO2)


@pytest.mark.parametrize("guess", [KO2, Call(1)])
async def test_linking_tells_nothing_of_a_secret_pick_and_keeps_the_members_own(week, guess):
    main = week.event.bouts[0]
    async with week.server.bot.database.write() as session:
        session.add(Player(league_id=week.server.guild.id, name="Annie"))
    await week.say(week.ann, main, KO2)
    await week.rule("pick", main, player="Annie", pick=spoken(main, guess))
    assert "Linked" in text_of(await week.insist("link", player="Annie", member=week.ann))
    assert short_call(KO2, names(main)) in await week.server.says("picks")


async def copy_by_hand(week, bout):
    """Its fighters go in the other way round."""
    starts = f"<t:{week.event.starts_at.timestamp():.0f}:f>"
    await week.commish("commish add-event", name="Our card", starts=starts, reason="ours")
    second, first = names(bout)
    return await week.commish("commish add-bout", event="Our card", first=first, second=second, reason="ours")


async def test_a_card_made_by_hand_in_place_of_a_skipped_one_keeps_its_picks(week):
    main = week.event.bouts[0]
    await week.commish("commish skip", event=week.event.name, reason="one bout will do")
    await copy_by_hand(week, main)
    async with week.server.bot.database.write() as session:  # ESPN spells names its own way.
        longer = {"first_name": Bout.first_name + " Jr.", "second_name": Bout.second_name + " Jr."}
        await session.execute(update(Bout).filter_by(espn_id=main.id).values(longer))
    await week.say(week.ann, main, KO2)
    await week.finish()
    assert short_call(KO2, names(main)) in await week.server.says("picks", event="Our card")


async def test_a_bout_on_two_cards_becomes_one_with_each_players_latest_pick(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, Call(1))
    await week.say(week.cy, main, Call(0))
    await week.commish("commish skip", event=week.event.name, reason="one bout will do")
    await copy_by_hand(week, main)
    await week.later()
    await week.say(week.ann, main, KO2)
    await week.say(week.bob, main, Call(0, Method.KO))
    await week.insist("skip", event=week.event.name, undo=True)
    assert await week.server.autocomplete("picks", "event", "Our card") == []
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 2, "Cy": 1}


async def test_a_bout_that_the_league_plays_cannot_be_added_to_a_second_card_that_night(week):
    assert f"already on {week.event.name}" in await copy_by_hand(week, week.event.bouts[0])


async def test_another_leagues_act_leaves_a_hand_made_bout_as_it_was_scored(week):
    starts, (second, first) = week.event.starts_at - 2 * DAY, names(week.event.bouts[0])
    await week.commish("commish add-event", name="Ours", starts=f"<t:{starts.timestamp():.0f}>", reason="x")
    await week.commish("commish add-bout", event="Ours", first=first, second=second, reason="x")
    bout = f"{first} vs {second} ({fight_day(starts)})"
    await week.commish("commish pick", bout=bout, member=week.ann, pick=first, reason="x")
    await week.insist("result", bout=bout, winner=first, method="dec")
    others = Server(week.server.simulation, "Others")
    await week.server.env.settle()
    assert "is set up" in await others.says("league setup", others.commissioner)
    assert await week.points() == {"Ann": 1}


async def test_moving_a_hand_made_cards_lock_moves_the_card(week):
    await week.commish("commish add-event", name="Garage", starts="in 2h", reason="ours")
    await week.commish(
        "commish add-bout", event="Garage", first="Ada Alpha", second="Bea Beta", reason="ours"
    )
    await week.commish("commish lock", event="Garage", time="in 2d", reason="wrong day")
    await week.later(DAY)
    await week.commish(
        "commish add-bout", event="Garage", first="Gus Gamma", second="Di Delta", reason="ours"
    )
    assert "Saved 2" in await week.server.says("pick", picks="Alpha dec, Gamma dec")
    await week.later(DAY + HOUR)
    await week.commish("commish result", bout="Ada Alpha", winner="Alpha", method="dec", reason="watched")
    assert week.posts("**Garage** is under way")


async def test_a_new_season_cannot_swallow_one_that_is_over(week):
    await week.say(week.ann, week.event.bouts[0], KO2)
    await week.commish("commish skip", event=week.event.name, reason="away")
    year = week.clock.now.year
    assert "over" in await week.commish("commish season", starts=f"{year - 2}-01-01", reason="a slip")
    await week.commish("commish adjust", player="Ann", points=50, reason="kept on paper")
    assert await week.points(season=str(year)) == {"Ann": 50}


async def test_a_bout_added_with_too_few_rounds_can_still_be_given_its_result(week):
    await week.commish("commish add-bout", event=week.event.name, first="Ada Alpha", second="Bea", reason="x")
    await week.server.says("pick", picks="Alpha KO")
    await week.insist("result", bout="Ada Alpha", winner="Alpha", method="ko", round=5)
    assert await week.points() == {"Ann": 2}
