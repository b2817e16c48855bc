"""`/league setup`'s panel, and the settings that get people picking."""

import discord
import pytest

from analytics.points import Call
from tests.support.server import answer, parts_of, text_of
from tests.support.week import DAY, HOUR


def chosen(panel):
    options = [option for part in parts_of(panel) for option in part.get("options", [])]
    return [option["label"] for option in options if option.get("default")]


async def change(week, panel, name, value, by=None):
    [menu] = [part for part in parts_of(panel) if part.get("custom_id", "").endswith(f":{name}")]
    return await (by or week.server.commissioner).select(panel, [value], custom_id=menu["custom_id"])


async def test_the_panel_changes_settings_in_place(week):
    panel = await week.server.slash("league setup", week.server.commissioner)
    assert panel.ephemeral
    assert "Results are shown openly" in chosen(panel)
    fans = week.server.guild.create_role("Fans", mentionable=True)
    for name, value in (("spoilers", "hide results"), ("reminder_hours", "24"), ("ping", fans)):
        assert not (await change(week, panel, name, value)).followups
    assert {"Results are hidden until asked for", "Reminds 24 h before the main card"} < {*chosen(panel)}
    assert f"Pinged when a card opens: <@&{fans.id}>" in await week.commish("league status")
    assert "Results are hidden until asked for" in await week.server.says("league log")


async def test_a_new_card_pings_the_role_once_and_counts_who_has_picked(new_week):
    week, fans = new_week, new_week.server.guild.create_role("Fans", mentionable=True)
    await week.commish("league setup", ping=fans)
    await week.later()
    for member in (week.ann, week.bob):
        for bout in week.event.bouts[:2]:
            await week.say(member, bout, Call(0))
    await week.later()
    [card] = week.server.posts
    assert (card.content.split()[0], card.embeds[0].footer.text) == (fans.mention, "2 players have picked")
    sent = [each.json or {} for each in week.server.env.http_requests if "/messages" in each.path]
    assert sum(bool(body.get("allowed_mentions", {}).get("roles")) for body in sent) == 1


@pytest.mark.parametrize(("name", "plays"), [("UFC 310: A vs. B", True), ("UFC Fight Night 190", False)])
async def test_a_league_can_play_numbered_cards_only(new_week, name, plays):
    new_week.event.name = name
    await new_week.later(DAY)
    await new_week.commish("league setup", events="numbered only")
    await new_week.later()
    assert len(new_week.posts(name)) == plays
    await new_week.commish("league setup", events="every event")
    await new_week.later()
    assert len(new_week.posts(name)) == 1


@pytest.mark.parametrize("picked", [True, False])
async def test_an_open_card_is_dropped_only_if_nobody_has_picked_it(week, picked):
    week.event.name = "UFC Fight Night: A vs. B"
    await week.later(DAY)
    if picked:
        await week.say(week.ann, week.event.bouts[0], Call(0))
    await week.commish("league setup", events="numbered only")
    await week.finish()
    assert await week.points() == ({"Ann": 1} if picked else {})
    assert bool(week.posts("🏁")) == picked


async def test_a_dropped_card_does_not_begin_the_season(week):
    week.event.name = "UFC Fight Night: A vs. B"
    await week.later(DAY)
    await week.commish("league setup", events="numbered only")
    await week.at(week.event.starts_at + HOUR)
    planned = await week.commish("commish season", best_cards=5, reason="Fairer")
    assert f"Set season {week.clock.now.year} " in planned


async def test_choosing_a_reminder_is_enough_to_get_one(week):
    await week.server.says("reminders", week.bob, how="channel")
    await week.at(week.event.starts_at - HOUR)
    [reminder] = week.posts(week.bob.mention)
    assert week.cy.mention not in reminder.content


async def test_an_error_is_private_even_after_a_public_wait(week):
    result = await week.ann.slash(week.server.channel, "stats", member="the bot", versus="the bot")
    assert "twice" in text_of(answer(result))
    assert answer(result).ephemeral
    assert not [each for each in week.server.channel.history(viewer=week.bob) if each.interaction_metadata]


async def test_the_belt_gives_no_power(week):
    guild = week.server.guild
    mods = guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    assert "no permissions of its own" in await week.commish("league setup", belt=mods)
    assert "can give that role themselves" in await week.commish(
        "league setup", belt=guild.create_role("Belt")
    )


async def test_a_private_channel_is_refused_without_the_name_that_discord_gives_it(week):
    server = week.server
    overwrites = {
        server.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        server.commissioner: discord.PermissionOverwrite(view_channel=True),
    }
    private = server.guild.create_text_channel("___hidden___", overwrites=overwrites)
    said = await week.commish("league setup", channel=private)
    assert "I lack these permissions: View Channel" in said
    assert "hidden" not in said
    assert f"<#{server.channel.id}>" in await week.commish("league status")


@pytest.mark.parametrize("picked", [True, False])
async def test_a_numbered_league_follows_a_bout_to_a_fight_night_only_for_its_picks(new_week, picked):
    week, (first, second) = new_week, new_week.feed.events
    first.name, second.name, moved = "UFC 310: A vs. B", "UFC Fight Night: C vs. D", first.bouts[3]
    await week.later(DAY)
    await week.commish("league setup", events="numbered only")
    if picked:
        await week.say(week.ann, moved, Call(0))
    week.feed.move(moved, moved.segment, second)
    await week.finish()
    await week.at(second.starts_at - DAY)
    await week.later()
    assert bool(week.posts(second.name)) == picked
