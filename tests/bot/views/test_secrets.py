"""Results that a league hides, and picks that are still open, leave no trace in anything that is shown.

Each rule is tested by playing the same days twice, and comparing every post, command and button.
"""

import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

import bot
from analytics.points import Call, Method
from bot.config import Settings
from tests.support.server import Server, answer, parts_of, text_of
from tests.support.walk import Walk
from tests.support.week import DAY, HOUR, MINUTE, fight_week, names, spoken

KO, SUB, DEC = Method.KO, Method.SUB, Method.DEC
QUESTION = "This could give away results"


@pytest.fixture
def play(snapshot, history, last_cards, first_poll, tmp_path):
    """Starts the same week again, with a card of three bouts and a league that has these settings."""

    @asynccontextmanager
    async def start(name, **settings):
        (folder := tmp_path / name).mkdir()
        shutil.copy(first_poll, Settings(data_dir=folder).database_file)
        async with fight_week(snapshot, history, last_cards, data_dir=folder) as week:
            for event in week.feed.events:
                for bout in event.bouts[3:]:  # If so many only vanished, the bot would wait for them.
                    week.feed.cancel(bout, listed=True)
            await week.later(7 * HOUR, times=2)
            for event in week.feed.events:
                del event.bouts[3:]
                event.lay_out()
            await week.later(7 * HOUR)
            await week.commish("league setup", **settings)
            await week.later()
            yield week

    return start


def assert_same(first, second):
    assert [*first.shown] == [*second.shown]
    differing = {
        label: (seen, second.shown[label])
        for label, seen in first.shown.items()
        if seen != second.shown[label]
    }
    assert not differing, "\n".join(
        f"{label}\n{one}\n{other}"[:6000] for label, (one, other) in differing.items()
    )


async def test_two_nights_that_differ_only_in_their_results_look_the_same_until_a_member_asks(play):
    async def night(name, results):
        async with play(name, spoilers="hide results", fight_night="channel") as week:
            walk, bouts, boss = Walk(week), week.event.bouts, week.server.commissioner
            times = [bout.live_at for bout in reversed(bouts)] + [week.event.ends_at + HOUR]
            for bout, result in zip(bouts, results, strict=True):
                bout.outcome = result
                await week.say(week.ann, bout, Call(0, KO, 2))
                await week.say(week.bob, bout, Call(1, SUB))
            # Each bout is followed in another way.
            for moment, way in zip(times, ("channel", "thread", "one message", "one message"), strict=True):
                await week.at(moment - MINUTE)
                await week.commish("league setup", fight_night=way)
                await week.at(moment + MINUTE)
                walk.read_channel()
            await week.later(HOUR)
            assert week.posts("🏁")
            await walk.use_everything(week.bob)
            question = await week.server.slash("leaderboard", week.bob)
            walk.asked_for = text_of(answer(await week.bob.click(question, label="Show results")))
            await walk.use_everything(boss, only=("commish", "league"))
            await week.later()
            walk.read_channel()
            return walk

    first = await night("first", [Call(0, KO, 2), Call(0, DEC, 3), Call(0, SUB, 1)])
    second = await night("second", [Call(1, SUB, 1), Call(1, KO, 3), "draw"])
    assert_same(first, second)
    assert "🥇 Ann" in first.asked_for
    assert "🥇 Bob" in second.asked_for


async def test_two_weeks_that_differ_only_in_someones_open_picks_look_the_same_to_everyone_else(play):
    async def days(name, calls):
        async with play(name) as week:
            walk, bouts = Walk(week), week.event.bouts
            for bout, call in zip(bouts, calls, strict=True):
                await week.say(week.ann, bout, call)
                await week.say(week.bob, bout, Call(0, KO, 1))
            bouts[0].rounds = 3
            week.feed.cancel(bouts[2], listed=True)
            await week.later(7 * HOUR)
            await week.at(week.event.starts_at - HOUR)
            walk.read_channel()
            own = await week.server.says("picks", week.ann)
            await walk.use_everything(week.bob)
            # A lock or a result would show the picks, after a question.
            await walk.use_everything(week.server.commissioner, only="league")
            for command, options in {
                "pick": {"member": week.ann, "pick": spoken(bouts[1], Call(0))},
                "void": {},
            }.items():
                walk.shown[command] = re.sub(r"\d{15,}", "#", await week.rule(command, bouts[1], **options))
            await week.later()
            walk.read_channel()
            return walk, own

    first, first_own = await days("first", [Call(0, KO, 5), Call(0), Call(1, DEC)])
    second, second_own = await days("second", [Call(1, SUB, 1), Call(1, DEC), Call(0, KO, 2)])
    assert_same(first, second)
    assert first_own != second_own


def test_no_reply_goes_round_the_gate():
    sends = re.compile(
        r"followup\.send|edit_original_response|response\.(send_message|edit_message|autocomplete)"
    )
    root = Path(bot.__file__).parent
    senders = {path.name for path in root.rglob("*.py") if sends.search(path.read_text("utf-8"))}
    assert senders == {"reply.py"}


@pytest.fixture
async def hidden(week):
    """The morning after a card on which Ann earned four points."""
    await week.say(week.ann, week.event.bouts[0], Call(0, KO, 2))
    await week.commish("league setup", spoilers="hide results")
    await week.finish()
    return week


