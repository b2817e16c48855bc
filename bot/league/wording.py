"""Picks, results and scores in words."""

from collections.abc import Collection

from analytics.names.surnames import surnames
from analytics.points import Call, Method, Rules, full_calls, score
from bot.feeds.cards import Segment
from bot.league.outcomes import Outcome, Result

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
RECOUNTED = "ESPN recounted the bout afterwards, by enough to change who won."


def versus(names: Names) -> str:
    return " vs ".join(names)


def ending(call: Call) -> str:
    """A pick's method and round, such as "KO 2" or "Dec"; empty for a winner alone."""
    if call.method is None:
        return f"R{call.round}" if call.round else ""
    return f"{SHORT_METHODS[call.method]} {call.round or ''}".strip()


def short_call(call: Call, names: Names) -> str:
    return f"{surnames(names)[call.side]} {ending(call)}".strip()


def long_call(call: Call, names: Names) -> str:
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


def describe_endings(endings: Collection[Call], names: Names, rounds: int) -> str:
    """Some of a bout's endings, such as "Gane by decision, or Volkov" or "anything but Gane by KO"."""
    others = [each for each in full_calls(rounds) if each not in endings]
    if not others:
        return "any result"
    return min(_ways(endings, names, rounds), f"anything but {_ways(others, names, rounds)}", key=len)


def _ways(endings: Collection[Call], names: Names, rounds: int) -> str:
    sides = []
    for side, name in enumerate(surnames(names)):
        own, ways = [each for each in endings if each.side == side], []
        for method, word in ((Method.KO, "KO"), (Method.SUB, "sub"), (Method.DEC, "decision")):
            numbers = sorted(str(each.round or "") for each in own if each.method is method)
            if numbers:
                ways.append(
                    word
                    if method is Method.DEC or len(numbers) == rounds
                    else f"{word} in R{'/'.join(numbers)}"
                )
        if own:
            sides.append(name if len(own) == 2 * rounds + 1 else f"{name} by {' or '.join(ways)}")
    return ", or ".join(sides)
