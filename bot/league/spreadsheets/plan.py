"""Works out all that importing a sheet would do, without doing any of it."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import NamedTuple

from analytics.points import Call, Rules, score
from bot.common.errors import CagesideError
from bot.common.text import counted
from bot.league.outcomes import AutomaticFill
from bot.league.spreadsheets.card_finder import CardFinder
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.dates import SERIAL_EPOCH, moments
from bot.league.spreadsheets.entries import (
    CellPlace,
    Problem,
    Sheet,
    Unclear,
    WrittenBout,
    WrittenPick,
    WrittenPoints,
    quoted,
)
from bot.league.spreadsheets.files import tidy
from bot.league.spreadsheets.matching import Matcher, Target
from bot.league.spreadsheets.seasons import Calendar, SheetSeason
from bot.league.spreadsheets.state import LeagueState, Points, SheetBout
from bot.league.wording import long_call, versus

MAX_PLAYERS = 1000
MAX_BOUTS = 10_000
MAX_NAME_LENGTH = 64


@dataclass(eq=False)
class SheetPlayer:
    """A player in the sheet. They have an `id` if the league has them already."""

    name: str
    id: int | None


class PlannedPick(NamedTuple):
    written: WrittenPick
    player: SheetPlayer
    target: Target
    call: Call
    points: int
    season: SheetSeason
    new: bool  # False if the league has it already.

    @property
    def is_late(self) -> bool:
        """Whether it is on a card that the league has already played."""
        return self.target.sheet_bout.card.event_id is not None


class PlannedPoints(NamedTuple):
    player: SheetPlayer
    points: Points
    new: bool


@dataclass
class Plan:
    state: LeagueState  # The plan holds for a league in just this state.
    sheet: Sheet
    take_likely: bool
    calendar: Calendar = field(init=False)
    players: dict[str, SheetPlayer] = field(init=False)  # By each spelling in the sheet.
    picks: list[PlannedPick] = field(default_factory=list)
    adjustments: list[PlannedPoints] = field(default_factory=list)
    compared: list[WrittenPoints] = field(default_factory=list)  # Totals of picks that the sheet has too.
    likely: list[Problem] = field(default_factory=list)  # Imported only if the commissioner takes them.

    def __post_init__(self) -> None:
        state = self.state
        played = {bout.card.day for bout in state.sheet_bouts if bout.league_bout_id in state.picks}
        played |= {points.day for _, points in state.adjustments}
        self.calendar = Calendar(state.seasons, played, self.sheet)
        self.players = _players(self.sheet, state)

    @property
    def new_picks(self) -> list[PlannedPick]:
        return [pick for pick in self.picks if pick.new]

    @property
    def new_adjustments(self) -> list[PlannedPoints]:
        return [adjustment for adjustment in self.adjustments if adjustment.new]

    @property
    def new_seasons(self) -> list[SheetSeason]:
        return [season for season in self.calendar.seasons if season not in self.state.seasons]

    @property
    def adds_anything(self) -> bool:
        brings_rules = any(str(season) in self.sheet.season_rules for season in self.new_seasons)
        return bool(brings_rules or self.new_picks or self.new_adjustments)


def points_for(call: Call, bout: SheetBout | Target, rules: Rules) -> int:
    if bout.result is None or bout.result.call is None:
        return 0
    return score(call, bout.result.call, rules.with_underdog(bout.underdog)).points


def _players(sheet: Sheet, state: LeagueState) -> dict[str, SheetPlayer]:
    """In an export, names are the league's own and so exact. Elsewhere, ACE is Ace."""
    key = str if sheet.exported else _loosely
    sources = (state.sheet_names, state.names) if sheet.exported else (state.names, state.sheet_names)
    known = {id_: SheetPlayer(name, id_) for id_, name in state.names.items()}
    by_key = {key(name): known[id_] for source in sources for id_, name in source.items()}
    players = {}
    for spelling in dict.fromkeys(item.player for items in (sheet.picks, sheet.points) for item in items):
        name = spelling[:MAX_NAME_LENGTH]
        players[spelling] = by_key.setdefault(key(name), SheetPlayer(name, None))
    if len(set(players.values())) > MAX_PLAYERS:
        raise CagesideError(f"That file names over {MAX_PLAYERS:,} players. Check its Player column.")
    return players


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy(name)).casefold().rstrip(".:")


class Answer(NamedTuple):
    """One reading of what a player wrote about a bout."""

    written: WrittenPick
    call: Call
    doubt: str


def plan_picks(plan: Plan, catalog: Catalog) -> None:
    if len({bout._replace(section=None) for bout in plan.sheet.bout_places}) > MAX_BOUTS:
        raise CagesideError(f"That file has over {MAX_BOUTS:,} bouts. Import it in parts.")
    answers = _read_answers(plan, catalog)
    # In order, since each new season follows on from the one before.
    for day in sorted({target.sheet_bout.card.day for _, target in answers if target.sheet_bout.locked}):
        plan.calendar.season_on(day)
    for (player, target), theirs in answers.items():
        _take_one(plan, player, target, theirs)


