"""Cancellations, replacements, moves and broken replies."""

from copy import copy
from dataclasses import replace

import pytest

from analytics.points import Call, Method
from bot.demo.espn import replies
from bot.feeds.cards import Segment
from bot.league.wording import versus
from tests.support.server import text_of
from tests.support.week import DAY, HOUR, MINUTE, names

KO2 = Call(0, Method.KO, 2)


@pytest.mark.parametrize("same_id", [False, True])
async def test_a_replaced_opponent_voids_the_pick_and_tells_only_those_affected(week, same_id):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    await week.say(week.bob, week.event.bouts[1], KO2)
    new = week.feed.replace(main, 1, same_id=same_id)
    await week.later(HOUR)

    [notice] = week.posts("picks on it are void")
    assert week.ann.mention in notice.content
    assert week.bob.mention not in notice.content
    assert "Sam Standby instead" in notice.content
    assert "Called off: void" in await week.server.says("picks")
    await week.say(week.cy, new, KO2)
    await week.finish()
    assert await week.points() == {"Cy": 4, "Bob": 0}


async def test_a_vanished_bout_is_doubted_then_voided_and_the_void_is_undone_if_it_returns(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    week.feed.cancel(main)
    await week.later(11 * MINUTE, times=3)
    assert not week.posts("is off")
    await week.later(11 * MINUTE)
    assert len(week.posts("is off")) == 1
    assert "is off" in await week.say(week.bob, main, KO2)

    week.feed.restore(main)
    await week.later(11 * MINUTE)
    assert len(week.posts("is back on")) == 1
    assert "Saved 1" in await week.say(week.bob, main, Call(0))
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}


@pytest.mark.parametrize("fault", [("partial", True), ("down", True), ("status", 500), ("status", 403)])
async def test_a_broken_reply_voids_nothing(week, fault):
    await week.say(week.ann, week.event.bouts[-1], KO2)
    setattr(week.feed, *fault)
    await week.later(2 * HOUR, times=5)
    assert len(week.server.posts) == 1
    assert "Saved 1" in await week.say(week.bob, week.event.bouts[-1], KO2)


async def test_a_pick_follows_its_fighter_through_a_corner_swap_and_a_new_slot(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    week.feed.swap_corners(main)
    week.feed.move(main, Segment.PRELIMS, same_id=False)
    await week.later(HOUR)
    await week.at(week.event.starts[Segment.PRELIMS])
    assert "has locked" in await week.say(week.bob, main, KO2)
    await week.finish()
    assert await week.points() == {"Ann": 4}


@pytest.mark.parametrize("gap", [MINUTE, 5 * DAY], ids=["at once", "after being off"])
async def test_a_bout_moved_to_another_card_keeps_its_picks_and_their_secrecy(week, gap):
    (first, second), main = week.feed.events, week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    week.feed.cancel(main)
    if gap > HOUR:
        await week.later(20 * MINUTE, times=3)
    await week.later(gap)
    assert "KO 2" not in await week.server.says("picks", week.bob, event=first.name, member="Ann")

    week.feed.restore(main)
    week.feed.start(main, second.ends_at)
    week.feed.move(main, Segment.MAIN, second, same_id=False)
    await week.later(7 * HOUR, times=2)
    assert "Saved 1" in await week.say(week.bob, main, Call(0))
    assert [names(main)[0] in post.content for post in week.posts("Your pick")] == [True]
    await week.finish(second)
    assert await week.points(event=second.name) == {"Ann": 4, "Bob": 1}


async def test_a_scratch_on_the_night_is_believed_though_it_leaves_a_gap_in_the_numbers(week, monkeypatch):
    def with_a_gap(event, *more, whole=replies.fightcenter):
        reply = whole(event, *more)
        del reply["cards"]["main"]["competitions"][1]
        return reply

    await week.say(week.ann, week.event.bouts[1], KO2)
    await week.at(week.event.starts_at - HOUR)
    uncut = replace(week.event, bouts=[copy(bout) for bout in week.event.bouts])
    week.feed.cancel(week.event.bouts[1])
    monkeypatch.setattr(replies, "fightcenter", lambda _, *more: with_a_gap(uncut, *more))
    await week.later(16 * MINUTE, times=4)
    assert len(week.posts("is off")) == 1


async def test_a_voided_bout_that_the_mirror_has_fought_scores_only_when_it_is_rescored(week, history):
    main = week.event.bouts[0]
    winner = int(history.bouts.at[main.fight_id, "outcome"] == "second")
    await week.say(week.ann, main, Call(winner))
    await week.say(week.ann, week.event.bouts[1], Call(1))
    week.feed.replace(main, 1)
    await week.later(HOUR)
    await week.finish()
    await week.later(2 * DAY)
    await week.mirror_catches_up()
    assert await week.points() == {"Ann": 1}

    [notice] = [post for post in week.posts("A result differs") if versus(names(main)) in text_of(post)]
    await week.server.commissioner.click(notice, label="Rescore")
    assert await week.points() == {"Ann": 2}


async def test_the_nights_table_follows_the_order_of_the_results(week):
    main, co_main = week.event.bouts[:2]
    await week.say(week.ann, main, KO2)
    await week.say(week.ann, co_main, Call(1))
    await week.at(co_main.live_at - MINUTE)
    main.live_at = co_main.live_at
    co_main.live_at = main.ends_at
    for bout in (main, co_main):
        await week.at(bout.ends_at)
    tables = [text_of(post) for post in week.server.thread_posts if post.content.startswith("Result")]
    assert "Ann **4**" in tables[-2]
    assert "Ann **5**" in tables[-1]
