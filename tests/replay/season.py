"""The script of a season: what happens when, and which faults strike each card."""

import asyncio
import heapq
import os
import random
import re
import sys
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import chain, count, cycle, repeat

import pandas as pd

from analytics.fitting import fit
from analytics.names.surnames import surnames
from analytics.points import Call, Method
from bot.common.errors import CagesideError
from bot.demo.espn.cards import BREAK
from bot.demo.espn.faults import LATEST_RECOUNT
from bot.league.formats import TOTAL, Format
from bot.league.ingest.espn_poller import LIVE
from bot.league.wording import versus
from tests.replay.audit import Books
from tests.replay.calibration import chances_and_wins, wrong_certainties
from tests.replay.players import Players
from tests.support.server import content_of, text_of
from tests.support.week import DAY, HOUR, MINUTE, fight_week, names

SECOND = timedelta(seconds=1)
FEWEST_TO_FIT = 300
POSTED_XR = re.compile(r"Round (\d): (.+) >?(\d+)% xR")
UPSET, FILLS = 2, 2  # The season's, unless others are asked for.


@dataclass
class Outcome:
    export: bytes
    totals: Counter
    tally: Counter
    failures: list
    live: dict  # xR as posted, by fight and round.
    chances: list  # To win the night, each with whether it came true.


