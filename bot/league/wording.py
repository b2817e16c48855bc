"""Picks, results and scores in words."""

from collections.abc import Collection

from analytics.names.surnames import surnames
from analytics.points import Call, Method, Rules, score
from bot.feeds.cards import Segment
from bot.league.outcomes import AutomaticFill, Outcome, Result

Names = tuple[str, str]

METHODS = {Method.KO: "KO/TKO", Method.SUB: "submission", Method.DEC: "decision", Method.DQ: "DQ"}
SHORT_METHODS = {Method.KO: "KO", Method.SUB: "Sub", Method.DEC: "Dec", Method.DQ: "DQ"}
SEGMENTS = {Segment.MAIN: "Main card", Segment.PRELIMS: "Prelims", Segment.EARLY: "Early prelims"}
NO_WINNER = {
    Outcome.DRAW: "Draw",
    Outcome.NO_CONTEST: "No contest",
    Outcome.OFF: "Called off",
    Outcome.VOID: "Voided",
}
AUTOMATIC = "auto"  # The mark of an automatic fill.
RECOUNTED = "ESPN recounted the bout afterwards, by enough to change who won."


def versus(names: Names) -> str:
    return " vs ".join(names)


def ending(call: Call) -> str:
    """A pick's method and round, such as "KO 2" or "Dec"; empty for a winner alone."""
    if isinstance(call, AutomaticFill):
        return AUTOMATIC
    if call.method is None:
        return f"R{call.round}" if call.round else ""
    return f"{SHORT_METHODS[call.method]} {call.round or ''}".strip()


def short_call(call: Call, names: Names) -> str:
    return f"{surnames(names)[call.side]} {ending(call)}".strip()


def long_call(call: Call, names: Names) -> str:
    if isinstance(call, AutomaticFill):
        return f"{names[call.side]} to win ({AUTOMATIC})"
    method = f" by {METHODS[call.method]}" if call.method else ""
    round_ = f" in round {call.round}" if call.round else ""
    return names[call.side] + (method + round_ or " to win")


def describe_result(result: Result, names: Names) -> str:
    return long_call(result.call, names) if result.call else NO_WINNER[result.outcome]


def why(pick: Call, result: Call, rules: Rules) -> str:
    """The parts of a pick's score, such as "winner 1 + method 1, wrong round"."""
    earned = score(pick, result, rules)
    if not earned.winner:
        return "wrong winner"
    parts = [f"winner {rules.winner}"]
    if result.side == rules.underdog:
        parts.append(f"upset {rules.upset}")
    if earned.method:
        parts.append(f"decision {rules.decision}" if pick.method is Method.DEC else f"method {rules.method}")
    if earned.round:
        parts.append(f"round {rules.round}")
    if earned.perfect:
        parts.append(f"bonus {rules.bonus}")
    misses = []
    if pick.method and not earned.method:
        misses.append("wrong method")
    if pick.round and not earned.round:
        misses.append("a decision has no round" if result.method is Method.DEC else "wrong round")
    return ", ".join([" + ".join(parts), *misses])


def listed(names: list[str], most: int = 3) -> str:
    """Names in a sentence, such as "Ann, Bo and Cy", or "Ann, Bo and 5 others"."""
    shown = names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def describe_endings(endings: Collection[Call], possible: Collection[Call], names: Names) -> str:
    """Some of the endings that are still possible, such as "Gane by decision, or any Volkov win"."""
    others = [each for each in possible if each not in endings]
    if not others:
        return "any winner"
    ways = _ways(endings, possible, names)
    # Only a single exception is put this way, since "anything but A, or B" can be read two ways.
    if len({(each.side, each.method) for each in others}) == 1:
        return min(ways, f"anything but {_ways(others, possible, names)}", key=len)
    return ways


def _ways(endings: Collection[Call], possible: Collection[Call], names: Names) -> str:
    sides = []
    for side, name in enumerate(surnames(names)):
        own, all_own = ({each for each in calls if each.side == side} for calls in (endings, possible))
        ways = []
        for method, word in ((Method.KO, "KO"), (Method.SUB, "sub"), (Method.DEC, "decision")):
            rounds, all_rounds = (
                sorted(each.round or 0 for each in calls if each.method is method) for calls in (own, all_own)
            )
            if rounds:
                ways.append(word if rounds == all_rounds else f"{word} in R{'/'.join(map(str, rounds))}")
        if own:
            sides.append(f"any {name} win" if own == all_own else f"{name} by {' or '.join(ways)}")
    return ", or ".join(sides)