async def test_one_answer_holds_for_one_member_until_the_next_card_locks(hidden):
    server = hidden.server
    question = await server.slash("picks", event=hidden.event.name)
    assert QUESTION in text_of(question)
    assert "**+4**" in text_of(answer(await hidden.ann.click(question, label="Show results")))
    await server.simulation.restart()
    board = await server.slash("leaderboard")
    assert board.ephemeral
    assert "Ann **4**" in text_of(board)
    assert QUESTION in await server.says("leaderboard", hidden.bob)

    second = hidden.feed.events[1]
    await hidden.at(second.starts_at + MINUTE)
    assert f"results from **{second.name}**" in await server.says("leaderboard")
    assert "**+4**" in await server.says("picks", event=hidden.event.name)


async def test_a_question_from_before_a_restart_is_still_answered(hidden):
    question = await hidden.server.slash("leaderboard")
    await hidden.later(HOUR)
    assert "Ask me again" in text_of(answer(await hidden.ann.click(question, label="Show results")))
    assert "Ann **4**" in await hidden.server.says("leaderboard")
    await hidden.ann.click(await hidden.server.slash("deleteme"), label="Erase my data")
    assert QUESTION in await hidden.server.says("leaderboard")


async def test_what_cannot_give_the_card_away_is_answered_at_once_and_in_public(hidden):
    server, second = hidden.server, hidden.feed.events[1]
    fought = {name for bout in hidden.event.bouts for name in names(bout)}
    rested = next(name for bout in second.bouts for name in names(bout) if name not in fought)
    for command, options in {"fighter": {"name": rested}, "card": {"event": second.name}}.items():
        reply = await server.slash(command, **options)
        assert not reply.ephemeral
        assert QUESTION not in text_of(reply)
    assert "Saved" in await hidden.say(hidden.ann, second.bouts[0], Call(0))
    assert QUESTION in await server.says("fighter", name=names(hidden.event.bouts[0])[0])

    # Once history has the card, it is in every rating and ranking.
    await hidden.later(2 * DAY)
    await hidden.mirror_catches_up()
    assert QUESTION in await server.says("fighter", name=rested)
    assert QUESTION in await server.says("rankings")


async def test_a_public_reply_is_never_turned_into_a_result(week):
    await week.say(week.ann, week.event.bouts[0], Call(0, KO, 2))
    public = await week.server.slash("fighter", name=names(week.event.bouts[0])[0])
    before, page = (
        text_of(public),
        next(part for part in parts_of(public) if "label" in part and not part.get("disabled")),
    )
    await week.commish("league setup", spoilers="hide results")
    await week.finish()
    await week.ann.click(week.posts("🏁")[0], label="Show me")
    turned = answer(await week.ann.click(public, custom_id=page["custom_id"]))
    assert turned.ephemeral
    assert QUESTION not in text_of(turned)
    assert text_of(public) == before


async def test_switching_covers_and_uncovers_what_is_posted_and_the_thread_says_it_all(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, Call(0, KO, 2))
    await week.at(main.live_at)
    await week.at(main.ends_at)
    await week.finish()
    [before] = map(text_of, week.posts("🏁"))
    assert "shut" not in text_of(week.posts("🥊")[0])

    await week.commish("league setup", spoilers="hide results")
    [recap] = week.posts("🏁")
    assert "Ann" not in text_of(recap)
    assert not recap.attachments
    assert "leave it shut" in text_of(week.posts("🥊")[0])
    assert "wins by" in text_of(week.server.thread_posts[-1])
    copy = answer(await week.bob.click(recap, label="Show me"))
    assert copy.ephemeral
    assert text_of(copy) == before

    await week.commish("league setup", spoilers="show results")
    assert [*map(text_of, week.posts("🏁"))] == [before]


async def test_outside_a_league_there_is_no_best_pick_for_a_bout_that_one_hides(week):
    first, second = names(week.event.bouts[0])
    outside = Server(week.server.simulation, "Strangers", member="Stranger")
    await outside.env.settle()

    async def said():
        by_dm = text_of(answer(await week.ann.user.slash("matchup", a=first, b=second)))
        in_server = await outside.says("matchup", a=first, b=second), await outside.says("card")
        return [bool(re.search("Best( pick)?: ", text)) for text in (by_dm, *in_server)]

    assert await said() == [False] * 3
    await week.commish("league setup", best_pick="show")
    assert await said() == [True] * 3


async def test_a_card_with_no_winner_has_a_recap_like_any_other(play):
    async with play("draws", spoilers="hide results") as week:
        await week.say(week.ann, week.event.bouts[0], Call(0))
        for bout in week.event.bouts:
            bout.outcome = "draw"
        await week.finish()
        [recap] = week.posts("is over. See who won the night.")
        assert "nobody scored" in text_of(answer(await week.ann.click(recap, label="Show me")))


async def test_a_result_entered_early_on_the_next_card_leaves_the_last_one_hidden(hidden):
    bout = hidden.feed.events[1].bouts[0]
    await hidden.server.commissioner.click(hidden.posts("🏁")[0], label="Show me")
    await hidden.insist("result", bout, winner=names(bout)[0], method="dec")
    assert QUESTION in await hidden.server.says("picks", event=hidden.event.name)
