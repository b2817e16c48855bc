"""The end of a season, its belt, and the rankings' movers after a card."""

from datetime import UTC, datetime

import discord
import pytest

from analytics.points import Call, Method
from tests.support.server import answer, text_of
from tests.support.week import DAY, HOUR


async def test_the_champion_gets_a_picture_and_the_belt_which_follows_a_correction(week):
    server = week.server
    belt = server.guild.create_role("Champ")
    admins = server.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    for position, role in enumerate((belt, admins, server.guild.roles["Cageside"]), start=2):
        server.env.backend.edit_role(server.guild.id, role.id, {"position": position})
    admin = server.guild.add_member(server.env.create_user("Eve"), roles=[admins])
    await server.env.settle()
    assert "⚠️" not in await server.says("league setup", admin, belt=belt)

    def holders():
        members = server.env.backend.get_guild(server.guild.id).members
        return [each.name for each in (week.ann, week.bob) if belt.id in members[each.id].role_ids]

    await week.say(week.ann, week.event.bouts[0], Call(0, Method.KO, 2))
    await week.say(week.bob, week.event.bouts[0], Call(0))
    await week.finish()
    await week.finish(week.feed.events[1])
    assert holders() == []
    await week.at(datetime(2026, 1, 2, tzinfo=UTC))
    await week.later(HOUR)
    [post] = week.posts("👑")
    assert "Ann is champion of 2025" in text_of(post)
    assert "Ann 4" in post.attachments[0].description
    assert holders() == ["Ann"]

    await week.commish("commish adjust", player="Bob", points=5, season="2025", reason="A lost pick")
    await week.later()
    assert holders() == ["Bob"]
    await server.says("league setup", admin, belt=server.guild.default_role)
    await week.later()
    assert holders() == []


async def test_the_champion_is_hidden_where_results_are(week):
    await week.commish("league setup", spoilers="hide results")
    await week.say(week.ann, week.event.bouts[0], Call(0))
    await week.finish()
    await week.finish(week.feed.events[1])
    await week.at(datetime(2026, 1, 2, tzinfo=UTC))
    await week.later(HOUR)
    [post] = week.posts("👑")
    assert "Ann" not in text_of(post)
    assert "Ann is champion" in text_of(answer(await week.bob.click(post, label="Show me")))


@pytest.mark.parametrize("movers", ["post", "don't post"])
async def test_the_movers_are_posted_once_unless_the_league_switches_them_off(week, movers):
    await week.commish("league setup", movers=movers)
    await week.finish()
    await week.later(2 * DAY)
    await week.mirror_catches_up()
    await week.later(HOUR, times=2)
    assert len(week.posts("📈")) == (movers == "post")
