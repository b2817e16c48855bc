"""Cards that start early, replies that only say so, and a clock that jumps."""

from datetime import timedelta

import pytest

from analytics.points import Call, Method
from bot.feeds.cards import Segment
from tests.support.server import text_of
from tests.support.week import DAY, HOUR, MINUTE, SECOND, names

KO2, DEC = Call(0, Method.KO, 2), Call(0, Method.DEC)


@pytest.mark.parametrize("lie", ["under way", "over", "date"])
async def test_one_reply_days_early_closes_a_bout_only_until_the_next(week, lie):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    shift = -4 * DAY if lie == "date" else timedelta()
    week.feed.postpone(week.event, shift)
    week.feed.start(main, week.clock.now - HOUR * (lie == "over"))
    await week.later(10 * MINUTE)
    assert "has locked" in await week.say(week.bob, main, DEC)
    assert not await week.sees_picks()
    week.feed.postpone(week.event, -shift)
    await week.later()
    assert "Saved 1" in await week.say(week.bob, main, DEC)
    await week.later(HOUR)
    assert len(week.server.posts) == 1
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}


async def test_a_false_start_that_lasts_is_believed_and_then_taken_back(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    week.feed.misreport(main, Call(1, Method.SUB, 1))
    week.feed.start(main, week.clock.now - HOUR)
    await week.later(20 * MINUTE, times=3)
    assert await week.points() == {"Ann": 0}
    week.feed.correct(main)
    week.event.lay_out()
    await week.later(7 * HOUR)
    await week.later()
    assert week.posts("hasn't begun after all")
    assert "Saved 1" in await week.say(week.bob, main, DEC)
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}


async def during_the_prelims(week):
    """Ann has picked the main event, and the first bout is under way. Gives the main event."""
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    await week.at(week.event.starts_at + MINUTE)
    assert main.segment != week.event.bouts[-1].segment
    return main


def give_a_false_result(week, bout):
    week.feed.misreport(bout, Call(1, Method.SUB, 1))
    true_start, bout.live_at = bout.live_at, week.clock.now - HOUR

    def take_it_back():
        week.feed.correct(bout)
        bout.live_at = true_start

    return take_it_back


def results_of(week, bout):
    posts = (post for post in week.server.thread_posts if post.content.startswith("Result"))
    return [text_of(post) for post in posts if names(bout)[0] in text_of(post)]


@pytest.mark.parametrize("replies", [1, 2])
async def test_a_result_before_its_segment_is_shown_only_when_a_second_reply_agrees(week, replies):
    main = await during_the_prelims(week)
    take_it_back = give_a_false_result(week, main)
    await week.later(30 * SECOND, times=replies)
    assert "has locked" in await week.say(week.bob, main, DEC)
    assert await week.sees_picks() == bool(results_of(week, main)) == (replies == 2)

    take_it_back()
    await week.later(30 * SECOND, times=2)
    assert not await week.sees_picks()
    assert len(week.posts("hasn't begun after all")) == replies - 1
    assert "Saved 1" in await week.say(week.bob, main, DEC)
    await week.at(main.ends_at - MINUTE)
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}
    assert len(week.server.channel.threads) == 1
    assert f"**{names(main)[0]}** wins" in text_of(week.server.thread_posts[-1])


@pytest.mark.parametrize("replies", [1, 2])
async def test_a_false_result_after_the_lock_leaves_no_points_and_reopens_nothing(week, replies):
    main = week.event.bouts[0]
    await week.say(week.ann, main, Call(1))
    await week.at(week.event.starts[Segment.MAIN] + MINUTE)
    take_it_back = give_a_false_result(week, main)
    await week.later(30 * SECOND, times=replies)
    assert bool(results_of(week, main)) == (replies == 2)
    take_it_back()
    await week.later(30 * SECOND, times=2)
    assert not any("wins by" in said for said in results_of(week, main))
    assert "+1" not in await week.server.says("picks")
    assert "has locked" in await week.say(week.bob, main, DEC)


