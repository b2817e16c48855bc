"""Cards and bouts that are put off, and come back much later."""

import pytest

from analytics.points import Call, Method
from bot.feeds.cards import Segment
from bot.league.lifecycle.due import advance
from tests.support.week import DAY, HOUR, MINUTE, names

KO2 = Call(0, Method.KO, 2)


async def call_the_card_off(week):
    for bout in week.event.bouts:
        week.feed.cancel(bout, listed=True)
    await week.later(HOUR)
    await week.at(week.event.starts_at + DAY)


async def test_a_card_called_off_and_held_weeks_later_is_played_to_its_recap(week):
    await week.say(week.ann, week.event.bouts[0], KO2)
    await call_the_card_off(week)
    await week.later(10 * DAY)
    for bout in week.event.bouts:
        week.feed.restore(bout)
    week.feed.postpone(week.event, 30 * DAY)
    await week.later(7 * HOUR)
    assert "Saved 1" in await week.say(week.bob, week.event.bouts[0], Call(0))
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}
    assert len(week.posts("🏁")) == 1


async def test_a_card_called_off_reopens_on_its_new_date_with_new_bouts(week):
    main = week.event.bouts[0]
    await call_the_card_off(week)
    week.feed.restore(main)
    new = week.feed.replace(main, 1)
    week.feed.postpone(week.event, 4 * DAY)
    await week.later(7 * HOUR)
    assert "Saved 1" in await week.say(week.ann, new, KO2)


async def test_a_bout_scratched_after_it_was_next_up_is_voided(week):
    opener, main = week.event.bouts[-1], week.event.bouts[0]
    await week.say(week.ann, opener, KO2)
    await week.say(week.ann, main, KO2)
    await week.at(main.live_at + MINUTE)
    week.feed.cancel(main)
    await week.later(16 * MINUTE, times=4)
    assert len(week.posts("is off")) == 1
    assert len(week.posts("🏁")) == 1


async def test_a_bout_that_the_mirror_called_off_comes_back_on_another_card(new_week):
    week, (first, second) = new_week, new_week.feed.events
    await week.commish("league setup")
    bout = second.bouts[0]
    week.feed.move(bout, Segment.MAIN, first)
    await week.later(7 * HOUR, times=2)
    await week.say(week.ann, bout, KO2)
    week.feed.down = True
    await week.at(first.starts_at + 2 * DAY)
    await week.mirror_catches_up()
    assert "Called off" in await week.server.says("picks", event=first.name)

    week.feed.down, bout.outcome = False, KO2
    week.feed.start(bout, second.ends_at)
    week.feed.move(bout, Segment.MAIN, second)
    await week.later(7 * HOUR, times=2)
    assert "Called off" not in await week.server.says("picks", event=second.name)


async def test_a_lock_set_by_hand_does_not_follow_a_bout_to_another_card(week):
    (first, second), main = week.feed.events, week.event.bouts[0]
    await week.rule("lock", main, time="in 2d")
    week.feed.start(main, second.ends_at)
    week.feed.move(main, Segment.MAIN, second)
    await week.later(7 * HOUR, times=2)
    await week.finish(first)
    assert "Saved 1" in await week.say(week.ann, main, KO2)


async def test_a_card_left_without_results_does_not_make_its_fighters_ambiguous(week):
    (first, second), main = week.feed.events, week.event.bouts[0]
    week.feed.misreport(main, method_name="forfeit")
    await week.finish(first)
    rebooked = week.feed.replace(second.bouts[0], 0, names(main)[0])
    await week.later(DAY)
    assert "Saved 1" in await week.say(week.ann, rebooked, KO2)


async def test_a_bout_added_by_hand_to_a_segment_of_its_own_is_postponed_with_its_card(week):
    added = {"first": "Ada Alpha", "second": "Bea Beta", "segment": "early"}
    assert "early" not in {bout.segment for bout in week.event.bouts}
    await week.commish("commish add-bout", event=week.event.name, reason="short notice", **added)
    week.feed.postpone(week.event, 4 * DAY)
    await week.later(HOUR)
    await week.later(4 * DAY)
    assert "Saved 1" in await week.server.says("pick", picks="Alpha dec")


