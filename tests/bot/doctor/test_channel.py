import pytest

from bot.doctor.channel import try_channel
from bot.league.outbox import MENTIONS_PER_POST, PostKind
from tests.support.discord_stand_in import (
    ATTACH_FILES,
    CHANNEL,
    CREATE_EVENTS,
    MANAGE_THREADS,
    THREADS,
    Refusal,
)
from tests.support.limits import components

SILENT = 1 << 12
HERE = int(CHANNEL)


@pytest.fixture
def trial(doctor, samples):
    """What is wrong in Discord."""

    async def failing():
        return {name: words for name, words in (await doctor(HERE)).items() if name != "History"}

    return failing


def parts(sample):
    return list(components(sample.parts["view"].to_components()))


def test_every_kind_of_post_has_a_sample(samples):
    # These are not messages. The trial makes an event, but gives nobody a role or a place in its thread.
    other_work = {PostKind.EVENTS, PostKind.BELT, PostKind.FOLLOWERS}
    assert set(PostKind) - {sample.name for sample in samples} == other_work


def test_the_samples_are_at_their_largest(samples):
    named = {sample.name: sample for sample in samples}
    pages = [sample for sample in samples if sample.name.startswith("picker of 15 bouts")]
    assert sum("options" in part for page in pages for part in parts(page)) == 15
    assert len(parts(named["picker, with the most menus"])) >= 38
    for kind in (PostKind.REMINDER, PostKind.CHANGE):
        assert named[kind].parts["content"].count("<@9") >= MENTIONS_PER_POST
    [(_, _, alt_text)] = named[PostKind.BOUT].uploads
    assert "Round 5" in alt_text
    result = named[PostKind.RESULT].parts["embed"].description
    assert all(words in result for words in ("Judges", "Earlier")), result
    assert len(named["forecasts"].parts["embed"]) > 3000
    assert all(named[name].uploads for name in (PostKind.GRID, PostKind.RECAP, PostKind.CHAMPION, "matchup"))


async def test_a_league_in_the_same_channel_is_left_as_it_was(samples, week):
    server, checks = week.server, []
    guild = server.bot.get_guild(server.guild.id)

    async def state():
        events = [event.id for event in await guild.fetch_scheduled_events()]
        posts = [
            (post.id, post.edited_at) for post in server.channel.history() if not post.interaction_metadata
        ]
        return events, posts, server.channel.threads, await week.points()

    await week.say(week.ann, week.event.bouts[0], week.event.bouts[0].outcome)
    await week.later()
    before = await state()
    await try_channel(server.bot, server.channel.id, checks.append)
    assert [check for check in checks if not check.ok] == []
    assert {"Thread", "Event", "Message (card)", "Clean-up"} <= {check.name for check in checks}
    assert before[0]
    assert await state() == before


async def test_it_pings_nobody_and_nothing_can_be_pressed(trial, discord, samples):
    assert await trial() == {}
    sent = [each for each in discord.requests if "/messages" in each.path and "content" in (each.json or {})]
    assert len(sent) == 2 * len(samples)
    for request in sent:
        assert request.json["allowed_mentions"] == {"parse": []}
        assert request.method == "PATCH" or request.json["flags"] & SILENT
        assert all(
            part["disabled"] for part in components(request.json.get("components")) if "custom_id" in part
        )
    [(thread_id, thread)] = discord.threads.items()
    assert sum(request.path == f"/channels/{thread_id}/messages" for request in sent) == 2
    assert thread["archived"]
    assert (discord.posts, discord.events, discord.seen["event"], discord.refusals) == ({}, {}, 1, [])


async def test_the_thread_is_deleted_where_that_is_allowed(trial, discord):
    discord.permissions |= MANAGE_THREADS
    assert await trial() == {}
    assert (discord.seen["thread"], discord.threads) == (1, {})


async def test_a_missing_permission_is_named_and_never_tried(trial, discord, samples):
    discord.permissions &= ~(THREADS | CREATE_EVENTS)
    found = await trial()
    assert list(found) == ["Thread", "Event"]
    assert "lacks Create Public Threads, Send Messages in Threads" in found["Thread"]
    assert "lacks Create Events" in found["Event"]

    discord.permissions &= ~ATTACH_FILES
    assert "lacks Attach Files" in (await trial())["Permissions"]
    assert (discord.seen["post"], discord.posts, discord.refusals) == (len(samples), {}, [])


async def test_a_refused_message_stops_no_other_and_what_stays_is_linked(trial, discord, samples):
    def refuse_pictures(body):
        if any(file["filename"].startswith("recap") for file in body["attachments"]):
            raise Refusal(400, 50035, "Invalid Form Body")

    def refuse_the_first(_):
        if discord.seen["delete"] == 1:
            raise Refusal(403, 50001, "Missing Access")

    discord.hooks |= {"edit": refuse_pictures, "delete": refuse_the_first}
    found = await trial()
    assert list(found) == ["Message (recap)", "Clean-up"]
    assert "code 50035: Invalid Form Body This is a fault in Cageside" in found["Message (recap)"]
    assert found["Message (recap)"].startswith("Posted, but not edited.")
    [left] = discord.posts.values()
    assert found["Clean-up"].endswith(f"/{CHANNEL}/{left['id']}")
    assert discord.seen["post"] == len(samples)


async def test_a_crash_leaves_nothing_behind(trial, discord, monkeypatch):
    monkeypatch.setattr("bot.doctor.channel.create_event", None)
    with pytest.raises(TypeError):
        await trial()
    assert discord.seen["post"]
    assert not discord.posts


async def test_an_id_that_is_no_text_channel_says_how_to_copy_one(server):
    for wrong in (123, server.guild.id, server.guild.create_voice_channel("Couch").id):
        checks = []
        await try_channel(server.bot, wrong, checks.append)
        [check] = checks
        assert check.finding == f"The bot sees no text channel with the id {wrong}."
        assert "Copy Channel ID" in check.remedy
