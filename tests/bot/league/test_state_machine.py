"""Drives the real poller, jobs, picks and rulings through awkward weeks, against books of its own.

`TEST_STEPS=100000` runs that many steps in place of the usual few hundred.
"""

import asyncio
import os
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import Phase as HypothesisPhase
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import func, select

from analytics.points import Call, Method
from bot.common.errors import FeedError
from bot.feeds.cards import FeedAthlete, FeedBout, FeedCard, FeedResult, Listing, Phase, Segment
from bot.league.audit_log import Act
from bot.league.cards import CardBout, league_bouts
from bot.league.commissioner import players, rulings
from bot.league.ingest.espn_poller import EspnPoller
from bot.league.lifecycle.due import advance
from bot.league.outcomes import Result
from bot.league.picks.store import save_picks
from bot.league.players import Member, join
from bot.league.seasons import seasons_of
from bot.league.standings.table import standings
from bot.league.undo import undo_act
from db.copying import file_address
from db.database import Database
from db.league import FightNight, League, LogEntry, PickVersion
from db.migrate import migrate
from tests.bot.league.commissioner.helpers import act_and_check_points
from tests.support.posts import Channel

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
START = datetime(2025, 3, 11, 12, tzinfo=UTC)
NEVER = START + 1000 * DAY
STEPS, STEPS_A_RUN = int(os.environ.get("TEST_STEPS", 500)), 40
SURNAMES = (
    "Alder Birch Cedar Dogwood Elm Fir Gum Hazel Ivy Juniper Kapok Larch Maple Nutmeg Oak Pine Quince Rowan"
)
any_one = st.integers(0, 23)
new_id = map(str, count(1000)).__next__


@dataclass(eq=False)
class Fight:
    """Its first fighter wins by knockout in round 2. The rest is the test's books on it."""

    surnames: tuple[str, str]
    given: list[str] = field(default_factory=lambda: ["Zach", "Alex"])
    ids: list[str] = field(default_factory=lambda: [new_id(), new_id()])
    turned: bool = False
    picks: list = field(default_factory=list)  # Each confirmed one: its time, player, fighter and round.
    winner_by_hand: str | None = None
    void: bool = False
    told_start: datetime | None = None  # The last start that the bot was given.
    false_result: bool = False  # While every reply has its second fighter the winner.
    doubted: bool = False  # The last reply that listed it had it begun, falsely.
    may_show: bool = False
    may_reopen: bool = False
    shown: bool = False
    known_start: datetime | None = None  # The start and the card that the bot had at the last check.
    known_card: int | None = None


@dataclass(eq=False)
class Night:
    start: datetime
    fights: list[Fight]
    id: str = field(default_factory=new_id)
    listed: bool = True
    lie: str | None = None  # What the next reply gets wrong.
    lied_last: bool = False


