"""Plans a sheet's adjustments and bare totals. A total includes the season's picks, so they never add up."""

from collections import Counter
from dataclasses import replace
from datetime import date

from bot.league.spreadsheets.dates import full_date
from bot.league.spreadsheets.entries import Problem, Unclear, WrittenPoints
from bot.league.spreadsheets.files import tidy
from bot.league.spreadsheets.plan import Likely, Plan, PlannedPoints, SheetPlayer, points_for
from bot.league.spreadsheets.seasons import SheetSeason
from bot.league.spreadsheets.state import Points

MAX_REASON_LENGTH = 200
BARE_TOTAL = "Season total from a spreadsheet"
OVERLAP = "Imported picks that the season total already includes"

Share = tuple[int | None, SheetSeason]  # A player's id, and a season.


def plan_points(plan: Plan, today: date) -> None:
    totals = _Totals(plan, today)
    # Two alike adjustments can both be meant, so each that the league has cancels just one.
    held = Counter((id_, replace(one, reason=tidy(one.reason))) for id_, one in plan.state.adjustments)
    for written in plan.sheet.points:
        player = plan.players[written.player]
        try:
            points = _adjustment(written) if written.reason else totals.read(written, player)
        except Unclear as error:
            plan.sheet.problems.append(Problem(written.place, str(error)))
            continue
        if points:
            plan.calendar.season_on(points.day)
            plan.adjustments.append(PlannedPoints(player, points, new=held[player.id or 0, points] <= 0))
            held[player.id or 0, points] -= 1
            plan.used_cells += 1
    totals.take_off_overlaps()


def _adjustment(written: WrittenPoints) -> Points:
    try:
        return Points(full_date(written.date), written.points, written.reason[:MAX_REASON_LENGTH])
    except Unclear as error:
        raise Unclear(f"An adjustment needs its date: {error}") from None


class _Totals:
    def __init__(self, plan: Plan, today: date) -> None:
        self._plan, self._today = plan, today
        self._detailed = {pick.season for pick in plan.picks}
        self._read: dict[tuple[SheetPlayer, SheetSeason], int] = {}
        self._held: dict[Share, Points] = {}
        self._unexplained: Counter[Share] = Counter()  # What is left of each total beside its picks.
        for id_, one in plan.state.adjustments:
            share = id_, plan.calendar.season_on(one.day)
            self._unexplained[share] += one.points * (one.reason in (BARE_TOTAL, OVERLAP))
            if one.reason == BARE_TOTAL:
                self._held[share] = one
        # The points that the league's picks have earned: those from sheets, and those made here.
        self._imported: Counter[Share] = Counter()
        self._played: Counter[Share] = Counter()
        for bout in plan.state.sheet_bouts if plan.sheet.points else ():
            season, key = plan.calendar.season_on(bout.card.day), bout.league_bout_id or 0
            for id_, call in plan.state.picks.get(key, {}).items() if not bout.card.skipped else ():
                earned = self._imported if id_ in plan.state.imported.get(key, ()) else self._played
                earned[id_, season] += points_for(call, bout.result, season)

    def read(self, total: WrittenPoints, player: SheetPlayer) -> Points | None:
        """None for one that is only compared with the same file's picks, is repeated, or is only offered."""
        plan = self._plan
        named = total.season or ("" if plan.sheet.picks else total.title_year)
        season = plan.calendar.named(named, self._today) if named or not plan.sheet.picks else None
        if season is None or season in self._detailed:
            plan.compared.append(total._replace(season=season.name if season else ""))
            plan.sheet.labels += 1
            return None
        if not season.format.is_total:
            raise Unclear(f"{season.name} counts {season.format}, so it takes picks and not a bare total.")
        held = self._held.get((player.id, season))
        earlier = self._read.get((player, season), held.points if held else total.points)
        if earlier != total.points:
            raise Unclear(f"{player.name} already has a total of {earlier} for {season.name}.")
        if (player, season) in self._read:
            plan.used_cells += 1
            return None
        if not held and (played := self._played[player.id, season]):
            reading = (
                f"{total.points} for {player.name} in {season.name}, on top of the {played} won here: "
                "that is right only if it doesn't include them."
            )
            plan.likely.append(Likely(total.place, reading))
            if not plan.take_likely:
                return None
        self._read[player, season] = total.points
        return held or Points(season.starts, total.points, BARE_TOTAL)

    def take_off_overlaps(self) -> None:
        """Where a total and imported picks meet, take the picks' points off the total, as far as it goes."""
        plan = self._plan
        covered: Counter[tuple[SheetPlayer, SheetSeason]] = Counter()
        for pick in plan.new_picks if self._held else ():
            total = self._held.get((pick.player.id, pick.season))
            if total and pick.target.sheet_bout.card.day < (total.imported_on or date.max):
                covered[pick.player, pick.season] += pick.points
        for player, points, new in plan.adjustments:
            share = player.id, (season := plan.calendar.season_on(points.day))
            if new and points.reason == BARE_TOTAL and player.id:
                self._unexplained[share] += points.points
                covered[player, season] += self._imported[share]
            elif new and points.reason == OVERLAP:  # An export brings its own.
                self._unexplained[share] += points.points
                covered[player, season] += points.points
        for (player, season), earned in covered.items():
            if (overlap := min(earned, self._unexplained[player.id, season])) > 0:
                plan.adjustments.append(
                    PlannedPoints(player, Points(season.starts, -overlap, OVERLAP), new=True)
                )
                plan.sheet.notes.append(
                    f"A total for {season.name} includes its imported picks, so they count once."
                )