class Season:
    def __init__(self, week, history, seed, followed, format_, upset, fills):
        self.week, self.feed, self.random = week, week.feed, random.Random(seed)
        self.feed.add_recorded_faults(random.Random(seed))
        self.books = Books(history, upset, fills)
        self.players = Players(week, self.books, self.random)
        self.events = list(week.feed.events)
        self._agenda, self._order = [], count()
        self._asleep, self._format = False, format_
        self.followed = self.events[:followed]  # Polled as on the night.
        self.live = {}
        self.unseen = set()  # The cards whose true locks the bot doesn't know in time.
        faults = [
            self.replacement,
            self.vanishing,
            self.corner_swap,
            self.flapping,
            self.missing_method,
            self.discord_errors,
            self.deleted_message,
            self.correction,
            self.reverted_correction,
            self.restarts,
            self.restarts,
            self.new_athlete_id,
            self.listed_again,
            self.false_start,
            self.clock_jump,
            self.voided_and_restored,
        ]
        self._faults = cycle(self.random.sample(faults, len(faults)))
        outages = [
            None,
            self.short_outage,
            self.long_outage,
            self.postponement,
            self.early_start,
            self.downtime,
        ]
        # Each of the last two would lose another whole night's rounds to a season that is followed.
        self._outages = chain(outages[:4], repeat(None)) if followed > 1 else cycle(outages)

    def at(self, moment, action=None, *arguments):
        """With no action, the bot does its due work."""
        heapq.heappush(self._agenda, (moment, next(self._order), action or self.tick, arguments))

    async def play(self):
        for event, following in zip(self.events, [*self.events[1:], None], strict=True):
            self.plan(event, alone=following is None or following.starts_at > event.starts_at + 6.5 * DAY)
        for event in self.followed:
            for moment in _polls_that_matter(event):
                self.at(moment, self.poll)
            self.at(event.ends_at + 20 * MINUTE, self.read_the_thread, event)
        self.feed.events.clear()  # Each is announced three weeks ahead, or before the last one's week.
        self.at(self.week.clock.now - SECOND, self.set_up)
        while self._agenda:
            moment, _, action, arguments = heapq.heappop(self._agenda)
            self.week.clock.now = max(moment, self.week.clock.now)
            if asyncio.iscoroutine(done := action(*arguments)):
                await done

    async def set_up(self):
        await self.week.commish("league setup")
        best_cards = Format.from_text(self._format).best_cards
        options = {"best_cards": best_cards} if best_cards else {"format": self._format}
        options |= {"upset": self.books.upset, "fills": self.books.fills}
        await self.week.commish("commish season", reason="A fair table", **options)

    async def tick(self):
        if not self._asleep:
            await self.week.at(self.week.clock.now)

    async def poll(self):
        """Only the work that follows a night, since there are tens of thousands of these."""
        jobs = self.week.server.bot.jobs
        if not self._asleep:
            await jobs.poller.poll()
            await jobs.poller.rounds.poll()
            await jobs.sender.deliver()

    def plan(self, event, *, alone):
        start, meetings = event.starts_at, Counter(frozenset(bout.athletes) for bout in event.bouts)
        for bout in event.bouts:
            if meetings[frozenset(bout.athletes)] > 1:
                self.feed.cancel(
                    bout
                )  # A pick belongs to a pairing, so a same-night rematch can't be played.
        earlier = [each.starts_at - 4 * DAY for each in self.events[: self.events.index(event)][-1:]]
        self.at(min([start - 20 * DAY, *earlier]), self.feed.events.append, event)
        for before in (2.9 * DAY, 2.8 * DAY, 2 * DAY, DAY + MINUTE, 5 * HOUR):
            self.at(start - before)
        self.plan_picks(event)
        for segment in {bout.segment for bout in event.listed}:
            self.at(event.starts[segment] - SECOND, self.at_the_lock, event, segment)
        for bout in event.listed:
            self.at(bout.ends_at + 30 * SECOND)
            if isinstance(bout.outcome, Call) and bout.outcome.method is None:
                self.at(start + 2.2 * DAY, self.rule, "void", event, bout)
        for after in (20 * MINUTE, 40 * MINUTE, 12 * HOUR, 2.3 * DAY):
            self.at(event.ends_at + after)
        self.at(start + 2 * DAY, self.week.mirror_catches_up)
        wins = [bout for bout in event.listed if isinstance(bout.outcome, Call) and bout.outcome.method]
        for bout, fault in zip(self.random.sample(wins, min(3, len(wins))), self._faults, strict=False):
            self.books.tally[fault.__name__.replace("_", " ")] += 1
            fault(event, bout)
        if alone and (outage := next(self._outages)):
            self.books.tally[outage.__name__.replace("_", " ")] += 1
            outage(event)

    def plan_picks(self, event):
        start, players = event.starts_at, self.players
        present = players.attend(event, (self.events.index(event) + 1) / len(self.events))
        if earlier := self.events[: self.events.index(event)]:  # In the week of the card before.
            self.at(
                earlier[-1].starts_at - 2.45 * DAY, players.pick_ahead, self.random.choice(present), event
            )
        for member in present:
            self.at(start - 2.5 * DAY, self.some_picks, member, event, 0.85)
            self.at(start - DAY, self.some_picks, member, event, 0.15)
        self.at(start - 5 * HOUR, players.fill_the_rest, self.random.choice(present), event)
        for before in (2.5 * DAY, 5 * HOUR):
            self.at(start - before, players.note_underdogs, event)
        self.at(start + 2.15 * DAY, players.note_favourites, event)

    async def some_picks(self, member, event, share):
        if bouts := [bout for bout in event.listed if self.random.random() < share]:
            await self.players.pick(member, event, bouts)

    async def at_the_lock(self, event, segment):
        """A pick in the last second counts. One a second later doesn't, though no job has run between."""
        if event in self.unseen:
            return
        member, lock = self.random.choice(self.players.present[event]), event.starts[segment]
        bout = self.random.choice([bout for bout in event.listed if bout.segment == segment])
        await self.players.pick(member, event, [bout])
        await self.players.note_underdogs(event)
        await self.players.snoop(event, [bout for bout in event.listed if event.starts[bout.segment] >= lock])
        self.at(lock, self.players.try_late, member, await self.players.open_picker(member, event), bout)
        self.at(lock)

    def read_the_thread(self, event):
        for bout in event.listed:
            for post in self.week.server.thread_posts:
                headline = content_of(post).partition("\n")[0].replace("\\", "")
                if all(name in headline for name in names(bout)):
                    for round_, name, share in POSTED_XR.findall(text_of(post)):
                        is_second = name != surnames(names(bout))[0]
                        self.live[bout.fight_id, int(round_)] = abs(is_second - int(share) / 100)

    async def rule(self, command, event, bout, call=None):
        server, options = self.week.server, {}
        if call:
            options = {
                "winner": names(bout)[call.side],
                "method": call.method.value,
                "round": min(call.round, bout.rounds),
            }
        [choice, *_] = await server.autocomplete(
            f"commish {command}", "bout", f"{versus(names(bout))} {event.starts_at.year}", server.commissioner
        )
        said = await self.week.commish(
            f"commish {command}", bout=choice["value"], reason=event.name, **options
        )
        # After an outage the mirror may have scored the bout rightly already.
        accepted = said.startswith("✅") or "changes nothing" in said
        self.books.expect(accepted, f"The commissioner was refused: {said}")

    def replacement(self, event, bout):
        """Someone else is booked at first, and history's opponent steps in."""
        booked = self.feed.replace(
            bout, 1, f"Sam Standby{'x' * self.random.randrange(3)}", same_id=self.random.random() < 0.5
        )
        self.at(event.starts_at - 2.1 * DAY, self.feed.cancel, booked)
        self.at(event.starts_at - 2.1 * DAY, self.feed.restore, bout)
        for member in self.players.present[event][:6]:
            self.at(event.starts_at - DAY, self.players.pick, member, event, [bout])

    def vanishing(self, event, bout):
        self.at(event.starts_at - 2 * DAY + MINUTE, self.feed.cancel, bout)
        for step in range(1, 5):
            self.at(event.starts_at - 2 * DAY + step * 20 * MINUTE)
        self.at(event.starts_at - 1.5 * DAY, self.feed.restore, bout)

    def corner_swap(self, event, bout):
        self.at(event.starts_at - 1.5 * DAY, self.feed.swap_corners, bout)

    def flapping(self, _, bout):
        self.feed.misreport(bout, _upset(bout), until=bout.ends_at + 3 * MINUTE)

    def missing_method(self, _, bout):
        self.feed.misreport(bout, Call(bout.outcome.side), until=bout.ends_at + 15 * MINUTE)

    def discord_errors(self, _, bout):
        def fail(method, path):
            self.week.server.env.inject_error(
                method, path, status=self.random.choice([429, 500, 403]), times=2
            )

        self.at(bout.live_at, fail, "POST", "/channels/*/messages")
        self.at(bout.live_at, fail, "PATCH", "/channels/*/messages/*")

    def deleted_message(self, _, bout):
        async def delete():
            for post in self.week.server.thread_posts[-1:]:
                await post.delete()

        self.at(bout.bell(1), delete)

    def correction(self, event, bout):
        """The feed stays wrong, and the commissioner puts it right."""
        if bout.outcome.round <= bout.rounds:
            self.feed.misreport(bout, _upset(bout))
            self.at(event.starts_at + 2.2 * DAY, self.rule, "result", event, bout, bout.outcome)

    def reverted_correction(self, event, bout):
        self.at(event.starts_at + 2.2 * DAY, self.rule, "result", event, bout, _upset(bout))
        self.at(event.starts_at + 2.3 * DAY, self.rule, "restore", event, bout)

    def restarts(self, event, bout):
        for moment in (event.starts_at - 2.4 * DAY, bout.ends_at):
            self.at(moment, self.week.server.simulation.restart)

    def new_athlete_id(self, event, bout):
        self.at(event.starts_at - 1.6 * DAY, self.feed.reissue, bout, self.random.randrange(2))

    def listed_again(self, event, _):
        self.at(event.starts_at - 1.7 * DAY, self.feed.relist, event)

    def false_start(self, event, bout):
        """One reply has the bout under way, or over."""
        moment = event.starts_at - 1.8 * DAY
        self.at(moment, self.feed.start, bout, moment - self.random.choice([MINUTE, HOUR]))
        self.at(moment)
        self.at(moment, self.feed.start, bout, bout.live_at)

    def clock_jump(self, event, _):
        async def jump():
            clock, now = self.week.clock, self.week.clock.now
            self.feed.clock = lambda: now
            await self.week.later(self.random.choice([-30, 5]) * DAY)
            clock.now, self.feed.clock = now, clock

        self.at(event.starts_at - 1.9 * DAY, jump)

    def voided_and_restored(self, event, bout):
        for command in ("void", "restore"):
            self.at(event.starts_at + 2.25 * DAY, self.rule, command, event, bout)

    def postponement(self, event):
        """The card is announced for a day earlier. That day's lock passes while ESPN is down."""
        start = event.starts_at
        self.at(start - 2.7 * DAY, self.feed.postpone, event, -2.2 * DAY)
        self.at(start - 2.6 * DAY)
        self.at(start - 2.3 * DAY, setattr, self.feed, "down", True)
        self.at(start - 2.15 * DAY)
        self.at(start - 2.15 * DAY, self.note_locks, event)
        self.at(start - 2.14 * DAY, self.feed.postpone, event, 2.2 * DAY)
        self.at(start - 2.14 * DAY, setattr, self.feed, "down", False)
        self.books.reopened.add(event.name)

    def note_locks(self, event):
        locked = [bout for bout in event.listed if event.starts[bout.segment] <= self.week.clock.now]
        self.books.locked |= {(event.name, frozenset(names(bout))) for bout in locked}

    def early_start(self, event):
        """ESPN last had the card a day later. Picks that are made once it is over must not count."""
        start = event.starts_at
        self.unseen.add(event)
        self.at(start - 4 * HOUR, self.feed.postpone, event, DAY)
        self.at(start - 4 * HOUR)
        self.at(start - 3 * HOUR, self.feed.postpone, event, -DAY)
        self.at(start - 3 * HOUR, setattr, self.feed, "down", True)
        self.at(event.ends_at + MINUTE, self.players.pick_the_winners, event)
        self.at(event.ends_at + 5 * MINUTE, setattr, self.feed, "down", False)
        self.books.reopened.add(event.name)

    def short_outage(self, event):
        fault = self.random.choice(["down", "empty", "partial"])
        self.at(event.starts_at - HOUR, setattr, self.feed, fault, True)
        self.at(event.starts_at + 2 * HOUR, setattr, self.feed, fault, False)

    def long_outage(self, event):
        """The mirror has to score the card."""
        self.at(event.starts_at - HOUR, setattr, self.feed, "status", 503)
        self.at(event.starts_at + 2.1 * DAY, setattr, self.feed, "status", 200)

    def downtime(self, event):
        self.at(event.starts_at - 6 * HOUR, setattr, self, "_asleep", True)
        self.at(event.starts_at + 1.9 * DAY, setattr, self, "_asleep", False)