class World:
    """What really happens, and an ESPN that reports it."""

    def __init__(self):
        self.now, self.skew, self.down = START, timedelta(), False
        self.unused = SURNAMES.split()
        self.fights = [Fight((self.unused.pop(), self.unused.pop())) for _ in range(5)]
        self.nights = [Night(START + 3 * DAY, self.fights[:3]), Night(START + 8 * DAY, self.fights[3:])]

    def clock(self):
        return self.now + self.skew

    def night_of(self, fight):
        return next((night for night in self.nights if fight in night.fights), None)

    def phase(self, fight):
        night = self.night_of(fight)
        since = self.now - night.start - night.fights.index(fight) * HOUR if night else -HOUR
        return Phase.SCHEDULED if since < timedelta() else Phase.LIVE if since < HOUR / 2 else Phase.FINAL

    def count_across_restarts(self):
        """It has no limit."""

    async def calendar(self, _year):
        if self.down:
            raise FeedError("Down.")
        return [Listing(night.id, "Night", night.start + 3 * HOUR) for night in self.nights if night.listed]

    async def card(self, event_id, _around, *, urgent):
        if self.down:
            raise FeedError("Down.")
        night = next((night for night in self.nights if night.id == event_id and night.listed), None)
        if night is None:
            return None
        days_early = all(
            min(night.start, each.told_start or self.now) > max(self.now, self.clock()) + DAY
            for each in night.fights
        )
        lie = night.lie if days_early and not night.lied_last else None
        night.lie, night.lied_last = None, bool(lie)
        start = self.clock() - HOUR if lie == "date" else night.start
        bouts = []
        for place, fight in enumerate(night.fights):
            said = "over" if fight.false_result else lie
            phase = {"live": Phase.LIVE, "over": Phase.FINAL}.get(said, self.phase(fight))
            fight.doubted = said in ("live", "over", "date") or (fight.doubted and said is not None)
            athletes = [
                FeedAthlete(fight.ids[side], f"{fight.given[side]} {fight.surnames[side]}") for side in (0, 1)
            ]
            result = (
                FeedResult("win", fight.ids[said == "over"], Method.KO, 2) if phase is Phase.FINAL else None
            )
            corners = tuple(athletes[:: -1 if fight.turned else 1])
            bouts.append(
                FeedBout(new_id(), corners, "", False, place + 1, Segment.MAIN, start, 3, phase, result)
            )
            if not lie:
                fight.may_reopen |= night.start > (fight.told_start or night.start)
                fight.told_start = night.start
        return FeedCard(event_id, "Night", start, tuple(bouts[lie == "lacks one" :]), complete=True)


