"""No failure loses a post or repeats one."""

import discord
import pytest

from analytics.points import Call
from bot.league import outbox
from tests.league.week import DAY, HOUR, MINUTE
from tests.server import text_of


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
    async def crash(*_):
        raise PowerCut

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
