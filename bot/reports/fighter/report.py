"""`/fighter`: a profile, and career statistics against the division."""

from dataclasses import dataclass, replace
from functools import partial

from analytics.rankings.model import CHAMPION, RANKED, Placing
from analytics.snapshot import Snapshot
from analytics.stelor.scores import LABELS
from analytics.styles.metrics import WINDOWS
from bot.common.text import percent
from bot.reports.base import Link, Lookup, Report, Table, data_date
from bot.reports.fighter.chart import profile_chart, standing, statistics_chart
from bot.reports.fighter.how_and_when import how_and_when_report, splits_report
from bot.reports.parts.belts import BELTS_NOTE, NeedsBookings
from bot.reports.parts.career import PRO_WAYS, RECENT, Career, ways_seen
from bot.reports.parts.career_source import career, new_bouts
from bot.reports.parts.outing import WAYS, outings_table
from bot.reports.parts.rating import rating_of, signed
from bot.reports.parts.record import caption, provisional_note
from bot.reports.parts.statistics import GROUPS, ROWS, WINDOW_BUTTONS, statistics
from bot.reports.parts.style import style_sentence, traits_data, traits_of, traits_sentence, traits_table
from bot.reports.parts.updates import NeedsUpdates
from bot.reports.rating.fighter import RatingOf
from bot.reports.style.fighter import StyleOf
from bot.reports.xr.career import XrCareer
from bot.reports.xr.fight import XrFight

PAGES = {"profile": "Profile", "stats": "Stats", "how": "How and when", "splits": "Splits"}


@dataclass(frozen=True)
class Profile(NeedsUpdates, NeedsBookings, Lookup):
    fighter_id: str
    page: str = "profile"
    window: str = "career"  # Of the Stats page.

    title = "Profile"
    shows_places = True

    @property
    def fighters_to_update(self) -> list[str]:
        return [self.fighter_id]

    def report(self, snapshot: Snapshot) -> Report:
        own = career(snapshot, self.fighter_id, self.updates, self.bookings)
        page = {
            "profile": lambda: _profile(snapshot, own, self.rankings(snapshot).entry(self.fighter_id)),
            "stats": lambda: _statistics(snapshot, own, self.window),
            "how": lambda: how_and_when_report(snapshot, own),
            "splits": lambda: splits_report(snapshot, own),
        }[self.page]()
        title = f"{own.fighter.name} · {caption(own.fighter, own.records)}"
        elsewhere = [
            Link("Expected rounds", XrCareer(self.fighter_id)),
            Link("Style", StyleOf(self.fighter_id)),
            Link("Ratings", RatingOf(self.fighter_id)),
        ]
        windows = self.links("window", WINDOW_BUTTONS) if self.page == "stats" else []
        links = [self.links("page", PAGES), windows, elsewhere] if own.outings else []
        small_print = [provisional_note(own), BELTS_NOTE if own.fighter.belts else ""]
        if new := new_bouts(snapshot, self.fighter_id, self.updates):
            latest = new[-1]
            opponent = snapshot.roster[latest.fighter_ids[1]]
            links.append([Link(f"Rounds against {opponent.surname}", XrFight(latest.id, self.fighter_id))])
            if latest.under_way:
                small_print.insert(0, f"Fighting {opponent.name} now.")
        return replace(
            page,
            headline=f"{title}\n{page.headline}".strip(),
            small_print=small_print,
            alt=f"{title}. {page.alt}",
            data={**own.summary(), **page.data},
            links=links,
        )


def _profile(snapshot: Snapshot, own: Career, entry: Placing | None) -> Report:
    source = data_date(snapshot)
    style, rating = snapshot.styles.breakdown(own.fighter.id), rating_of(snapshot, own.fighter)
    facts = own.tape(source.through) | own.home
    facts |= {label: percent(share) for label, share in own.shares().items()}
    traits = traits_of(snapshot, own.fighter)
    highlights = [f"{percent(own.xr_pct)} xR"] if own.rounds else []
    if entry and CHAMPION < entry.place <= RANKED:
        highlights.insert(0, f"#{entry.place} in our rankings")
    description = ""
    tables = [Table("Profile", ("", ""), list(facts.items()))]
    if style:
        description = f"{traits_sentence(own.fighter.surname, traits)} {style_sentence(style, 1)}".strip()
        shares = [(name, percent(share)) for name, share in style.shares.items()]
        tables += [traits_table("Traits", traits), Table("Style", ("", ""), shares[:3])]
    if rating:
        highlights.append(f"STeloR: {standing(rating)}")
        scores = [(label, signed(rating.scores[score].value)) for score, label in LABELS.items()]
        tables.append(Table("STeloR", ("", ""), scores))
    wins, losses = own.ways("win"), own.ways("loss")
    pro = [(way, str(won), str(lost)) for way, (won, lost) in zip(PRO_WAYS, own.pro_ways(), strict=False)]
    ufc = [(WAYS[way], str(wins[way]), str(losses[way])) for way in ways_seen(own) if own.in_the_ufc]
    tables += [
        Table("As a professional", ("", "Won", "Lost"), pro),
        Table("In the UFC", ("", "Won", "Lost"), ufc),
        outings_table("Latest fights", own.latest_anywhere(RECENT)),
    ]
    return Report(
        headline="\n".join(filter(None, [" · ".join(highlights), description])),
        alt=". ".join([*highlights, *(f"{label} {value}" for label, value in facts.items())]),
        draw=partial(profile_chart, own, traits, style, rating, source),
        tables=tables,
        data={
            "wins": wins,
            "losses": losses,
            "traits": traits_data(traits),
            "style": style,
            "ranking": entry,
            "stelor": rating,
            "recent": own.latest(RECENT),
            "latest": own.latest_anywhere(RECENT),
        },
    )


def _statistics(snapshot: Snapshot, own: Career, window: str) -> Report:
    figures = statistics(snapshot, own.fighter, window)
    rows = {
        key: (
            row.label,
            row.write(figures.own[key]),
            figures.count_text(key),
            row.write(figures.division[key]),
        )
        for key, row in ROWS.items()
    }
    return Report(
        headline=f"{WINDOWS[window]} in the UFC, against the division's average. A dash is nothing to go on.",
        alt="; ".join(
            f"{label} {rate} ({count}) against {usual}"
            for label, rate, count, usual in rows.values()
            if count
        ),
        draw=partial(statistics_chart, own, figures, window, data_date(snapshot)),
        tables=[
            Table(title, ("", own.fighter.surname, "Count", "Division"), [rows[key] for key in group])
            for title, group in GROUPS.items()
        ],
        data={
            "window": window,
            "stats": figures.own,
            "counts": figures.counts,
            "division_stats": figures.division,
        },
    )