def _read_answers(plan: Plan, catalog: Catalog) -> dict[tuple[SheetPlayer, Target], list[Answer]]:
    """Each player's answers on each bout. What can't be read is added to the sheet's problems."""
    sheet, matcher = plan.sheet, Matcher(catalog, exported=plan.sheet.exported)
    answers: defaultdict[tuple[SheetPlayer, Target], list[Answer]] = defaultdict(list)
    without_bout: defaultdict[tuple[WrittenBout, str], list[WrittenPick]] = defaultdict(list)
    for written, found in CardFinder(sheet, catalog).find_all():
        if isinstance(found, Unclear):
            without_bout[written.bout, str(found)].append(written)
        elif isinstance(reader := matcher.reader(found.card, written.bout), Unclear):
            without_bout[written.bout, str(reader)].append(written)
        elif isinstance(picks := reader.read(written.text, written.round), Unclear):
            sheet.problems.append(Problem(written.place, str(picks), written.cells))
        else:
            for at, pick in enumerate(picks):
                counted_once = replace(written, cells=0) if at else written  # A cell can hold many picks.
                is_fill = written.automatic and pick.call == Call(pick.call.side)
                call = AutomaticFill(pick.call.side) if is_fill else pick.call
                answer = Answer(counted_once, call, found.doubt or pick.doubt or written.doubt)
                answers[plan.players[written.player], pick.bout].append(answer)
    for (bout, cause), lost in without_bout.items():
        place = sheet.bout_places[bout] if bout.fight else lost[0].place
        cause += f" That leaves out {counted(len(lost), 'pick')}."
        sheet.problems.append(Problem(place, cause, sum(pick.cells for pick in lost)))
    return answers


def _take_one(plan: Plan, player: SheetPlayer, target: Target, answers: list[Answer]) -> None:
    """Take one of a player's answers on a bout, and say what became of any others."""
    bout = target.sheet_bout
    held = plan.state.picks_on(bout).get(player.id or 0)
    if not (refusal := _why_closed(target)):
        answers = answers if held else _without_likely(plan, player, target, answers)
        answers = _without_replaced(plan.sheet, player, bout.card.day, answers)
        calls = {answer.call for answer in answers}
        if len(calls) > 1:
            refusal = f"{player.name} has different picks for {versus(bout.names)} in this file."
        elif held and calls != {held}:
            refusal = (
                f"The league has {long_call(held, bout.names)} for {player.name}, and an import never "
                "changes a pick. Use /commish pick."
            )
    if refusal:
        plan.sheet.problems += [Problem(written.place, refusal, written.cells) for written, _, _ in answers]
    elif answers:
        (written, call, _), season = answers[-1], plan.calendar.season_on(bout.card.day)
        points = points_for(call, target, season.rules)
        plan.picks.append(PlannedPick(written, player, target, call, points, season, new=held is None))


def _why_closed(target: Target) -> str:
    bout = target.sheet_bout
    if not bout.locked:
        return f"{versus(bout.names)} hasn't locked, so players pick it themselves with /pick."
    return f"The league skipped {bout.card.name}." if bout.card.skipped else ""


def _without_likely(plan: Plan, player: SheetPlayer, target: Target, answers: list[Answer]) -> list[Answer]:
    """List the answers that are only likely. They stay if the commissioner has said to take them."""
    for written, call, doubt in answers:
        if doubt:
            reading = f"{quoted(written.text)} as {long_call(call, target.sheet_bout.names)}"
            plan.likely.append(Problem(written.place, f"{reading} for {player.name}: {doubt}."))
    return [answer for answer in answers if plan.take_likely or not answer.doubt]


def _without_replaced(sheet: Sheet, player: SheetPlayer, day: date, answers: list[Answer]) -> list[Answer]:
    """Of a form's rows, the one that counts is the latest that wasn't sent after the card."""
    if len(answers) < 2 or any(answer.written.sent is None for answer in answers):
        return answers

    def lateness(written: WrittenPick) -> tuple[bool, datetime, CellPlace]:
        sent = min(moments(written.sent or ""), key=lambda at: abs(at.date() - day), default=SERIAL_EPOCH)
        return (sent.date() - day).days <= 1, sent, written.place

    last_row = max((answer.written for answer in answers), key=lateness).place.line
    for written, _, _ in answers:
        if written.place.line != last_row:
            sheet.passed_over[f"{player.name}'s other answers, in {written.place.line}"] += written.cells
    return [answer for answer in answers if answer.written.place.line == last_row]