async def test_one_old_reply_takes_no_result_back(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    await week.at(main.ends_at)
    week.feed.clock = lambda: main.bell(1)
    await week.later(30 * SECOND)
    assert await week.points() == {"Ann": 4}


async def test_a_bout_that_truly_begins_early_takes_no_pick_while_it_is_doubted(week):
    main = await during_the_prelims(week)
    week.feed.start(main)
    await week.later(30 * SECOND)
    assert "has locked" in await week.say(week.bob, main, KO2)
    await week.later(30 * SECOND)
    assert await week.sees_picks()


async def test_the_pick_that_stood_at_the_true_lock_counts(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    await week.say(week.bob, main, DEC)
    week.feed.down = True
    week.feed.postpone(week.event, -DAY)
    await week.at(week.event.ends_at)
    for member in (week.bob, week.cy):
        assert "Saved 1" in await week.say(member, main, KO2)
    week.feed.down = False
    await week.later(11 * MINUTE, times=3)

    assert await week.points() == {"Ann": 4, "Bob": 1}
    [notice] = week.posts("started earlier than I knew")
    told = [week.bob, week.cy, week.server.commissioner]
    assert [each for each in (week.ann, *told) if each.mention in notice.content] == told
    assert "Set aside 2 picks" in await week.server.says("league log")


async def test_times_that_espn_rewrites_afterwards_set_no_fair_pick_aside(week):
    main, event = week.event.bouts[0], week.event
    await week.at(event.starts[Segment.MAIN] - 5 * MINUTE)
    await week.say(week.ann, main, KO2)
    await week.later()
    await week.finish()
    event.starts[Segment.MAIN] = event.starts_at
    await week.later(HOUR)
    assert await week.points() == {"Ann": 4}


async def test_a_bout_cut_to_three_rounds_is_picked_again_and_gives_no_pick_away(week):
    main = week.event.bouts[0]
    for bout in week.event.bouts:
        await week.say(week.ann, bout, Call(0, Method.KO, 5) if bout is main else DEC)
        await week.say(week.bob, bout, DEC)
    main.rounds = 3
    await week.later(HOUR)
    [notice] = week.posts("is now 3 rounds")
    assert all(member.mention in notice.content for member in (week.ann, week.bob))
    assert "pick again" in await week.server.says("pick")
    await week.at(week.event.starts_at - HOUR)
    assert not week.posts("⏰")  # One for Ann alone would say that she had picked a dropped round.


@pytest.mark.parametrize("jump", [400 * DAY, -400 * DAY])
async def test_a_clock_that_jumps_and_comes_back_leaks_nothing_and_stops_nothing(week, jump):
    main, now = week.event.bouts[0], week.clock.now
    await week.say(week.ann, main, KO2)
    week.feed.clock = lambda: now
    await week.later(jump)
    await week.later()
    await week.at(now + MINUTE)
    week.feed.clock = week.clock
    assert not await week.sees_picks()
    assert "Saved 1" in await week.say(week.bob, main, DEC)
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}
    assert len(week.posts("🏁")) == 1


async def test_picks_that_were_shown_stay_closed_when_the_clock_goes_back(week):
    main = week.event.bouts[0]
    await week.at(week.event.starts[Segment.MAIN])
    await week.later(-2 * DAY)
    assert "has locked" in await week.say(week.bob, main, KO2)


async def test_a_false_start_that_is_taken_back_reopens_a_first_bell_leagues_whole_card(new_week):
    week, (main, co_main, *_) = new_week, new_week.event.bouts
    await week.commish("league setup", lock="first bell")
    await week.say(week.ann, co_main, KO2)
    await week.at(week.event.starts_at - 3 * HOUR)
    take_it_back = give_a_false_result(week, main)
    await week.later(11 * MINUTE, times=2)
    assert await week.sees_picks()
    take_it_back()
    await week.later(11 * MINUTE, times=2)
    assert not await week.sees_picks()
    assert "Saved 1" in await week.say(week.bob, co_main, DEC)


@pytest.mark.parametrize(("ahead", "reply"), [(2 * DAY, "Saved 1"), (5 * HOUR, "has locked")])
async def test_a_doubt_lapses_when_espn_falls_silent_unless_the_night_is_near(week, ahead, reply):
    main = week.event.bouts[0]
    await week.at(week.event.starts_at - ahead)
    week.feed.start(main)
    await week.later(10 * MINUTE)
    week.feed.down = True
    await week.later(30 * MINUTE)
    assert "has locked" in await week.say(week.bob, main, DEC)
    await week.later(30 * MINUTE)
    assert reply in await week.say(week.bob, main, DEC)
