"""Plans a sheet's adjustments and bare totals. A total includes the season's picks, so they never add up."""

from collections import Counter
from dataclasses import replace
from datetime import date

from bot.league.spreadsheets.dates import full_date
from bot.league.spreadsheets.entries import Problem, Unclear, WrittenPoints
from bot.league.spreadsheets.files import tidy
from bot.league.spreadsheets.plan import Plan, PlannedPoints, SheetPlayer, points_for
from bot.league.spreadsheets.seasons import SheetSeason
from bot.league.spreadsheets.state import Points

MAX_REASON_LENGTH = 200
BARE_TOTAL = "Season total from a spreadsheet"
OVERLAP = "Imported picks that the season total already includes"

PlayerSeason = tuple[int | None, SheetSeason]  # A player's id, and a season.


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
    totals.take_off_overlaps()


def _adjustment(written: WrittenPoints) -> Points:
    try:
        return Points(full_date(written.date), written.points, written.reason[:MAX_REASON_LENGTH])
    except Unclear as error:
        raise Unclear(f"An adjustment needs its date: {error}") from None


class _Totals:
    def __init__(self, plan: Plan, today: date) -> None:
        self._plan, self._today = plan, today
        self._seasons_with_picks = {pick.season for pick in plan.picks}
        self._read: dict[tuple[SheetPlayer, SheetSeason], int] = {}  # Those in this file so far.
        self._held: dict[PlayerSeason, Points] = {}  # The totals that the league has already.
        self._unexplained: Counter[PlayerSeason] = Counter()  # What is left of each total beside its picks.
        for id_, one in plan.state.adjustments:
            whose = id_, plan.calendar.season_on(one.day)
            if one.reason in (BARE_TOTAL, OVERLAP):
                self._unexplained[whose] += one.points
            if one.reason == BARE_TOTAL:
                self._held[whose] = one
        # The points that the league's picks have earned: those from sheets, and those made here.
        self._imported: Counter[PlayerSeason] = Counter()
        self._played: Counter[PlayerSeason] = Counter()
        for bout in plan.state.sheet_bouts if plan.sheet.points else ():
            season = plan.calendar.season_on(bout.card.day)
            for id_, call in plan.state.picks_on(bout).items():
                is_imported = (bout.league_bout_id, id_) in plan.state.imported
                earned = self._imported if is_imported else self._played
                earned[id_, season] += points_for(call, bout, season.rules)

    def read(self, total: WrittenPoints, player: SheetPlayer) -> Points | None:
        """None for one that is only compared with the same file's picks, is repeated, or is only offered."""
        plan = self._plan
        named = total.season or ("" if plan.sheet.picks else total.title_year)
        season = plan.calendar.named(named, self._today) if named or not plan.sheet.picks else None
        if season is None or season in self._seasons_with_picks:
            plan.compared.append(total._replace(season=season.name if season else ""))
            return None
        if not season.format.is_total:
            raise Unclear(f"{season.name} counts {season.format}, so it takes picks and not a bare total.")
        held = self._held.get((player.id, season))
        earlier = self._read.get((player, season), held.points if held else total.points)
        if earlier != total.points:
            raise Unclear(f"{player.name} already has a total of {earlier} for {season.name}.")
        if (player, season) in self._read:
            return None
        if not held and (played := self._played[player.id, season]):
            reading = (
                f"{total.points} for {player.name} in {season.name}, on top of the {played} won here: "
                "that is right only if it doesn't include them."
            )
            plan.likely.append(Problem(total.place, reading))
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
            whose = player.id, (season := plan.calendar.season_on(points.day))
            if new and points.reason == BARE_TOTAL and player.id:
                self._unexplained[whose] += points.points
                covered[player, season] += self._imported[whose]
            elif new and points.reason == OVERLAP:  # An export brings its own.
                self._unexplained[whose] += points.points
                covered[player, season] += points.points
        for (player, season), earned in covered.items():
            if (overlap := min(earned, self._unexplained[player.id, season])) > 0:
                plan.adjustments.append(
                    PlannedPoints(player, Points(season.starts, -overlap, OVERLAP), new=True)
                )
                plan.sheet.notes.append(
                    f"A total for {season.name} includes its imported picks, so they count once."
                )