@pytest.mark.parametrize("shown", [False, True])
async def test_a_postponed_card_opens_again_for_everyone_and_gets_its_own_night(week, shown):
    main, event = week.event.bouts[0], week.event
    await week.say(week.ann, main, KO2)
    await week.at(event.starts_at - HOUR)
    week.feed.down = shown
    await week.at(event.starts[Segment.MAIN] + MINUTE if shown else event.starts_at - MINUTE)
    assert await week.sees_picks() == shown
    week.feed.down = False
    week.feed.postpone(event, 8 * DAY)
    await week.later(MINUTE)

    [notice] = week.posts("is postponed")
    assert week.ann.mention in notice.content
    assert not await week.sees_picks()
    assert "Saved 1" in await week.say(week.bob, main, Call(0))
    await week.at(event.starts_at - HOUR)
    [reminder] = week.posts(f"⏰ **{event.name}")  # The first date's has been withdrawn.
    assert reminder.id > notice.id
    await week.at(event.starts[Segment.MAIN])
    [grid] = week.posts("All picks are locked")
    assert grid.id > reminder.id
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}


async def test_after_downtime_the_feed_is_asked_before_anything_is_shown(week):
    await week.say(week.ann, week.event.bouts[0], KO2)
    week.clock.now = week.event.ends_at
    week.feed.postpone(week.event, 28 * DAY)
    await week.server.simulation.restart()
    await advance(week.server.bot.database, week.clock, feed_on=True)  # This job can come first.
    assert not await week.sees_picks()
    await week.later()
    assert not await week.sees_picks(event=week.event.name)
    assert not week.posts("picks are locked")


async def test_a_bout_scratched_after_its_picks_were_shown_is_open_again_on_a_later_card(week):
    (first, second), main = week.feed.events, week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    await week.at(first.starts[Segment.MAIN] + MINUTE)
    week.feed.cancel(main)
    await week.later(20 * MINUTE, times=3)
    assert await week.sees_picks()
    week.feed.restore(main)
    week.feed.move(main, Segment.MAIN, second, same_id=False)
    await week.later(7 * HOUR, times=2)
    assert not await week.sees_picks(event=second.name)
    assert "Saved 1" in await week.say(week.bob, main, Call(0))
    await week.finish(second)
    assert await week.points(event=second.name) == {"Ann": 4, "Bob": 1}


async def test_a_main_card_that_runs_late_reopens_nothing(week):
    main = week.event.bouts[0]
    await week.at(week.event.starts[Segment.MAIN])
    week.feed.delay(week.event, 4 * HOUR, Segment.MAIN)
    await week.later()
    assert "has locked" in await week.say(week.bob, main, KO2)


@pytest.mark.parametrize("from_the_calendar", [True, False])
async def test_a_card_that_vanishes_is_told_to_the_commissioner_and_shows_nothing(week, from_the_calendar):
    await week.say(week.ann, week.event.bouts[0], KO2)
    await week.at(week.event.starts_at - MINUTE)
    events = week.feed.events
    week.feed.events, week.feed.empty = events[from_the_calendar:], not from_the_calendar
    await week.later(2 * HOUR, times=7)
    [notice] = week.posts(f"A card has vanished · {week.event.name}")
    assert week.server.commissioner.mention in notice.content
    assert not await week.sees_picks(event=week.event.name)
    assert not week.posts("Waiting for results")

    week.feed.events, week.feed.empty = events, False
    await week.later(7 * HOUR)
    assert await week.points() == {"Ann": 4}


async def test_a_card_weeks_away_that_has_no_page_yet_is_no_fault(new_week):
    new_week.feed.events[1].has_page = False
    await new_week.later(7 * HOUR)
    assert "⚠️" not in await new_week.commish("league setup")


@pytest.mark.parametrize("ruling", [None, "void", "no contest"])
async def test_a_scratched_bout_is_played_on_a_card_months_later_whatever_was_ruled(week, ruling):
    (first, second), main = week.feed.events, week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    week.feed.postpone(second, 60 * DAY)
    await week.at(first.starts[Segment.MAIN] + MINUTE)
    week.feed.cancel(main)
    if ruling:
        await week.rule(
            *(("void", main) if ruling == "void" else ("result", main)),
            **({} if ruling == "void" else {"winner": ruling}),
        )
    await week.later()
    week.feed.restore(main)
    week.feed.move(main, Segment.MAIN, second, same_id=False)
    await week.later(7 * HOUR, times=2)
    assert "Saved 1" in await week.say(week.bob, main, Call(0))
    await week.finish(second)
    assert await week.points(event=second.name) == {"Bob": 1} | ({} if ruling == "no contest" else {"Ann": 4})


@pytest.mark.parametrize("replies", [1, 3])
async def test_a_false_postponement_of_a_finished_card_gains_nobody_a_point(week, replies):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    await week.at(main.ends_at)
    week.feed.postpone(week.event, 7 * DAY)
    for _ in range(replies):
        await week.later(11 * MINUTE)
        await week.say(week.bob, main, KO2)
    assert bool(week.posts("is postponed")) == (replies > 1)
    week.feed.postpone(week.event, -7 * DAY)
    await week.later(7 * HOUR, times=2)
    assert await week.points() == {"Ann": 4}
