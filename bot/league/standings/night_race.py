"""The chance to win the night: as it stands, what each contender needs, and how it moved."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import floor

from analytics.forecast.outlook import Forecast
from analytics.points import Call
from bot.league.cards import CardBout
from bot.league.live.forecasts import before_the_bell, usual_forecast
from bot.league.standings.night import Night
from bot.league.standings.table import Standing
from bot.league.standings.win_chances import BoutToCome, payouts, win_chances

USUAL_FAVOURITE = 0.66  # About how often the favourite wins.

Chances = dict[int | None, float]  # By player id.


@dataclass(frozen=True)
class Contender:
    row: Standing
    chance: float
    percent: int  # Rounded so that everyone's sum to 100.
    change: int  # In that.

    @property
    def chance_text(self) -> str:
        """0% and 100% only when they are certain."""
        if self.chance in (0, 1) or 0 < self.percent < 100:
            return f"{self.percent}%"
        return ">99%" if self.percent else "<1%"


@dataclass(frozen=True)
class Need:
    """The endings of the last bout that give a player the night alone, and those that tie it."""

    row: Standing
    to_win: list[Call]
    to_tie: list[Call]


@dataclass(frozen=True)
class RaceStep:
    """One fought bout, with everyone's chances at its walkout and after its result."""

    entry: CardBout
    before: Chances
    after: Chances


def night_chances(night: Night, live: Mapping[int, Forecast] | None = None) -> Chances:
    """`live` has the latest forecasts of any bouts under way, by id."""
    # In an order that no result or rename changes, so that the same runs are sampled.
    rows = sorted(night.players, key=lambda row: row.player_id or 0)
    bouts = tuple(_to_come(night, entry, rows, (live or {}).get(entry.bout.id)) for entry in night.to_come)
    chances = win_chances(tuple(row.merit for row in rows), bouts)
    return {row.player_id: each for row, each in zip(rows, chances, strict=True)}


def _to_come(night: Night, entry: CardBout, rows: list[Standing], latest: Forecast | None) -> BoutToCome:
    if not night.is_shown(entry):
        # Its own forecast still moves with the line. With no picks to tell apart, any bout's will do.
        rules = night.card.rules.with_underdog(1)
        return BoutToCome.of(usual_forecast(entry.bout.rounds, USUAL_FAVOURITE), rules, None)
    picks = [night.entrants[row.player_id].get(entry.bout.id) for row in rows]
    return BoutToCome.of(latest or before_the_bell(entry), night.card.rules_for(entry), picks)


def contenders_at(night: Night, entry: CardBout | None, live: Mapping[int, Forecast]) -> list[Contender]:
    """Every player, the likeliest first, as of a bout or else now. Changes are since that bout's walkout."""
    at_walkout, night = (night.before(entry), night.after(entry)) if entry else (night, night)
    chances = night_chances(night, live)
    percents = _whole_percents(chances)
    earlier = _whole_percents(night_chances(at_walkout)) if entry else percents
    contenders = []
    for row in night.players:
        percent = percents[row.player_id]
        contenders.append(Contender(row, chances[row.player_id], percent, percent - earlier[row.player_id]))
    return sorted(contenders, key=lambda each: (-each.percent, each.chance == 0))


def _whole_percents(chances: Chances) -> dict[int | None, int]:
    """Each is rounded down, and what that leaves of 100 goes to those who lost most by it."""
    percents = {id_: floor(100 * each) for id_, each in chances.items()}
    by_loss = sorted(chances, key=lambda id_: percents[id_] - 100 * chances[id_])
    for id_ in by_loss[: 100 - sum(percents.values())]:
        percents[id_] += 1
    return percents


def needs(night: Night, entry: CardBout, latest: Forecast) -> dict[int | None, Need]:
    """By player id, for those whom an ending that the last bout's forecast still allows would put on top."""
    rows = night.players
    bout = _to_come(night, entry, rows, latest)
    if not rows or bout.picks is None:
        return {}
    finals = payouts(bout, bout.picks) + [row.merit.number for row in rows]
    found: dict[int | None, Need] = {}
    for ending, merits in zip(bout.endings, finals, strict=True):
        if ending and latest.chances.get(ending):
            on_top = [row for row, is_top in zip(rows, merits == merits.max(), strict=True) if is_top]
            for row in on_top:
                need = found.setdefault(row.player_id, Need(row, [], []))
                (need.to_win if len(on_top) == 1 else need.to_tie).append(ending)
    return found


def night_race(night: Night) -> list[RaceStep]:
    """The night's bouts in the order of their results."""
    return [
        RaceStep(entry, night_chances(night.before(entry)), night_chances(night.after(entry)))
        for entry in night.fought
    ]
