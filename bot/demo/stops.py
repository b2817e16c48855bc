"""The moments of a card at which the demo stops, and those that it passes through on the way."""

from datetime import datetime, timedelta
from typing import NamedTuple

from analytics.names.surnames import surnames
from analytics.points import Call
from bot.demo.espn.cards import BREAK, ServedBout, ServedEvent
from bot.feeds.cards import Segment
from bot.league.cards import SETTLING
from bot.league.wording import versus

MINUTE = timedelta(minutes=1)
INTO_THE_BREAK = BREAK * 0.6
END_OF_THE_NIGHT = "the end of the night"


class Stop(NamedTuple):
    """A moment worth stopping at, and what to look at there."""

    moment: datetime
    name: str
    hint: str


def stops_of(event: ServedEvent) -> list[Stop]:
    return [
        Stop(event.starts[Segment.MAIN] + MINUTE, "the main card's lock", "Everyone's picks are above."),
        *(stop for bout in _featured_bouts(event) for stop in _bout_stops(event, bout)),
        Stop(
            event.ends_at + SETTLING + MINUTE,
            END_OF_THE_NIGHT,
            "The recap is above. Try `/leaderboard`, `/matchup` or `/xr fight`, or correct a result "
            "with `/commish result`.",
        ),
    ]


def moments_of(event: ServedEvent) -> set[datetime]:
    """When the bot must look, to see each lock in its turn and every round of the featured bouts."""
    moments = {stop.moment for stop in stops_of(event)}
    for lock in {event.starts[bout.segment] for bout in event.bouts}:
        moments |= {lock - MINUTE, lock + MINUTE}  # The results so far are posted before it.
    for bout in _featured_bouts(event):
        last = bout.rounds_fought
        # Only a round seen in progress can be seen stopped.
        moments |= {bout.bell(last), bout.horn(last) + INTO_THE_BREAK}
    return moments


def _featured_bouts(event: ServedEvent) -> set[ServedBout]:
    """The main event, the closest decision, and a finish if the main event isn't one."""

    def margin(bout: ServedBout) -> int:
        return abs(sum(first - second for first, second in bout.judges))

    won = [bout for bout in event.bouts if isinstance(bout.outcome, Call)]
    decisions = sorted((bout for bout in won if bout.judges), key=margin)
    finishes = [bout for bout in won if bout.ends_mid_round and not bout.judges]
    return {event.bouts[0], *decisions[:1], *finishes[:1]}


def _bout_stops(event: ServedEvent, bout: ServedBout) -> list[Stop]:
    """Its walkout, each of its breaks and its result. No stop's name gives a finish away."""
    if bout is event.bouts[0]:
        name, hint = "the main event", "The walkout says who needs what to win the night."
    else:
        name = versus(surnames((bout.athletes[0].name, bout.athletes[1].name)))
        hint = "The picture has who picked what, and who is likeliest to win the night."
    stops = [Stop(bout.bell(1) - MINUTE, name, hint)]

    result_hint = "The result is above, with the night's table."
    for round_ in range(1, bout.rounds_fought + 1):
        name = f"the end of round {round_}"
        if round_ == bout.rounds_fought and bout.ends_mid_round:
            return [*stops, Stop(bout.ends_at, name, result_hint)]
        hint = f"Score round {round_} on the bout's post above, and see how the others had it."
        stops.append(Stop(bout.horn(round_) + INTO_THE_BREAK, name, hint))
    return [*stops, Stop(bout.ends_at, "the result", result_hint)]