class Weeks(RuleBasedStateMachine):
    def __init__(self, template, path, seen):
        super().__init__()
        self.loop, self.world, self.seen = asyncio.Runner(), World(), seen
        self.undoable = []  # Each act's log entry, fight and date, and how to undo it in the books.
        self.path = shutil.copy(template, path)
        self.start_bot()
        self.work()
        self.the_sender_runs()

    def start_bot(self):
        self.database = Database(file_address(self.path))
        self.poller = EspnPoller(self.database, self.world, self.world.clock)

    def work(self):
        self.loop.run(self.poller.poll())
        self.loop.run(advance(self.database, self.world.clock, feed_on=True))
        self.check_the_books(count_step=False)

    def read(self, question):
        async def ask():
            async with self.database.read() as session:
                return await question(session)

        return self.loop.run(ask())

    def entries(self):
        """The league's bouts, by the fight that each is."""
        rows = self.read(lambda session: session.execute(league_bouts(1))).all()
        by_names = {frozenset(fight.surnames): fight for fight in self.world.fights}
        entries = {
            by_names[frozenset(name.split()[1] for name in row[0].names)]: CardBout(*row) for row in rows
        }
        assert len(entries) == len(rows), "One fight is two bouts."
        return entries

    def fight(self, number):
        return self.world.fights[number % len(self.world.fights)]

    def coming(self, number):
        nights = [night for night in self.world.nights if night.start > self.world.now]
        return nights[number % len(nights)] if nights else None

    # Time.

    @rule(
        wait=st.sampled_from([MINUTE, 11 * MINUTE, 40 * MINUTE, 7 * HOUR, DAY, None]), running=st.booleans()
    )
    def time_passes(self, wait, running):
        world = self.world
        starts = [night.start + MINUTE for night in world.nights if night.start > world.now]
        world.now = world.now + wait if wait else min(starts, default=world.now + HOUR)
        # The bot gives a card up after a month without a word.
        if world.now > START + 20 * DAY:
            world.down, running = False, True
            for night in world.nights:
                night.listed = True
        if running:
            self.work()

    @rule(days=st.sampled_from([-400, -2, 2, 60]), number=any_one)
    def the_clock_jumps_and_comes_back(self, days, number):
        self.world.skew = days * DAY
        self.work()
        fight = self.fight(number)
        if days < 0 and (
            fight.shown or (self.world.phase(fight) is Phase.SCHEDULED and self.coming_fight(fight))
        ):
            self.pick(number, "Ann", 0, 2)
        self.world.skew = timedelta()
        self.work()

    def coming_fight(self, fight):
        return (night := self.world.night_of(fight)) and night.start > self.world.now

    @rule()
    def restart(self):
        self.loop.run(self.database.close())
        self.start_bot()

    # The feed.

    @rule()
    def the_feed_goes_down_or_comes_back(self):
        self.world.down = not self.world.down

    @rule(number=any_one, lie=st.sampled_from(["live", "over", "date", "lacks one"]))
    def one_reply_is_false(self, number, lie):
        if night := self.coming(number):
            night.lie = lie
            self.time_passes(11 * MINUTE, running=True)

    @precondition(lambda self: not self.world.down)
    @rule(number=any_one, before_the_lock=st.booleans(), replies=st.integers(1, 2))
    def a_result_is_given_and_taken_back(self, number, before_the_lock, replies):
        """To a card's last bout, two hours before the card or during its first bout."""
        world, night = self.world, self.coming(number)
        if not night or not night.listed or len(night.fights) < 2 or night.start < world.now + 2 * HOUR:
            return
        fight, poll = night.fights[-1], 11 * MINUTE if before_the_lock else MINUTE / 2
        world.now, night.lie = night.start - 2 * HOUR * before_the_lock, None
        for _ in range(2):
            self.time_passes(poll, running=True)
        before = self.entries().get(fight)
        if before is None or before.result or fight.told_start != night.start:
            return

        fight.false_result = True
        for reply in range(1, replies + 1):
            fight.may_show |= reply == 2
            self.time_passes(poll, running=True)
            entry = self.entries()[fight]
            assert not entry.open(world.now), "A bout that ESPN has over is open."
            assert bool(entry.result) == (reply == 2), "A result was scored on one reply, or not on two."
        fight.false_result = False
        for _ in range(replies):
            fight.may_reopen = replies == 2 and before_the_lock
            self.time_passes(poll, running=True)
        after = self.entries()[fight]
        assert after.result is None, "A result that was taken back still stands."
        assert after.open(world.now) or not before.open(world.now), "A false start left a bout closed."
        self.seen["results taken back"] += 1

    @rule(number=any_one, side=st.integers(0, 1), id_=st.booleans(), name=st.booleans(), corner=st.booleans())
    def an_athlete_changes(self, number, side, id_, name, corner):
        fight = self.fight(number)
        fight.ids[side] = new_id() if id_ else fight.ids[side]
        fight.given[side] = ("Zachary", "Alexander")[side] if name else fight.given[side]
        fight.turned ^= corner

    @rule(number=any_one, what=st.sampled_from(["relisted", "unlisted", "postponed", "early"]))
    def a_card_changes(self, number, what):
        world, night = self.world, self.coming(number)
        if night and what == "relisted":
            night.id = new_id()
        elif night and what == "unlisted":
            night.listed = not night.listed
        elif night and what == "early":
            night.start = world.now + 2 * MINUTE
        elif night and night.start < START + 14 * DAY:
            night.start += 4 * DAY

    @rule(number=any_one, what=st.sampled_from(["scratched", "replaced", "moved"]))
    def a_bout_changes(self, number, what):
        world, fight = self.world, self.fight(number)
        night, later = world.night_of(fight), self.coming(number // 5)
        if (
            world.phase(fight) is not Phase.SCHEDULED
            or fight.winner_by_hand
            or (night and night.fights == [fight])
        ):
            return
        busy = {
            name
            for each in world.fights
            if world.night_of(each) and each is not fight
            for name in each.surnames
        }
        if night and what == "scratched" and (night.start > world.now or fight is night.fights[-1]):
            night.fights.remove(fight)
        elif night and what == "replaced" and world.unused and night.start > world.now:
            new = Fight((fight.surnames[0], world.unused.pop()), list(fight.given), [fight.ids[0], new_id()])
            night.fights[night.fights.index(fight)] = new
            world.fights.append(new)
        elif not night and what == "moved" and later and busy.isdisjoint(fight.surnames):
            later.fights.append(fight)

    # People.

    @rule(
        number=any_one,
        player=st.sampled_from(["Ann", "Bob"]),
        side=st.integers(0, 1),
        round_=st.integers(1, 2),
    )
    def pick(self, number, player, side, round_):
        fight = self.fight(number)
        if entry := self.entries().get(fight):
            member, call = (
                Member(1, ord(player[0]), player),
                Call(self.side_of(entry, fight.surnames[side]), Method.KO, round_),
            )
            saved = self.loop.run(
                save_picks(self.database, self.world.clock, member, {entry.bout.id: call})
            ).saved
            assert not (saved and fight.shown), "A shown bout took a pick."
            ahead = fight.told_start > self.world.clock() and entry.result is None and not fight.shown
            assert saved or not ahead or fight.may_show or fight.doubted, "A pick in good time was refused."
            fight.picks += [(self.world.now, player, fight.surnames[side], round_)] * len(saved)
            self.seen["picks"] += len(saved)

    @rule(side=st.integers(0, 1))
    def everyone_picks(self, side):
        for number in range(len(self.world.fights)):
            self.pick(number, "Bob", side, 2)

    @staticmethod
    def side_of(entry, surname):
        return int(entry.names[1].endswith(f" {surname}"))

    @rule(number=any_one, what=st.sampled_from(["result", "void", "restore", "lock"]), confirms=st.booleans())
    def the_commissioner_rules(self, number, what, confirms):
        fight = self.fight(number)
        if not (entry := self.entries().get(fight)):
            return
        bout, loser, night = entry.bout, fight.surnames[1], self.world.night_of(fight)
        named = {player for _, player, *_ in fight.picks}
        if what == "result" and night and fight.told_start == night.start:
            result = Result.win(self.side_of(entry, loser), Method.KO, 1)
            deed = partial(rulings.set_result, bout_id=bout.id, result=result)
            books = {"winner_by_hand": loser, "void": False}
        elif what == "void" and not fight.void:
            deed, books = partial(rulings.void, bout_id=bout.id), {"void": True}
        elif what == "restore" and (fight.void or fight.winner_by_hand):
            deed = partial(rulings.restore, bout_id=bout.id)
            books = {"void": False} if fight.void else {"winner_by_hand": None}
        elif what == "lock" and entry.open(self.world.now):
            deed = partial(rulings.move_lock, event_id=bout.event_id, bout_id=bout.id, to=START - DAY)
            books, named = {}, set()
        else:
            return
        logged_before = self.last_logged()
        if self.act(deed, fight, confirms, named):
            were = {
                name: getattr(fight, name) for name, value in books.items() if getattr(fight, name) != value
            }
            vars(fight).update(books)
            if self.last_logged() != logged_before:  # A ruling that agrees with the feeds is not logged.
                self.can_undo(fight, lambda: vars(fight).update(were))

    @rule(number=any_one, side=st.integers(0, 1))
    def the_commissioner_enters_a_pick(self, number, side):
        fight = self.fight(number)
        if not (entry := self.entries().get(fight)) or entry.called_off:
            return
        surname, place = fight.surnames[side], len(fight.picks)
        call = Call(self.side_of(entry, surname), Method.KO, 2)

        async def deed(session, act):
            ann = await join(session, Member(1, ord("A"), "Ann"), act.now)
            return await players.enter_pick(session, act, entry.bout.id, ann, call)

        def withdraw():
            fight.picks[place] = NEVER, "Ann", surname, 2

        if self.act(deed, fight, True, {"Ann"}):
            # One that is entered after the lock counts wherever the lock turns out to be.
            fight.picks.append((START if entry.locked(self.world.now) else self.world.now, "Ann", surname, 2))
            self.can_undo(fight, withdraw)

    @precondition(lambda self: self.undoable)
    @rule(number=any_one, confirms=st.booleans())
    def the_commissioner_undoes_any_act(self, number, confirms):
        entry_id, fight, when, put_books_back = chosen = self.undoable[number % len(self.undoable)]
        if when == self.date_of(fight) and self.act(
            partial(undo_act, entry_id=entry_id), fight, confirms, ()
        ):
            put_books_back()
            self.undoable.remove(chosen)
            self.seen["undos"] += 1

    def date_of(self, fight):
        """The books don't follow an act from one of a fight's dates to another."""
        night = self.world.night_of(fight)
        return night, night and night.start

    def last_logged(self):
        return self.read(lambda session: session.scalar(select(func.max(LogEntry.id))))

    def can_undo(self, fight, put_books_back):
        self.undoable.append((self.last_logged(), fight, self.date_of(fight), put_books_back))

    def act(self, deed, fight, confirms, named):
        """Whether it was done. Only the points of the `named` players may move unless it is confirmed."""
        act = Act(1, 7, "test", self.world.now)
        outcome = self.loop.run(act_and_check_points(self.database, act, deed, named, confirms=confirms))
        if outcome.done:
            fight.may_show |= outcome.asked or fight.told_start <= self.world.now
            fight.may_reopen |= outcome.asked
        return outcome.done

    # The posts.

    @rule()
    def the_sender_runs(self):
        """It runs only now and then, as after an outage, which also keeps the other steps cheap."""
        channel = Channel(self.database, self.world.clock())
        assert not self.loop.run(channel.out_of_date()), "A post that isn't due says something untrue."
        self.seen["edits"] += self.loop.run(channel.send_what_is_due())

    # The books.

    @invariant()
    def check_the_books(self, count_step=True):
        self.seen["steps"] += count_step
        self.failed = True
        world = self.world
        kept = Counter(self.read(lambda session: session.scalars(select(PickVersion.league_bout_id))))
        entries = self.entries()
        for fight in world.fights:
            entry = entries.get(fight)
            assert len(fight.picks) == (kept[entry.league_bout.id] if entry else 0), "A pick was lost."
            if entry is None:
                continue
            moved = entry.bout.event_id != fight.known_card
            if fight.void and moved and entry.bout.starts_at > fight.known_start:
                fight.void = entry.league_bout.voided  # A move to a later card lifts it.
            if fight.shown and not entry.shown:
                # A new date may be taken up a poll late, under a new id, or from a reply that lacks a bout.
                postponed = entry.bout.starts_at > fight.known_start
                assert fight.may_reopen or postponed, "A bout reopened with no new date."
                fight.may_show = False
                self.seen["reopened"] += 1
            due = fight.told_start <= world.clock() or world.phase(fight) is not Phase.SCHEDULED
            assert fight.shown or not entry.shown or due or fight.may_show, "Picks were shown early."
            fight.may_reopen = False
            fight.shown = entry.shown
            fight.known_start, fight.known_card = entry.bout.starts_at, entry.bout.event_id
        self.failed = False

    def teardown(self):
        try:
            if not self.failed:
                self.play_to_the_end()
        finally:
            self.loop.run(self.database.close())
            self.loop.close()

    def play_to_the_end(self):
        world = self.world
        world.down = False
        for night in world.nights:
            night.listed, night.lie = True, None
        for wait in (7 * HOUR, 20 * MINUTE, 20 * MINUTE, 20 * MINUTE):
            self.time_passes(wait, running=True)
        for night in sorted(world.nights, key=lambda night: night.start):
            world.now = max(world.now, night.start + 8 * HOUR)
            for wait in (20 * MINUTE, 20 * MINUTE, 7 * HOUR):
                self.time_passes(wait, running=True)
            self.the_sender_runs()

        expected = Counter()
        for fight in world.fights:
            night = world.night_of(fight)
            if night and not fight.void:
                in_time = [pick for pick in fight.picks if pick[0] < night.start]
                self.seen["late picks"] += len(fight.picks) - len(in_time)
                winner, ended = (fight.winner_by_hand, 1) if fight.winner_by_hand else (fight.surnames[0], 2)
                for player, (surname, round_) in {player: call for _, player, *call in in_time}.items():
                    expected[player] += (surname == winner) * (4 if round_ == ended else 2)

        async def table(session):
            return await standings(session, await seasons_of(session, 1))

        assert +Counter({row.name: row.points for row in self.read(table)}) == +expected
        self.seen["points"] += expected.total()


@pytest.fixture
def template(tmp_path):
    async def make():
        database = Database(file_address(tmp_path / "template.db"))
        await migrate(database)
        async with database.write() as session:
            session.add(League(id=1, channel_id=1, fight_night=FightNight.CHANNEL))
        await database.close()

    asyncio.run(make())
    return tmp_path / "template.db"


def test_a_card_that_is_fought_days_early_under_a_new_id_while_unlisted_is_scored(template, tmp_path):
    weeks = Weeks(template, tmp_path / "weeks.db", Counter())
    weeks.pick(0, "Ann", side=0, round_=2)
    for what in ("relisted", "early", "unlisted"):
        weeks.a_card_changes(0, what)
    weeks.time_passes(DAY, running=True)
    weeks.teardown()  # Which compares the standings with the books.
    assert weeks.seen["points"] == 4


def test_a_result_on_a_bout_that_one_false_reply_closed_asks_before_showing_its_picks(template, tmp_path):
    weeks = Weeks(template, tmp_path / "weeks.db", Counter())
    weeks.one_reply_is_false(0, "date")
    assert not weeks.entries()[weeks.fight(0)].open(weeks.world.now)
    weeks.the_commissioner_rules(0, "result", confirms=False)
    assert not weeks.entries()[weeks.fight(0)].shown
    weeks.teardown()


@pytest.mark.parametrize("since_the_start", [11 * MINUTE, 7 * HOUR])
def test_a_late_pick_is_set_aside_though_the_early_start_was_first_seen_by_a_wrong_clock(
    template, tmp_path, since_the_start
):
    weeks = Weeks(template, tmp_path / "weeks.db", Counter())
    weeks.time_passes(None, running=True)
    weeks.a_card_changes(0, "early")
    weeks.time_passes(since_the_start, running=False)
    weeks.pick(4, "Bob", side=0, round_=2)
    weeks.the_clock_jumps_and_comes_back(-2, 2)
    weeks.teardown()
    assert (weeks.seen["late picks"], weeks.seen["points"]) == (1, 0)


def test_a_false_date_over_a_year_out_under_a_new_id_makes_no_second_bout(template, tmp_path):
    weeks = Weeks(template, tmp_path / "weeks.db", Counter())
    weeks.a_card_changes(0, "early")
    weeks.a_card_changes(0, "unlisted")
    weeks.one_reply_is_false(1, "date")
    weeks.a_card_changes(0, "relisted")
    weeks.the_clock_jumps_and_comes_back(-400, 0)
    assert len(weeks.entries()) == 5
    weeks.teardown()


def test_the_posts_property_finds_a_change_that_was_not_noted(template, tmp_path):
    with closing(sqlite3.connect(template)) as connection:
        connection.execute("DROP TRIGGER note_change_picks_insert")
    weeks = Weeks(template, tmp_path / "weeks.db", Counter())
    weeks.time_passes(2 * DAY + HOUR, running=True)  # Until the second card is open too.
    weeks.pick(0, "Ann", side=0, round_=2)
    weeks.the_sender_runs()
    weeks.pick(3, "Ann", side=0, round_=2)
    weeks.failed = True  # There is no need to play to the end.
    with pytest.raises(AssertionError, match="says something untrue"):
        weeks.the_sender_runs()
    weeks.teardown()


def test_no_pick_is_lost_leaked_or_scored_twice(template, tmp_path):
    seen, runs = Counter(), count()

    def machine():
        (tmp_path / f"{(run := next(runs)) - 1}.db").unlink(missing_ok=True)
        return Weeks(template, tmp_path / f"{run}.db", seen)

    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=STEPS // STEPS_A_RUN,
            stateful_step_count=STEPS_A_RUN,
            phases=[HypothesisPhase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(dict(seen))
    assert seen["picks"]
    assert seen["points"]
    assert seen["undos"]
    assert seen["edits"]
