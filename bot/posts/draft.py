"""What goes into writing a post, and what comes out."""

import hashlib
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any, TypeVar, cast

import discord
from discord import ui
from pydantic_core import to_json

from analytics.forecast.outlook import Forecast
from analytics.snapshot import Snapshot
from analytics.xr.live import LiveRound
from bot.charts.canvas import DataDate
from bot.league.cards import Card, CardBout
from bot.league.live.forecasts import forecasts_so_far
from bot.league.live.rounds import load_rounds, load_totals
from bot.league.live.scorecards import Scores, load_scores
from bot.league.outbox import PostKind
from bot.league.standings.night import Night, load_night
from bot.league.standings.night_race import Contender, contenders_at
from bot.reports.base import Report
from bot.views.buttons import mark, row_of
from bot.views.pictures import stacked
from bot.views.reply import stateless, with_notice
from db.league import League, Player, Post

if TYPE_CHECKING:
    from bot.app import Cageside

T = TypeVar("T")

# These are made of components even while they have no picture, since Discord can't turn such a message back.
WITH_PICTURES = {PostKind.GRID, PostKind.BOUT, PostKind.RECAP, PostKind.CHAMPION}


@dataclass(frozen=True)
class PostContext:
    """What a writer may use.

    Once a post is sent, its words must follow from the league alone: the clock doesn't have it written again.
    So `now` is only for deciding whether it is still worth sending.
    """

    bot: "Cageside"
    league: League
    post: Post
    now: datetime
    loaded: dict[Hashable, Any] = field(default_factory=dict)  # Shared by the posts written together.

    @property
    def event_id(self) -> int:
        return self.post.event_id or 0

    @property
    def snapshot(self) -> Snapshot | None:
        return self.bot.history.snapshot if self.bot.history.ready else None

    @property
    def sent(self) -> bool:
        return self.post.message_id is not None

    def dated(self, day: date) -> DataDate:
        """The date for a picture's footer."""
        return DataDate(day, self.bot.history.ready and self.bot.history.snapshot.fictional)

    async def read(self, load: Callable[..., Awaitable[T]], *arguments: Hashable) -> T:
        """`load(session, *arguments)`, run once for all the posts that are written together."""
        if (key := (load, *arguments)) not in self.loaded:
            async with self.bot.database.read() as session:
                self.loaded[key] = await load(session, *arguments)
        return cast("T", self.loaded[key])

    async def card(self) -> Card:
        return (await self.night()).card

    async def night(self) -> Night:
        return await self.read(load_night, self.league.id, self.event_id)

    async def rounds(self) -> dict[int, list[LiveRound]]:
        """The rounds of each bout on the card, by its id."""
        if (key := (load_rounds, self.event_id)) not in self.loaded:
            card, snapshot = await self.card(), self.snapshot
            weights = (
                snapshot.past_forecasts.model_of(card.event.day.year).round_weights if snapshot else None
            )
            async with self.bot.database.read() as session:
                self.loaded[key] = await load_rounds(session, card.bouts, weights)
        return cast("dict[int, list[LiveRound]]", self.loaded[key])

    async def forecasts(self, entry: CardBout) -> list[Forecast]:
        """A bout's forecast before the bell, and after each round that it has completed."""
        card = await self.card()
        totals = await self.read(load_totals, tuple(each.bout.id for each in card.bouts))
        work = partial(forecasts_so_far, self.snapshot, entry, card.event.day, totals[entry.bout.id])
        return await self.bot.renderer.run(work)

    async def contenders(self, entry: CardBout | None = None) -> list[Contender]:
        """The chances to win the night: now, or as a bout that is over left them."""
        night, live = await self.night(), {}
        if entry is None or entry.result is None:
            under_way = (each for each in night.to_come if each.bout.period)
            live = {each.bout.id: (await self.forecasts(each))[-1] for each in under_way}
        return await self.bot.renderer.run(partial(contenders_at, night, entry, live))

    async def scores(self) -> dict[int, Scores]:
        """The members' scores for each bout on the card, by its id."""
        return await self.read(load_scores, tuple((await self.card()).bouts))


def mentions_of(players: Sequence[Player]) -> tuple[str, list[int]]:
    """Their mentions, and the users to ping. Those who turned reminders off are named, but not pinged."""
    mentions = " ".join(f"<@{player.user_id}>" for player in players)
    return mentions, [player.user_id for player in players if player.user_id and player.reminders != "off"]


@dataclass(frozen=True)
class Draft:
    """A post as it should read now. Its pictures are drawn only if it has to be sent or edited."""

    buttons: Sequence[ui.Button[ui.View]]  # At least one: the first carries the nonce.
    content: str = ""
    embed: discord.Embed | None = None
    report: Report | None = None  # For its pictures, in place of an embed.
    teaser: str = ""  # What a channel that hides results shows in its place. No result may change it.
    users: Sequence[int] = ()  # Only these users and roles are pinged.
    roles: Sequence[int] = ()
    winners: Sequence[int] = ()  # The players whom it names as the winners of a night or a season.

    def digest(self) -> str:
        """The same for two drafts only if they look the same. A picture is known by what it is drawn from."""
        picture = self.report and self.report.fingerprint()
        buttons = [(each.label, each.url or each.custom_id, each.style.name) for each in self.buttons]
        parts = self.content, self.embed.to_dict() if self.embed else None, buttons, picture
        return hashlib.sha256(to_json(parts, fallback=str)).hexdigest()[:32]

    async def components(
        self, bot: "Cageside", name: str, member: int | None = None
    ) -> tuple[list[ui.Item[Any]], list[discord.File]]:
        """Its text, its pictures and its rows of buttons, with the pictures' files."""
        pictures = (await bot.renderer.draw(self.report, member)).pictures if self.report else []
        galleries, files = stacked(pictures, name)
        buttons: Sequence[Any] = self.buttons
        rows: list[ui.Item[Any]] = [ui.ActionRow(*row) for _, row in groupby(buttons, lambda each: each.row)]
        return [ui.TextDisplay(self.content), *galleries, *rows], files

    async def message(self, bot: "Cageside", post: Post) -> tuple[dict[str, Any], list[discord.File]]:
        """The arguments that send this post or edit it in, and its files."""
        buttons: list[Any] = [mark(self.buttons[0], post.nonce), *self.buttons[1:]]
        content = with_notice(bot, self.content)
        if post.kind not in WITH_PICTURES:
            return {"content": content or None, "embed": self.embed, "view": row_of(*buttons)}, []
        items, files = await replace(self, buttons=buttons, content=content).components(bot, post.kind)
        view = stateless(ui.LayoutView(timeout=None), *items)
        # Discord turns an older message into one of components only if its content is cleared.
        return {"content": None, "embed": None, "view": view}, files
