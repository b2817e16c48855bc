"""The night's thread: following it, and what moderators and Discord do to it."""

import pytest

from tests.support.server import answer, text_of
from tests.support.week import spoken


def thread_of(week):
    return week.server.channel.threads[-1]


async def members(week):
    thread = await week.server.bot.fetch_channel(thread_of(week).id)
    return {member.id for member in await thread.fetch_members()} - {week.server.bot.user.id}


@pytest.mark.parametrize("hides", [False, True])
async def test_when_the_thread_is_locked_the_night_carries_on_in_the_channel(night, hides):
    if hides:
        await night.commish("league setup", spoilers="hide results")
    for method, path in (("POST", "messages"), ("PATCH", "messages/*")):
        night.server.env.inject_error(
            method, f"/channels/{thread_of(night).id}/{path}", status=403, code=160005, times=None
        )
    await night.follow(night.main)
    assert len(night.posts("round by round" if hides else "Round 3")) == 1
    [result] = night.posts("Result: ")
    assert ("wins by" in text_of(result)) != hides
    assert night.posts("the rest is in the channel")
    assert "None is held up" in await night.server.says("league status")


async def test_an_edit_that_is_refused_once_is_tried_again_and_not_posted_anew(night):
    await night.follow(night.main, until=1)
    before = [post.id for post in night.server.thread_posts]
    night.server.env.inject_error("PATCH", f"/channels/{thread_of(night).id}/messages/*", status=403, times=1)
    await night.follow(night.main, until=2)
    assert [post.id for post in night.server.thread_posts] == before
    assert "Round 2" in text_of(night.server.thread_posts[-1])


async def test_an_archived_thread_is_opened_for_a_correction_and_archived_again(night):
    env, opener = night.server.env, night.event.bouts[1]
    await night.follow(night.main)
    thread_id = thread_of(night).id
    env.inject_error("PATCH", f"/channels/{thread_id}/messages/*", status=400, code=50083, times=1)
    await night.rule("pick", opener, member=night.bob, pick=spoken(opener, opener.outcome))
    assert "Bob **0**" not in text_of(night.server.thread_posts[-1])
    changes = [
        each.json
        for each in env.http_requests
        if each.method == "PATCH" and each.path.endswith(f"/channels/{thread_id}")
    ]
    assert changes == [{"archived": False}, {"archived": True}]


async def test_one_press_follows_the_thread_tonight_or_always(night):
    [starter] = night.posts("is under way")
    await night.ann.click(starter, label="Follow tonight")
    await night.bob.click(starter, label="Always follow")
    promise = answer(await night.cy.click(starter, label="Always follow"))
    assert await members(night) == {night.ann.id, night.bob.id, night.cy.id}
    await night.cy.click(promise, label="Stop following")

    await night.finish()
    opener = night.feed.events[1].bouts[-1]
    await night.say(night.ann, opener, opener.outcome)
    await night.at(opener.live_at)
    await night.at(opener.ends_at)
    assert len(night.server.channel.threads) == 2
    assert await members(night) == {night.bob.id}
