"""Walks every command and every button, as a commissioner, a member and a stranger from another server."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select

from analytics.points import Call, Method, full_calls
from bot.demo.fiction.history import LONG_NAME
from bot.feeds.cards import FeedAthlete
from bot.league.cards import current_event, load_card
from bot.league.picks.store import save_picks
from bot.league.players import Member
from bot.views.buttons import Action, read_action_id
from db.base import Base
from tests.support.server import Server, answer, parts_of, text_of
from tests.support.walk import commands, options_for
from tests.support.week import DAY, HOUR, MINUTE, spoken

COMMISSIONERS_ONLY = re.compile(r"commish .*|league (setup|import|undo-import)")
PRIVATE_WORDS = ("Ann", "Bob", "Secret Cup", "Hidden Hero", "private reason")


async def stored(week):
    async with week.server.bot.database.read() as session:
        return {
            name: (await session.execute(select(table))).all()
            for name, table in Base.metadata.tables.items()
            if name not in ("posts", "changes")
        }


@pytest.fixture
async def played(week):
    """A league with a card played, a result disputed, and things of its own."""
    main = week.event.bouts[0]
    for member in (week.ann, week.bob):
        await week.say(member, main, Call(0, Method.KO, 2))
    await week.commish("commish add-event", name="Secret Cup", starts="in 30d", reason="private reason")
    await week.commish(
        "commish add-bout",
        event=week.feed.events[1].name,
        first="Hidden Hero",
        second="Nobody Known",
        reason="private reason",
    )
    await week.at(week.event.starts_at - HOUR)
    await week.finish()
    main.outcome = "nc"
    await week.later(DAY)
    return week


def _kind(button):
    """One bout's buttons are much like another's, and one page's."""
    action, arguments = read_action_id(button["custom_id"])
    return (action,) if action in (Action.BOUT, Action.BOUT_PAGE, Action.PAGE) else (action, *arguments)


async def test_a_member_cannot_use_a_commissioners_commands_or_buttons(played):
    server, before = played.server, await stored(played)
    for command in commands(server.bot):
        said = (
            await server.says(command.qualified_name, **options_for(command, played, server))
            if command.name != "reminders"
            else ""
        )
        assert ("Only a commissioner" in said) == bool(
            COMMISSIONERS_ONLY.fullmatch(command.qualified_name)
        ), command.qualified_name

    seen, messages = (
        set(),
        [*server.posts, *[await server.slash(name) for name in ("leaderboard", "pick", "picks", "card")]],
    )
    while messages:
        # Read afresh each time, since a button can replace its own message.
        buttons = {_kind(part): part for part in parts_of(messages[-1]) if {"label", "custom_id"} <= {*part}}
        # Fill the rest makes the member's own picks.
        usable = (each for each in buttons if not buttons[each].get("disabled") and each[0] != Action.FILL)
        kind = next((each for each in usable if each not in seen), None)
        if kind is None:
            messages.pop()
            continue
        seen.add(kind)
        result = await server.member.click(messages[-1], custom_id=buttons[kind]["custom_id"])
        assert result.acknowledged
        if not result.modal:
            assert ("Only a commissioner" in text_of(answer(result))) == (kind[0] == Action.RESCORE)
            messages.append(answer(result))
    assert {action for action, *_ in seen} >= {
        Action.RESCORE,
        Action.PICKER,
        Action.RACE,
        Action.LOG,
        Action.TYPE,
        Action.BOUT_PAGE,
        Action.CARD,
    }
    assert await stored(played) == before


async def test_the_commissioner_role_works_but_cannot_hand_itself_on(week):
    server = week.server
    role = server.guild.create_role("Commish")
    deputy = server.guild.add_member(server.env.create_user("Deputy"), roles=[role])
    options = {"event": week.event.name, "reason": "why not"}
    assert "Only a commissioner" in await server.says("commish skip", deputy, **options)
    await week.commish("league setup", role=role)
    assert "Skipped" in await server.says("commish skip", deputy, **options)
    assert "Manage Server" in await server.says("league setup", deputy, role=server.guild.default_role)
    await week.commish("league setup", role=server.guild.default_role)
    assert "Only a commissioner" in await server.says("commish skip", deputy, **options)


