"""What goes into writing a post, and what comes out."""

import hashlib
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import discord
from discord import ui
from pydantic_core import to_json

from analytics.maths import Array
from analytics.xr.live import LiveRound
from bot.charts.canvas import DataDate
from bot.league.cards import Card
from bot.league.live.rounds import load_rounds
from bot.league.live.scorecards import Scores, load_scores
from bot.league.outbox import PostKind
from bot.league.standings.night import Night, load_night
from bot.reports.base import Report
from bot.views.buttons import mark, row_of
from bot.views.pictures import stacked
from bot.views.reply import stateless, with_notice
from db.league import League, Player, Post

if TYPE_CHECKING:
    from bot.app import Cageside

T = TypeVar("T")

# These are made of components even while they have no picture, since Discord can't turn such a message back.
WITH_PICTURES = {PostKind.GRID, PostKind.RECAP, PostKind.CHAMPION}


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
    def round_weights(self) -> Array | None:
        """The round model, once history is loaded."""
        return self.bot.history.snapshot.round_weights if self.bot.history.ready else None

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
            bouts = (await self.card()).bouts
            async with self.bot.database.read() as session:
                self.loaded[key] = await load_rounds(session, bouts, self.round_weights)
        return cast("dict[int, list[LiveRound]]", self.loaded[key])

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
        picture = None
        if self.report:
            assert isinstance(self.report.draw, partial)
            picture = self.report.alt, self.report.draw.args
        buttons = [(each.label, each.url or each.custom_id, each.style.name) for each in self.buttons]
        parts = self.content, self.embed.to_dict() if self.embed else None, buttons, picture
        return hashlib.sha256(to_json(parts, fallback=str)).hexdigest()[:32]

    async def message(self, bot: "Cageside", post: Post) -> tuple[dict[str, Any], list[discord.File]]:
        """The arguments that send this post or edit it in, and its files."""
        buttons: list[Any] = [mark(self.buttons[0], post.nonce), *self.buttons[1:]]
        content = with_notice(bot, self.content)
        if post.kind not in WITH_PICTURES:
            return {"content": content or None, "embed": self.embed, "view": row_of(*buttons)}, []
        pictures = (await bot.renderer.run(self.report.drawn)).pictures if self.report else []
        galleries, files = stacked(pictures, post.kind)
        view = stateless(
            ui.LayoutView(timeout=None), ui.TextDisplay(content), *galleries, ui.ActionRow(*buttons)
        )
        # Discord turns an older message into one of components only if its content is cleared.
        return {"content": None, "embed": None, "view": view}, files
