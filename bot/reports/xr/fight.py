"""`/xr fight`: one bout, round by round, beside the judges' cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from analytics.names.roster import Fighter, short_names
from analytics.snapshot import Snapshot
from bot.common.errors import CagesideError
from bot.common.text import chance, counted, format_day, number, percent
from bot.league.wording import RECOUNTED
from bot.reports.base import Link, Lookup, Report, Table, button_rows, data_date
from bot.reports.parts.duel import spoken
from bot.reports.parts.updates import NO_UPDATES, NeedsUpdates, Updates
from bot.reports.xr.box_score import box_score, box_score_chart, box_score_table
from bot.reports.xr.fight_chart import Fight, fight_chart
from bot.reports.xr.fight_data import SCORE_NAMES, load_fight
from bot.reports.xr.meetings import meetings

PROVISIONAL = "Provisional: these are ESPN's figures from the night, until the official ones arrive."


@dataclass(frozen=True)
class XrFight(NeedsUpdates, Lookup):
    fight_id: str
    blue_id: str | None = None  # Who comes first. By default, whoever the record names first.
    box_score: int | None = None  # Of this round, or 0 for the whole fight. None is the page of xR.
    picks: tuple[str, ...] = field(default=(), kw_only=True)  # A league's, a line for each call.

    title = "Fight"

    @property
    def fighters_to_update(self) -> list[str]:
        return [self.blue_id] if self.blue_id else []

    @classmethod
    def of(
        cls,
        snapshot: Snapshot,
        fighter: Fighter,
        opponent_id: str | None,
        meeting: int | None = None,
        updates: Updates = NO_UPDATES,
    ) -> "XrFight":
        """The latest bout, or the latest or nth with an opponent. A fight's id will do for the opponent's."""
        fights = meetings(snapshot, fighter.id, updates)
        if not fights:
            raise CagesideError(f"{fighter.name} has no UFC bouts yet.")
        if opponent_id in {each.fight_id for each in fights}:
            return cls(opponent_id, fighter.id, updates=updates)
        opponent_id = opponent_id or fights[-1].opponent_id
        theirs = [each.fight_id for each in fights if each.opponent_id == opponent_id]
        pair = f"{fighter.name} and {snapshot.roster[opponent_id].name}"
        if not theirs:
            raise CagesideError(f"{pair} have not met in the UFC. A matchup shows how it might go.")
        if meeting and meeting > len(theirs):
            raise CagesideError(f"{pair} have had only {counted(len(theirs), 'UFC fight')}.")
        return cls(theirs[(meeting or 0) - 1], fighter.id, updates=updates)

    def report(self, snapshot: Snapshot) -> Report:
        fight = load_fight(snapshot, self.fight_id, self.blue_id, self.updates)
        first, second = fight.fighters
        names = short_names(first, second)
        lines = [f"{first.name} vs {second.name}, {format_day(fight.date)}", *_summary(fight, names)]
        by_round = ", ".join(f"round {each.number} {percent(each.xr_first)}" for each in fight.scored)
        if self.box_score is None or not fight.rounds:
            draw, alt = partial(fight_chart, fight), f"{names[0]}'s xR: {by_round or 'none'}."
            alt += f" {fight.win_line.spoken(names[0])}"
        else:
            box = box_score(fight, self.box_score)
            draw, alt = partial(box_score_chart, fight, box), f"{box.title}: {spoken(box.rows)}"
        return Report(
            headline="\n".join([*lines, *self.picks]),
            small_print=[_particulars(fight, names), PROVISIONAL if fight.provisional else ""],
            alt=f"{lines[0]}. {' '.join(lines[1:])} {alt}",
            draw=partial(draw, data_date(snapshot)),
            tables=[*_tables(fight, names), box_score_table(fight, names)],
            data={
                **vars(fight),
                "xr": fight.xr,
                "fighters": [{"id": each.id, "name": each.name} for each in fight.fighters],
            },
            links=[*self._pages(fight), _elsewhere(fight, names), *self._rematches(snapshot, fight)],
        )

    def _pages(self, fight: Fight) -> list[Sequence[Link]]:
        if not fight.rounds:
            return []
        pages = self.links("box_score", {None: "Expected rounds", 0: "Box score"})
        if self.box_score is None or len(fight.rounds) == 1:
            return [pages]
        rounds = self.links("box_score", {each.number: f"R{each.label}" for each in fight.rounds})
        return [pages, *button_rows(rounds)]

    def _rematches(self, snapshot: Snapshot, fight: Fight) -> list[Sequence[Link]]:
        first, second = fight.fighters
        theirs = [
            each for each in meetings(snapshot, first.id, self.updates) if each.opponent_id == second.id
        ]
        links = [
            Link(f"Fight {n} ({each.day.year})", XrFight(each.fight_id, first.id))
            for n, each in enumerate(theirs, 1)
        ]
        return button_rows(links) if len(links) > 1 else []


def _elsewhere(fight: Fight, names: tuple[str, str]) -> list[Link]:
    """Both fighters and the card."""
    # Imported late, since both of these lead back here.
    from bot.reports.fighter.report import Profile
    from bot.reports.xr.card import PastCard

    links = [Link(name, Profile(each.id)) for name, each in zip(names, fight.fighters, strict=True)]
    return [*links, Link("The card", PastCard(fight.event_id))] if fight.event_id else links


def _particulars(fight: Fight, names: tuple[str, str]) -> str:
    line = f"{names[0]} {chance(fight.line)}, {names[1]} {chance(1 - fight.line)}"
    known = {"Ending": fight.move, "Referee": fight.referee, "Closing line": line if fight.line > 0 else ""}
    return " ".join(f"{label}: {text.rstrip('.')}." for label, text in known.items() if text)


def _summary(fight: Fight, names: tuple[str, str]) -> list[str]:
    lines = [f"{fight.result}."]
    if fight.scored:
        lines[0] += f" Expected rounds: {names[0]} {fight.xr[0]:.2f}, {names[1]} {fight.xr[1]:.2f}."
    if fight.deserved:
        chances = (f"{name} {chance(share)}" for name, share in zip(names, fight.deserved, strict=True))
        lines.append(f"Chance of deserving the decision: {', '.join(chances)}.")
        lines += _damage_missed(fight, names)
    lines += [
        f"A break was missed, so rounds {each.label} can't be told apart, and have no xR."
        for each in fight.rounds
        if each.span > 1
    ]
    if fight.provisional and not fight.rounds:
        lines.append(fight.without_rounds)
    elif fight.rounds_missing:
        lines.append(f"There are no statistics after round {fight.rounds[-1].number}.")
    if fight.recounted:
        lines.append(RECOUNTED)
    if fight.deduction:
        lines.append("The judges' totals include a point deduction, which xR leaves out.")
    if not all(card.oriented for card in fight.scorecards):
        lines.append("The record doesn't say whose total is whose.")
    return lines


def _damage_missed(fight: Fight, names: tuple[str, str]) -> list[str]:
    """A caution, if xR favours a loser who was knocked down more often."""
    if fight.winner is None or not fight.deserved or fight.deserved[1 - fight.winner] <= 0.5:
        return []
    knockdowns = [sum(each.stats["knockdowns"][side] for each in fight.rounds) for side in (0, 1)]
    scored, suffered = knockdowns[fight.winner], knockdowns[1 - fight.winner]
    lead = f"{names[fight.winner]} led {scored:.0f}–{suffered:.0f} on knockdowns"
    return [f"But statistics miss damage, and {lead}."] if scored > suffered else []


def _tables(fight: Fight, names: tuple[str, str]) -> list[Table]:
    rounds = [
        (
            f"{each.label} (finish)" if each.finish else each.label,
            number(each.xr_first, ".3f"),
            number(1 - each.xr_first, ".3f"),
            *map(chance, each.scores.values()),
        )
        for each in fight.rounds
    ]
    tables = [Table("Expected rounds", ("Round", *names, *SCORE_NAMES), rounds)]
    if fight.scorecards:
        sides = names if fight.scorecards[0].oriented else ("One side", "The other")
        cards = [(card.judge, *map(str, card.totals)) for card in fight.scorecards]
        tables.append(Table("The judges", ("Judge", *sides), cards))
    return tables
