"""What an import would do, in words. Discord and the terminal both show this."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from bot.common.text import counted
from bot.league.spreadsheets.entries import NO_PLAYER, WrittenPick, quoted
from bot.league.spreadsheets.layout.arrangement import TOO_MANY_TO_GUESS
from bot.league.spreadsheets.layout.headings import Role
from bot.league.spreadsheets.plan import Plan, PlannedPick, SheetPlayer
from bot.league.wording import describe_result, listed, long_call, versus

NAMES_IN_HEADLINE = 6


@dataclass(frozen=True)
class Preview:
    """Plain text that quotes the sheet, so escape it wherever there is markup."""

    headline: str
    sections: dict[str, list[str]]  # The lines under each title, the most pressing first.
    adds_anything: bool
    likely: int
    roles: dict[str, Role]  # By column, the unclear ones first.

    def __str__(self) -> str:
        blocks = ["\n  ".join([f"{title}:", *lines]) for title, lines in self.sections.items()]
        return "\n\n".join([self.headline, *blocks])


def preview_of(plan: Plan) -> Preview:
    sheet, differences = plan.sheet, _differences(plan)
    cards = Counter(pick.target.sheet_bout.card for pick in plan.picks)
    likely = [str(reading) for reading in sorted(plan.likely)]
    late = [_late_pick(pick) for pick in plan.new_picks if pick.is_late]
    sections = {
        "Not understood, and left out": [str(problem) for problem in sorted(sheet.problems)],
        f"Only likely, and {'taken' if plan.take_likely else 'left out'}": likely,
        "Added to cards that the league has already played": late,
        "Points": _totals(plan),
        "Where the sheet's points differ": differences,
        "Results taken from the sheet": _own_results(plan),
        "Notes": _notes(plan),
        "Cards": sorted(f"{card.day} {card.name}, {counted(picks, 'pick')}" for card, picks in cards.items()),
        "Passed over": [f"{where} ({counted(count, 'cell')})" for where, count in sheet.passed_over.items()],
    }
    filled = {title: lines for title, lines in sections.items() if lines}
    roles = dict(sorted(sheet.roles.items(), key=lambda item: item[1] is not Role.UNCLEAR))
    return Preview(_headline(plan, differs=bool(differences)), filled, plan.adds_anything, len(likely), roles)


def additions(picks: int, adjustments: int) -> str:
    parts = [counted(picks, "pick")] if picks else []
    if adjustments:
        what = "season totals or adjustments" if adjustments > 1 else "total or adjustment"
        parts.append(f"{adjustments:,} {what}")
    return " and ".join(parts)


def _late_pick(pick: PlannedPick) -> str:
    bout, points = pick.target.sheet_bout, counted(pick.points, "point")
    return f"{pick.player.name}: {long_call(pick.call, bout.names)} at {bout.card.name} ({points})"


def _headline(plan: Plan, *, differs: bool) -> str:
    """What would be added, and every doubt about it."""
    new = len(plan.new_picks), len(plan.new_adjustments)
    added = additions(*new) or "the rules of its seasons"
    parts = [f"This would add {added}." if plan.adds_anything else "There is nothing to add."]
    if held := additions(len(plan.picks) - new[0], len(plan.adjustments) - new[1]):
        parts.append(f"The league already has {held} in the file.")
    if plan.likely and not plan.take_likely:
        parts.append(f"{len(plan.likely):,} more {'is' if len(plan.likely) == 1 else 'are'} only likely.")
    if refused := sum(problem.cells for problem in plan.sheet.problems):
        parts.append(f"{counted(refused, 'cell')} can't be used.")
    served = {item.player for items in (plan.picks, plan.adjustments) for item in items}
    if missing := [each.name for each in dict.fromkeys(plan.players.values()) if each not in served]:
        parts.append(f"Nothing is taken for {listed(missing, NAMES_IN_HEADLINE)}.")
    if unclear := [quoted(name) for name, role in plan.sheet.roles.items() if role is Role.UNCLEAR]:
        parts.append(f"I can't tell what is in {listed(unclear, NAMES_IN_HEADLINE)}.")
    if any(problem.cause == NO_PLAYER for problem in plan.sheet.problems):
        parts.append("Some picks have no player. If they are one person's, name them with the player option.")
    doubts: defaultdict[str, list[str]] = defaultdict(list)
    for what_was_done, subject in dict.fromkeys(plan.sheet.doubts):
        doubts[what_was_done].append(subject)
    parts += [f"{done}: {listed(subjects, NAMES_IN_HEADLINE)}." for done, subjects in doubts.items()]
    if never_wrong := _never_wrong(plan):
        parts.append(f"Never wrong, and so perhaps the result: {listed(never_wrong, NAMES_IN_HEADLINE)}.")
    if differs:
        parts.append("The sheet's own points differ from ours.")
    return " ".join(parts)


def _never_wrong(plan: Plan) -> list[str]:
    decided = [pick for pick in plan.picks if pick.target.result and pick.target.result.call]
    ever_wrong = {pick.player for pick in decided if not pick.points}
    right = Counter(pick.player for pick in decided if pick.player not in ever_wrong)
    return [player.name for player, count in right.items() if count >= TOO_MANY_TO_GUESS]


def _totals(plan: Plan) -> list[str]:
    ours: Counter[SheetPlayer] = Counter()
    for pick in plan.picks:
        ours[pick.player] += pick.points
    theirs = _sheet_totals(plan)
    for player, points, _ in plan.adjustments:
        ours[player] += points.points
        if player in theirs:
            theirs[player] += points.points
    lines = []
    for player, total in ours.most_common():
        said = f" (sheet: {theirs[player]})" if player in theirs else ""
        lines.append(f"{player.name}: {total}{said}{', new player' if player.id is None else ''}")
    return lines


def _sheet_totals(plan: Plan) -> dict[SheetPlayer, int]:
    """Each player's total by the sheet's own count, if its figures cover all their picks."""
    summed: Counter[SheetPlayer] = Counter()
    covered: set[WrittenPick] = set()
    # The widest first, and of running totals the last.
    for score in reversed(sorted(plan.sheet.scores, key=lambda score: len(score.picks))):  # noqa: C413
        if score.picks and covered.isdisjoint(score.picks):
            covered.update(score.picks)
            summed[plan.players[score.player]] += score.points
    partly_covered = {pick.player for pick in plan.picks if pick.written not in covered}
    stated: Counter[SheetPlayer] = Counter()
    for total in {(total.player, total.season): total for total in plan.compared}.values():
        stated[plan.players[total.player]] += total.points
    return {player: points for player, points in summed.items() if player not in partly_covered} | stated


def _differences(plan: Plan) -> list[str]:
    """The bouts, cards and seasons that the sheet scores otherwise than we do."""
    lines, planned = [], {pick.written: pick for pick in plan.picks}
    for score in plan.sheet.scores:
        picks = [planned[written] for written in score.picks if written in planned]
        if (ours := sum(pick.points for pick in picks)) == score.points:
            continue
        if len(picks) == len(score.picks) == 1:
            names, result = picks[0].target.sheet_bout.names, picks[0].target.result
            lines.append(
                f"{score.player}, {versus(names)}: {ours}, not {score.points}. "
                f"Pick: {long_call(picks[0].call, names)}. "
                f"Result: {describe_result(result, names) if result else 'none yet'}."
            )
        elif len(cards := {pick.target.sheet_bout.card for pick in picks}) == 1:
            lines.append(f"{score.player}, {cards.pop().name}: {ours}, not {score.points}.")
    by_season: Counter[tuple[SheetPlayer, str]] = Counter()
    for pick in plan.picks:
        by_season[pick.player, pick.season.name] += pick.points
    for total in plan.compared:
        if total.season and (ours := by_season[plan.players[total.player], total.season]) != total.points:
            lines.append(f"{total.player}, {total.season}: {ours}, not {total.points}.")
    return list(dict.fromkeys(lines))


def _own_results(plan: Plan) -> list[str]:
    lines = []
    for target in dict.fromkeys(pick.target for pick in plan.new_picks):
        names, official = target.sheet_bout.names, target.sheet_bout.result
        if target.result and target.result != official:
            was = f"history has {describe_result(official, names)}" if official else "not in history"
            lines.append(f"{versus(names)}: {describe_result(target.result, names)} ({was})")
    return lines


def _notes(plan: Plan) -> list[str]:
    notes = list(dict.fromkeys(plan.sheet.notes))
    for target in dict.fromkeys(pick.target for pick in plan.picks):
        if target.disputed:
            names = target.sheet_bout.names
            sheets = describe_result(target.disputed, names)
            notes.append(f"{versus(names)} keeps the league's result, not the sheet's ({sheets}).")
    return notes + [f"Season {season}" for season in plan.new_seasons if not season.is_standard]
