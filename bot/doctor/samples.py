"""One of every kind of message, each at its largest, made for the sample league by the bot's own code."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.commands.spreadsheets import text_file
from bot.doctor.sample_league import BOUTS, OVERTURNED, SampleIds, SampleLeague, sample_league
from bot.league.booked import pair_of
from bot.league.lifecycle.changes import Change
from bot.league.live.scorecards import load_scores
from bot.league.outbox import PostKind, new_nonce
from bot.league.outcomes import Source
from bot.league.picks.parser import ReadPick
from bot.league.picks.state import PickerState, load_state
from bot.league.picks.store import Receipt
from bot.league.picks.typed import Typed
from bot.league.seasons import season_on
from bot.league.spreadsheets.service import export
from bot.league.standings.leaderboards import load_board
from bot.league.standings.night import load_night
from bot.league.standings.table import winner_ids
from bot.posts.draft import PostContext
from bot.posts.writing import WRITERS
from bot.reports.current import current
from bot.reports.league.bout import bout_facts, load_step
from bot.reports.league.card import card_forecasts
from bot.reports.matchup.report import Matchup
from bot.views.bout_picker import bout_picker
from bot.views.card_forecasts import card_controls, forecasts_embed
from bot.views.cards import picks_embed
from bot.views.leaderboard import board_page
from bot.views.picker import pages_of, picker
from bot.views.receipt import receipt_message
from bot.views.reply import AnyView, message_of, stateless
from bot.views.reports import lookup_parts
from bot.views.scorecard import own_card
from bot.views.settings import settings_panel
from db.league import Post


@dataclass(frozen=True)
class Sample:
    name: str  # For a post, its `PostKind`.
    parts: dict[str, Any]  # The arguments that send it or edit it in.
    uploads: Sequence[tuple[bytes, str, str | None]]

    @classmethod
    def of(cls, name: str, parts: dict[str, Any], files: Sequence[discord.File]) -> "Sample":
        """Its buttons and menus are disabled, or a running bot would take their ids for a real card's."""
        for item in parts["view"].walk_children() if parts["view"] else ():
            if hasattr(item, "disabled"):
                item.disabled = True
        return cls(name, parts, [(file.fp.read(), file.filename, file.description) for file in files])

    def files(self) -> list[discord.File]:
        """New ones, since a request uses a file up."""
        return [discord.File(io.BytesIO(data), name, description=alt) for data, name, alt in self.uploads]


async def make_samples(ids: SampleIds) -> list[Sample]:
    async with sample_league(ids) as league:
        maker = _Maker(league)
        await maker.announce()
        await league.pick()
        await maker.show_pickers()
        await maker.answer_in_fight_week()
        league.lock()
        await maker.post(PostKind.WAITING)
        await league.fight()
        await maker.follow_the_night()
        await league.finish()
        await maker.sum_up()
        await league.vanish()
        await maker.post(PostKind.VANISHED)
        await maker.post(PostKind.ESPN_DOWN, since=league.bot.clock().isoformat())
        return maker.samples


