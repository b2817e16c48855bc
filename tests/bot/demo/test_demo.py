import re
from contextlib import closing

from aiohttp import ClientSession, web
from sqlalchemy import select

from bot.config import Settings
from bot.demo.espn.server import LoopbackServer
from bot.demo.run import running_demo
from db.cards import Bout
from db.league import LeagueBout, RoundScore
from tests.support.server import answer, content_of, parts_of, text_of


async def scores_of_stopped_rounds(bot):
    scores = select(RoundScore).join(LeagueBout).join(Bout)
    async with bot.database.read() as session:
        return list(
            await session.scalars(scores.where(Bout.end_seconds > 0, RoundScore.round == Bout.period))
        )


async def test_a_visitor_picks_moves_time_on_and_reads_the_leaderboard(clock):
    settings = Settings()
    async with running_demo(settings, clock.now, print) as demo:
        you, channel, page = demo.guild.commissioner, demo.guild.channel, demo.page("UTC")
        card = next(post for post in channel.history() if post.embeds and post.components)
        picker = answer(await you.click(card, label="Make picks"))
        assert "move time on" in channel.history(viewer=you)[-1].content
        menu = next(part for part in parts_of(picker) if "options" in part)
        await you.select(picker, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
        refusal = await demo.friends[0].slash(channel, "league setup")
        assert "commissioner" in text_of(answer(refusal))
        assert not demo.simulation.env.errors
        scored = []
        while "the end of the night" not in (onward := parts_of(control := channel.last_message)[1])["label"]:
            await you.click(control, custom_id=onward["custom_id"])
            for post in channel.history():
                for button in [
                    part for part in parts_of(post) if part.get("custom_id", "").startswith("score")
                ][:1]:
                    scored.append(text_of(answer(await you.click(post, custom_id=button["custom_id"]))))
        await you.click(control, custom_id=onward["custom_id"])
        assert page.capture_time == demo.simulation.clock.now
        results = [text_of(post) for post in channel.history() if post.content.startswith("Result")]
        assert any(re.search(r"\*\*Judges.*↳[^\n]*Visitor", result, re.S) for result in results)
        assert any(re.search("wins by (KO|submission)", result) for result in results)
        said = [content_of(post) for post in channel.history()]
        assert next(each for each in said if each.startswith(("🔒", "Result"))).startswith("🔒")
        assert all("Priya" in card for card in scored)
        assert not await scores_of_stopped_rounds(demo.simulation.bot)

        board = text_of(answer(await you.slash(channel, "leaderboard")))
        assert all(name in board for name in ("Visitor", "Priya", "Cageside"))
        assert any("🏁" in text_of(post) for post in channel.history())
        assert all("fictional" in text_of(message) for message in channel.history(viewer=you))
        assert "None" not in text_of(answer(await you.slash(channel, "league status"))).replace(
            "None is held", ""
        )

        [control] = [post for post in channel.history() if "It is now" in post.content]
        assert control == channel.history(viewer=you)[-1]
        assert "The next card is open" in control.content
        await you.click(control, label="⏭️ Skip the night")
        assert sum("🏁" in text_of(post) for post in channel.history()) == 2
        assert "That was the last card" in channel.last_message.content
        assert not channel.last_message.components
    assert not settings.data_dir.exists()


async def test_a_stand_in_keeps_no_connection_alive_for_simcord_to_wait_on():
    with closing(LoopbackServer(web.Application())) as server:
        async with ClientSession() as session, session.get(server.url) as response:
            assert response.headers["Connection"] == "close"