def _polls_that_matter(event):
    """Of a night's polls at the real interval, those that can bear on a round's figures.

    They are a round's first and last, all of its break, the result's, and one for a late recount.
    """
    spans = []
    for bout in event.listed:
        spans += [(bout.ends_at, LIVE), (bout.ends_at + LATEST_RECOUNT, LIVE)]
        for round_ in range(1, bout.rounds_fought + 1):
            spans += [(bout.bell(round_), LIVE), (bout.horn(round_) - LIVE, LIVE + BREAK)]
    polls = (event.starts_at + poll * LIVE for poll in range((event.ends_at - event.starts_at) // LIVE))
    return [poll for poll in polls if any(start <= poll < start + length for start, length in spans)]


def _upset(bout):
    return Call(1 - bout.outcome.side, Method.SUB, 1)


async def _export(folder, server_id):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CAGESIDE_")}
    command = (sys.executable, "-m", "bot", "league", "export", "--server", str(server_id))
    process = await asyncio.create_subprocess_exec(
        *command,
        stdout=asyncio.subprocess.PIPE,
        cwd=folder,
        env=environment | {"CAGESIDE_DATA_DIR": str(folder), "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    return (await process.communicate())[0]


async def replay(
    history,
    year,
    folder,
    *,
    seed=1,
    snapshot=None,
    cards=None,
    followed=0,
    format_=TOTAL,
    upset=UPSET,
    fills=FILLS,
):
    """Plays the year's last `cards`, or all of them, and goes on into the new year.

    The first `followed` are polled as on the night.
    """
    event_ids = list(history.bouts.loc[history.bouts["date"].dt.year == year, "event_id"].unique())[
        -(cards or 0) :
    ]
    if not event_ids:
        raise CagesideError(f"The history has no card in {year}.")
    earlier = history.before(pd.Timestamp(year, 1, 1))
    # The first seasons have too little before them to fit on. Only the bot's own picks feel the difference.
    snapshot = snapshot or fit(earlier if len(earlier.bouts) >= FEWEST_TO_FIT else history)
    async with fight_week(
        replace(snapshot, fictional=False), history, event_ids, data_dir=folder, database_url=None
    ) as week:
        season = Season(week, history, seed, followed, format_, upset, fills)
        books = season.books
        await season.play()
        await week.at(max(week.clock.now, datetime(year + 1, 1, 2, tzinfo=UTC)))
        await week.later(HOUR)
        books.fill_missed_cards(season.events, [member.name for member in season.players.members])
        totals, shown = books.totals(format_), await week.points(season=str(year))
        books.expect(shown == dict(totals), f"/leaderboard shows {shown}, and the count is {dict(totals)}.")
        books.expect(
            len(week.posts(f"of {year}**")) == 1, "The champion was not crowned, or was crowned twice."
        )
        books.check_posts(week.server.posts, season.events)
        books.check_threads(week.server.channel.threads)
        books.tally.update({"cards": len(season.events), "posts": len(week.server.posts)})
        server_id = week.server.guild.id
        chances = await chances_and_wins(week.server.bot, server_id)
        books.failures += wrong_certainties(chances)
    export = await _export(folder, server_id)
    books.check_export(export)
    return Outcome(export, totals, books.tally, books.failures, season.live, chances)