class _Maker:
    def __init__(self, league: SampleLeague) -> None:
        self.samples: list[Sample] = []
        self._league = league
        self._bot = league.bot
        self._member = league.members[0]

    async def post(
        self, kind: PostKind, name: str = "", player_id: int | None = None, **details: Any
    ) -> None:
        """It counts as sent already, so that it is written whatever the league's way to follow a night."""
        post = Post(
            kind=kind,
            key=kind,
            event_id=self._league.event.id,
            player_id=player_id,
            details=details,
            nonce=new_nonce("0" * 12),
            message_id=1,
        )
        context = PostContext(self._bot, self._league.row, post, self._bot.clock())
        draft = await WRITERS[kind](context)
        assert draft, f"The sample league has no {kind} post."
        self.samples.append(Sample.of(name or kind, *await draft.message(self._bot, post)))

    def _reply(
        self,
        name: str,
        embed: discord.Embed | None = None,
        view: AnyView | None = None,
        files: Sequence[discord.File] = (),
    ) -> None:
        self.samples.append(Sample.of(name, message_of(self._bot, "", embed, view), files))

    async def _state(self, event_id: int) -> PickerState:
        async with self._bot.database.read() as session:
            return await load_state(session, self._member, event_id, self._bot.clock())

    async def announce(self) -> None:
        everyone = [player.id for player in self._league.players]
        season = season_on([], self._league.row.id, self._league.event.day)
        self._reply("settings", view=settings_panel(self._league.row, season, []))
        await self.post(PostKind.CARD)
        await self.post(PostKind.REMINDER, players=everyone)
        await self.post(PostKind.REMINDER, "direct reminder", everyone[0], players=everyone[:1])
        await self.post(PostKind.CHANGE, change=Change.EARLY, bout_id=None, players=everyone)
        await self.post(PostKind.NAMESAKE, guest=everyone[0], member=everyone[1])

    async def show_pickers(self) -> None:
        bot, first, second = self._bot, self._league.event, self._league.next_event
        state = await self._state(first.id)
        for page in range(len(pages_of(state.card.bouts))):
            self._reply(f"picker of {BOUTS} bouts, page {page + 1}", view=picker(state, second, page=page))
        self._reply("picker, with the most menus", view=picker(await self._state(second.id), first))
        before, entry = state.card.bouts[:2]
        async with bot.database.read() as session:
            step = await load_step(session, state, entry)
        last = Receipt([(before.bout, state.picks[before.bout.id])], [])
        self._reply(
            "picker, bout by bout", view=bout_picker(step, bout_facts(bot.history.snapshot, step), last)
        )

    async def answer_in_fight_week(self) -> None:
        bot, state = self._bot, await self._state(self._league.event.id)
        card, snapshot = state.card, bot.history.snapshot
        embed = forecasts_embed(card, card_forecasts(snapshot, card, state.now))
        self._reply("forecasts", embed, card_controls(card, state.now))

        picks = [(entry.bout, state.picks[entry.bout.id]) for entry in card.bouts]
        offered = [ReadPick(bout, call, "this is a sample") for bout, call in picks]
        embed, controls = receipt_message(Typed(Receipt(picks, []), offered), [])
        self._reply("typed picks", embed, stateless(ui.View(timeout=None), *controls))

        async with bot.database.read() as session:
            lookup = await current(session, Matchup(*pair_of(card.bouts[0].bout)), card.league_id, state.now)
        items, files = lookup_parts(lookup, await bot.renderer.look_up(snapshot, lookup))
        self._reply("matchup", view=stateless(ui.LayoutView(timeout=None), *items), files=files)

    async def follow_the_night(self) -> None:
        main = (await self._league.card()).bouts[0]
        await self.post(PostKind.GRID)
        await self.post(PostKind.LIVE)
        await self.post(PostKind.THREAD)
        await self.post(PostKind.BOUT, bout_id=main.bout.id)
        async with self._bot.database.read() as session:
            scores = (await load_scores(session, [main]))[main.bout.id]
        self._reply("scorecard", *own_card(main, scores, self._member.user_id))

    async def sum_up(self) -> None:
        bot, league, state = self._bot, self._league, await self._state(self._league.event.id)
        main, *earlier = [entry.bout.id for entry in state.card.bouts]
        await self.post(PostKind.RESULT, bout_id=main, earlier=earlier)
        await self.post(PostKind.RECAP)
        await self.post(PostKind.MORNING, player_id=league.players[0].id)
        async with bot.database.read() as session:
            night = await load_night(session, league.row.id, league.event.id)
        await self.post(PostKind.NEW_WINNER, winners=winner_ids(night.table))
        await self.post(PostKind.DISPUTE, bout_id=main, source=Source.MIRROR, result=OVERTURNED.code)
        await self.post(PostKind.LOG, entry_id=await league.log_an_act())
        await self.post(PostKind.MOVERS, fight_id=bot.history.snapshot.history.bouts["date"].idxmax())
        await self.post(PostKind.CHAMPION, season=str(state.card.event.day.year))
        self._reply("picks", picks_embed(state.card, self._member.name, state.picks, state.now, own=True))
        async with bot.database.read() as session:
            board = await load_board(session, league.row.id, state.now)
        self._reply("leaderboard", *board_page(board, 1, league.players[0]))
        self._reply("export", files=[text_file(await export(bot.database, league.row.id), "sample.csv")])
