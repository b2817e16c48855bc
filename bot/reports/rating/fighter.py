"""/rating fighter: one fighter's STeloR ratings, or two side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

import numpy as np

from analytics.names.roster import Fighter, short_names
from analytics.snapshot import Snapshot
from analytics.stelor.ratings import RANKED_BOUTS, Rank, RatingCard, RatingScore, Stelor
from analytics.stelor.scores import FINISH_SCORES, LABELS, OVERALL
from bot.common.errors import CagesideError
from bot.common.text import UNKNOWN, counted
from bot.reports.base import Link, Lookup, Report, Table, data_date
from bot.reports.parts.belts import NeedsBookings, belts_note, marked
from bot.reports.parts.rating import rating_of, signed
from bot.reports.parts.style import nothing_yet_chart
from bot.reports.rating.fighter_chart import Rated, Track, contexts_chart, rating_chart
from bot.reports.rating.leaders import RatingLeaders, ranks_anyone

PAGES = {"scores": "Scores", "contexts": "Contexts"}
VISIBLE_FADE = 25
DEBUT_LEAD_YEARS = 0.25  # The line starts from the average a little before the first bout.


@dataclass(frozen=True)
class RatingOf(NeedsBookings, Lookup):
    fighter_id: str
    versus_id: str | None = None
    page: str = "scores"

    title = "Ratings"

    def report(self, snapshot: Snapshot) -> Report:
        if self.fighter_id == self.versus_id:
            raise CagesideError("That's the same fighter twice. Choose someone else to compare with.")
        stelor, source = snapshot.stelor, data_date(snapshot)
        fighters = [self.fighter(snapshot, each) for each in (self.fighter_id, self.versus_id) if each]
        names = short_names(*fighters) if self.versus_id else (fighters[0].surname,)
        cards = [rating_of(snapshot, fighter) for fighter in fighters]
        rated = [
            _rated(stelor, fighter, name, card)
            for fighter, name, card in zip(fighters, names, cards, strict=True)
            if card
        ]
        cautions = list(filter(None, map(_caution, (fighter.name for fighter in fighters), cards)))
        data = {
            "fighters": [
                {
                    "fighter_id": fighter.id,
                    "name": fighter.name,
                    "rating": card,
                    "history": _history(stelor, fighter.id),
                }
                for fighter, card in zip(fighters, cards, strict=True)
            ]
        }
        if not rated:
            headline = "\n".join(["No rating yet", *cautions])
            draw = partial(nothing_yet_chart, "STeloR rating", fighters[0], " ".join(cautions), source)
            return Report(headline=headline, alt=headline, draw=draw, data=data)

        headline = "\n".join([*_verdict(rated), *cautions])
        sample = " and ".join(counted(each.card.rounds, "round") for each in rated)
        if self.page == "contexts":
            shows, draw = (
                "Finish scores by striker and grappler pairing",
                partial(contexts_chart, rated, source, sample),
            )
        else:
            shows, draw = (
                "Five scores and a rating history",
                partial(rating_chart, rated, [*map(_caution, names, cards)], source, sample),
            )
        division = rated[0].card.division
        leaders = (
            [Link(f"{division} leaders", RatingLeaders(division))] if ranks_anyone(stelor, division) else []
        )
        return Report(
            headline=headline,
            small_print=[belts_note(fighters)],
            alt=f"{shows}. {headline}",
            draw=draw,
            tables=_tables(rated),
            data=data,
            links=[[*self.links("page", PAGES), *leaders]],
        )


def _rated(stelor: Stelor, fighter: Fighter, short_name: str, card: RatingCard) -> Rated:
    overall = card.scores[OVERALL]
    figures = [(signed(overall.value), f"overall ±{overall.sd:.0f}")]
    if card.rank and card.pound_for_pound:
        figures += [(f"#{card.rank.place}", "in division"), (f"#{card.pound_for_pound.place}", "P4P")]
    if card.bouts >= RANKED_BOUTS:
        figures.append((signed(card.peak.value), f"peak, {card.peak_date.year}"))

    return Rated(fighter, short_name, figures, card, _track(stelor, fighter.id, card))


def _track(stelor: Stelor, fighter_id: str, card: RatingCard) -> Track:
    career = stelor.career(fighter_id)
    columns = (career[name].tolist() for name in ("date", "opening", OVERALL, f"{OVERALL}_sd", "won", "lost"))
    debutant_sd = stelor.pairing(None, None, stelor.as_of)[f"first_{OVERALL}_sd"]
    start = _year(career["date"].iloc[0]) - DEBUT_LEAD_YEARS
    steps: list[tuple[float, float, float, str | None]] = [(start, 0.0, debutant_sd, None)]
    for day, opening, points, sd, won, lost in zip(*columns, strict=True):
        # Without this step, a win after a long layoff would seem to have cost points.
        if steps[-1][1] - opening > VISIBLE_FADE:
            steps.append((_year(day), opening, sd, None))
        steps.append((_year(day), points, sd, "win" if won else "loss" if lost else None))
    if card.active:
        steps.append((_year(stelor.as_of), card.scores[OVERALL].value, card.scores[OVERALL].sd, None))
    years, points, sds, results = zip(*steps, strict=True)
    return Track(np.array(years), np.array(points), np.array(sds), results)


def _year(day: date) -> float:
    return day.year + day.timetuple().tm_yday / 366


def _history(stelor: Stelor, fighter_id: str) -> list[dict[str, object]]:
    career = stelor.career(fighter_id)
    columns = (career[name].tolist() for name in ("fight_id", "date", OVERALL, f"{OVERALL}_sd"))
    return [
        {"fight_id": fight_id, "date": day.date(), "overall": points, "sd": sd}
        for fight_id, day, points, sd in zip(*columns, strict=True)
    ]


def _caution(name: str, card: RatingCard | None) -> str:
    if card is None:
        return f"{name} has no UFC bouts, and will start at the average."
    if not card.active:
        return f"{name} last fought in {card.last_fought:%b %Y}: rated as of then, and unranked."
    if card.bouts < RANKED_BOUTS:
        return f"{name} has {counted(card.bouts, 'fight')}, and a rank takes {RANKED_BOUTS}."
    return ""


def _verdict(rated: Sequence[Rated]) -> list[str]:
    first, *others = rated
    if not others:
        card = first.card
        lines = [f"{marked(first.fighter)}: STeloR {_with_margin(card.scores[OVERALL])}"]
        if card.rank and card.pound_for_pound:
            at_home = f"{_place(card.rank)} at {card.division.lower()}"
            lines.append(f"{at_home}, {_place(card.pound_for_pound)} pound for pound.")
        return lines
    low, high = sorted(rated, key=lambda each: each.card.scores[OVERALL].value)
    behind, ahead = low.card.scores[OVERALL], high.card.scores[OVERALL]
    gap = round(ahead.value) - round(behind.value)
    doubt = ", which is within the margin of error" if gap < np.hypot(ahead.sd, behind.sd) else ""
    return [
        "STeloR: "
        + " vs ".join(f"{marked(each.fighter)} {signed(each.card.scores[OVERALL].value)}" for each in rated),
        f"{high.short_name} is ahead by {gap}{doubt}." if gap else "They are level.",
    ]


def _with_margin(score: RatingScore) -> str:
    return f"{signed(score.value)} ±{score.sd:.0f}"


def _place(rank: Rank | None) -> str:
    return f"#{rank.place} of {rank.of}" if rank else UNKNOWN


def _tables(rated: Sequence[Rated]) -> list[Table]:
    cards = [each.card for each in rated]
    rows = [(label, *(_with_margin(card.scores[score]) for card in cards)) for score, label in LABELS.items()]
    rows += [
        ("Peak", *(f"{_with_margin(card.peak)}, {card.peak_date:%b %Y}" for card in cards)),
        ("Division", *(card.division for card in cards)),
        ("Rank there", *(_place(card.rank) for card in cards)),
        ("Pound for pound", *(_place(card.pound_for_pound) for card in cards)),
    ]
    contexts = [
        Table(
            f"{each.fighter.name}: where the finish scores were earned",
            ("Pairing", "Rounds", *(LABELS[score] for score in FINISH_SCORES)),
            [(c.label, str(c.rounds), *map(signed, c.points.values())) for c in each.card.contexts],
        )
        for each in rated
    ]
    return [
        Table("Elo points above the average fighter", ("", *(each.fighter.name for each in rated)), rows),
        *contexts,
    ]
