from bot.config import Settings
from bot.demo.show import staged
from tests.server import answer, parts_of, text_of


async def test_a_visitor_picks_moves_time_on_and_reads_the_leaderboard(clock):
    settings = Settings()
    async with staged(settings, clock.now, print) as show:
        you, channel = show.guild.commissioner, show.guild.channel
        card = next(post for post in channel.history() if post.embeds and post.components)
        picker = answer(await you.click(card, label="Make picks"))
        menu = next(part for part in parts_of(picker) if "options" in part)
        await you.select(picker, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
        for label in ("⏩ Skip to the main card's lock", "⏩ Skip to the end of the night"):
            await you.click(channel.last_message, label=label)

        board = text_of(answer(await you.slash(channel, "leaderboard")))
        assert all(name in board for name in ("You", "Priya", "Cageside"))
        assert any("🏁" in post.content for post in channel.history())
        assert all("fictional" in text_of(message) for message in channel.history(viewer=you))
    assert not settings.data_dir.exists()
