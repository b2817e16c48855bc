"""No failure loses a post or repeats one."""

import discord
import pytest

from analytics.points import Call
from bot.league import outbox
from tests.support.server import text_of
from tests.support.week import DAY, HOUR, MINUTE


class PowerCut(BaseException):
    """Stops the courier dead: nothing in the bot catches it."""


@pytest.mark.parametrize("status", [429, 500, 403])
async def test_a_refused_post_is_sent_later(new_week, status):
    new_week.server.env.inject_error("POST", "/channels/*/messages", status=status, times=2)
    await new_week.commish("league setup")
    await new_week.later()
    assert new_week.server.posts == []
    assert "⚠️ **Posts**" in await new_week.server.says("league status")
    await new_week.later(times=3)
    assert len(new_week.server.posts) == 1


async def test_a_crash_between_sending_and_recording_repeats_nothing(week, monkeypatch):
    async def crash(session, post, finish=outbox.finish, **values):
        if post.kind == "recap":
            raise PowerCut
        await finish(session, post, **values)

    await week.say(week.ann, week.event.bouts[0], Call(0))
    await week.at(week.event.ends_at)
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "finish", crash)
        with pytest.raises(BaseExceptionGroup):
            await week.later(15 * MINUTE)
    assert len(week.posts("🏁")) == 1
    for number in range(150):
        await week.bob.send(week.server.channel, f"chatter {number}")

    await week.server.simulation.restart()
    await week.later(3 * HOUR)
    assert len(week.posts("🏁")) == 1


async def test_a_deleted_live_message_comes_back_with_the_next_result(week):
    await week.commish("league setup", fight_night="one message")
    await week.say(week.ann, week.event.bouts[-1], Call(0))
    await week.at(week.event.bouts[-1].ends_at)
    [live] = week.posts("🔴 Live")
    await live.delete()
    await week.at(week.event.bouts[-2].ends_at)
    await week.at(week.event.bouts[-3].ends_at)
    assert [post.id > live.id for post in week.posts("🔴 Live")] == [True]


async def test_posts_wait_for_a_lost_permission_or_a_new_channel(week):
    server = week.server
    await week.say(week.ann, week.event.bouts[0], Call(0))
    channel = server.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(attach_files=False))
    await week.finish()
    await week.later(DAY)
    assert len(server.posts) == 1
    assert "Attach Files" in await server.says("league status")

    other = server.guild.create_text_channel("picks-2")
    await week.commish("league setup", channel=other)
    await week.later()
    assert sum("🏁" in text_of(post) for post in other.history()) == 1


async def test_a_closed_dm_falls_back_to_the_channel(week):
    await week.server.says("reminders", how="dm")
    week.server.env.inject_error(
        "POST", f"/channels/{week.ann.user.dm_channel.id}/messages", status=403, code=50007, times=None
    )
    await week.at(week.event.starts_at - HOUR)
    assert [week.ann.mention in post.content for post in week.posts("⏰")] == [True]


@pytest.mark.parametrize("picked", [False, True])
async def test_a_bout_locked_days_early_does_not_use_up_the_nights_grid(week, picked):
    main, co_main = week.event.bouts[:2]
    for bout in (main, co_main) if picked else (main,):
        await week.say(week.ann, bout, Call(0))
    await week.insist("lock", co_main, time="now")
    await week.at(main.live_at)
    assert len(week.posts("picks are locked")) == 1 + picked


async def test_a_card_skipped_weeks_ahead_and_brought_back_is_posted(week):
    second = week.feed.events[1]
    week.feed.delay(second, 30 * DAY)
    await week.later(7 * HOUR)
    await week.commish("commish skip", event=second.name, reason="away")
    await week.later(20 * DAY)
    await week.commish("commish skip", event=second.name, reason="home after all", undo=True)
    assert [post for post in week.posts(second.name) if post.embeds]


async def test_the_live_message_follows_the_league_to_a_new_channel(week):
    await week.commish("league setup", fight_night="one message")
    await week.say(week.ann, week.event.bouts[-1], Call(0))
    await week.at(week.event.bouts[-1].ends_at)
    other = week.server.guild.create_text_channel("picks-2")
    await week.commish("league setup", channel=other)
    await week.at(week.event.bouts[-2].ends_at)
    assert sum("🔴 Live" in text_of(post) for post in other.history()) == 1


async def test_an_overturn_is_reported_though_the_same_word_was_once_taken_back(week):
    main, env = week.event.bouts[0], week.server.env
    await week.finish()
    await week.later(DAY)
    week.feed.misreport(main, "nc")
    env.inject_error("POST", "/channels/*/messages", status=403, times=1)
    await week.later(7 * HOUR)
    week.feed.correct(main)
    await week.later(7 * HOUR)
    assert not week.posts("A result differs")
    main.outcome = "nc"
    await week.later(7 * HOUR)
    assert len(week.posts("A result differs")) == 1


async def test_whoever_set_the_league_up_is_told_too_since_most_roles_cannot_be_pinged(week):
    role = week.server.guild.create_role("Commish")
    await week.commish("league setup", role=role)
    week.feed.down = True
    await week.at(week.event.starts_at + 11 * HOUR)
    [notice] = week.posts("Waiting for results")
    assert notice.content.startswith(f"<@&{role.id}> {week.server.commissioner.mention}")


async def test_a_channel_that_the_league_left_and_is_shut_out_of_holds_nothing_up(week):
    server = week.server
    server.env.inject_error("PATCH", f"/channels/{server.channel.id}/messages/*", status=403, times=None)
    await week.commish("league setup", channel=server.guild.create_text_channel("picks-2"))
    await week.later()
    assert "None is held up" in await server.says("league status")