async def test_one_server_never_sees_or_changes_anothers_league(played):
    ours, theirs = played.server, Server(played.server.simulation, "Strangers", member="Stranger")
    await theirs.env.settle()
    before = [await ours.says(name) for name in ("leaderboard", "league log", "picks", "card")]
    await theirs.says("league setup", theirs.commissioner)
    await played.later()

    seen = []
    for command in commands(ours.bot):
        name, options = command.qualified_name, options_for(command, played, theirs)
        reply = await theirs.slash(name, theirs.commissioner, **options)
        seen.append(text_of(reply).replace("called Ann", ""))
        seen += [
            theirs.png(reply, n).decode()
            for n, file in enumerate(reply.attachments)
            if file.filename.endswith(".csv")
        ]
        for option in (option for option in command.parameters if option.autocomplete):
            seen += [
                choice["name"]
                for choice in await theirs.autocomplete(name, option.display_name, "", theirs.commissioner)
            ]
    for id_ in range(1, 30):  # Autocomplete's values can be typed, too.
        seen.append(await theirs.says("picks", event=f"#{id_}") if id_ < 5 else "")
        seen.append(await theirs.says("commish void", theirs.commissioner, bout=f"#{id_}", reason="mischief"))
    seen += map(text_of, theirs.posts)

    assert not [word for word in PRIVATE_WORDS if re.search(rf"\b{word}\b", "\n".join(seen))]
    assert [await ours.says(name) for name in ("leaderboard", "league log", "picks", "card")] == before


async def test_every_command_is_one_that_discord_accepts_and_help_names(server):
    helped = await server.says("help")
    for command in commands(server.bot):
        name = (command.root_parent or command).name
        assert f"/{name}" in helped or name == "help"
        for described in (command, *command.parameters):
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", getattr(described, "display_name", described.name))
            assert 1 <= len(described.description) <= 100
            assert described.description != "…", (
                f"/{command.qualified_name} {described.name} has no description"
            )


async def test_a_long_card_with_two_hundred_players_stays_inside_discords_limits(new_week):
    week, bot, league_id = new_week, new_week.server.bot, new_week.server.guild.id
    week.event.name = "UFC Fight Night: " + "Nurmagomedov_Dvalishvili " * 3
    while len(week.event.bouts) < 15:
        week.event.bouts.append(replace(week.event.bouts[-1], id=f"7{len(week.event.bouts)}"))
    for number, bout in enumerate(week.event.bouts):
        bout.athletes = tuple(
            FeedAthlete(
                f"8{number}{side}",
                f"{'AB'[side]}{chr(100 + number)} {LONG_NAME}-{'AB'[side]}{chr(100 + number)}",
            )
            for side in (0, 1)
        )
        bout.rounds = 5
    week.event.lay_out()
    await week.later(HOUR, times=3)
    await week.commish("league setup", lock="first bell")
    async with bot.database.read() as session:
        card = await load_card(
            session, league_id, (await current_event(session, league_id, week.clock.now)).id
        )
    for number in range(200):
        picks = {
            entry.bout.id: full_calls(5)[(number * (3 + place) + number // 22) % 22]
            for place, entry in enumerate(card.bouts[:14])
        }
        await save_picks(
            bot.database,
            week.clock,
            Member(league_id, 10**18 * 9 + number, f"{number:03}" + "_W*" * 9 + "WW"),
            picks,
        )
    assert "Saved 15" in await week.server.says(
        "pick", picks=", ".join(spoken(bout, Call(0)) for bout in week.event.bouts)
    )
    picker, menus = await week.server.slash("pick"), set()
    for _ in range(15):
        menus |= {part["custom_id"] for part in parts_of(picker) if "options" in part}
        [onward] = [part for part in parts_of(picker) if part.get("label", "").startswith("Page ")]
        await week.ann.click(picker, label=onward["label"])
    assert len(menus) == 15
    assert "Overview" in str(parts_of(answer(await week.ann.click(picker, label="Go bout by bout"))))

    week.feed.replace(week.event.bouts[3], 0)
    for moment in (
        week.event.starts_at - 5 * HOUR,
        week.event.starts_at + MINUTE,
        week.event.starts_at + timedelta(hours=3),
    ):
        await week.at(moment)
    await week.finish()
    for words in ("⏰", "are void"):
        assert sum(post.content.count("<@") for post in week.posts(words)) == 201
    assert len(week.posts("🏁")) == 1
    board = await week.server.slash("leaderboard")
    assert "more players" in str(parts_of(board))
    assert "Ann" in text_of(board)
    assert (await week.server.says("picks")).count(" over ") == 15
