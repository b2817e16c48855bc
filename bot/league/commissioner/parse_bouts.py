"""Reads the bouts, results and picks that a commissioner types."""

from analytics.names.roster import Roster
from analytics.points import Call, Method
from analytics.text import fold
from bot.common.errors import CagesideError
from bot.league.commissioner.cards import Billing
from bot.league.labels import choose
from bot.league.outcomes import Outcome, Result
from bot.league.picks.parser import PickReader
from bot.league.picks.typed import pickable
from db.cards import Bout

NO_WINNER = {"draw": Outcome.DRAW, "no contest": Outcome.NO_CONTEST, "nc": Outcome.NO_CONTEST}


def read_billing(roster: Roster | None, typed: tuple[str, str], rounds: int, segment: str) -> Billing:
    (first_id, first), (second_id, second) = (_fighter(roster, text.strip()) for text in typed)
    return Billing(
        first_id=first_id,
        first_name=first,
        second_id=second_id,
        second_name=second,
        rounds=rounds,
        segment=segment,
    )


def _fighter(roster: Roster | None, text: str) -> tuple[str | None, str]:
    """A fighter's id and name. Any but an exact name is kept as typed: a near miss may be a debutant."""
    if roster is None:
        return None, text
    named = roster.named(text)
    fighter = named[0] if len(named) == 1 and fold(text) == fold(named[0].name) else roster.get(text)
    return (fighter.id, fighter.name) if fighter else (None, text)


def read_result(bout: Bout, winner: str, method: Method | None, round_: int | None) -> Result:
    if outcome := NO_WINNER.get(fold(winner)):
        return Result(outcome)
    side = choose(dict(enumerate(bout.names)), winner, "fighter")
    if method is None or (method is not Method.DEC and round_ is None):
        raise CagesideError("A win needs its method, and a finish its round too: picks are scored on them.")
    return Result.win(side, method, round_)


def read_pick(roster: Roster | None, bout: Bout, text: str) -> Call:
    pick = PickReader([pickable(bout, roster)]).read_one(text)
    if pick.doubt:
        raise CagesideError(f"That pick is not certain: {pick.doubt}. Write it as: Pereira KO 1.")
    return pick.call
