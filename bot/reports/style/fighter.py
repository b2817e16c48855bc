"""/style fighter: one fighter's traits, and their mix of styles."""

from dataclasses import dataclass
from functools import partial

from analytics.names.roster import Fighter
from analytics.snapshot import Snapshot
from analytics.styles.metrics import METRICS, WINDOW_BOUTS, WINDOWS
from analytics.styles.model import Breakdown
from bot.common.text import counted, percent
from bot.reports.base import Link, Lookup, Report, Table, data_date
from bot.reports.parts.belts import NeedsBookings, belts_note, marked
from bot.reports.parts.statistics import unmeasured
from bot.reports.parts.style import nothing_yet_chart, style_sentence, traits_data, traits_of, traits_table
from bot.reports.style.fighter_chart import StyleProfile, style_chart
from bot.reports.style.guide import DESCRIPTIONS, StyleGuide

NOTABLE_SHIFT = 0.15


@dataclass(frozen=True)
class StyleOf(NeedsBookings, Lookup):
    fighter_id: str
    window: str = "career"

    title = "Style"

    def report(self, snapshot: Snapshot) -> Report:
        fighter, styles = self.fighter(snapshot, self.fighter_id), snapshot.styles
        every = {window: found for window in WINDOWS if (found := styles.breakdown(fighter.id, window))}
        if not every:
            return _unknown(snapshot, fighter)
        shown = every[self.window]
        # A window as long as the career is the career again.
        distinct = {
            w: each for w, each in every.items() if w == "career" or every["career"].bouts > WINDOW_BOUTS[w]
        }
        # On a few minutes everyone is near the average, and so near one another.
        alike_ids = [] if shown.thin else styles.similar(fighter.id, self.window)
        alike = [self.fighter(snapshot, other) for other in alike_ids]
        similar = [(marked(other), other.division) for other in alike]
        minutes = counted(max(round(shown.minutes), 1), "minute")
        caution = (
            f"Too little to go on: {minutes} of fighting. Take it as a first guess." if shown.thin else ""
        )
        traits = traits_of(snapshot, fighter, self.window)
        profile = StyleProfile(
            fighter,
            self.window,
            traits,
            shown,
            distinct,
            DESCRIPTIONS[shown.top]["tagline"],
            caution,
            [name for name, _ in similar],
        )
        lines = [
            f"How {marked(fighter)} fights: {WINDOWS[self.window].lower()}",
            *(f"• {trait.text}" for trait in traits),
            style_sentence(shown, 2),
            caution or (_shift(distinct) if self.window == "career" else ""),
        ]
        headline = "\n".join(filter(None, lines))
        shares = [
            (style, *(percent(each.shares[style]) for each in distinct.values())) for style in shown.shares
        ]
        tables = [
            traits_table("Traits", traits),
            Table("Styles", ("Style", *(WINDOWS[window] for window in distinct)), shares),
        ]
        if similar:
            tables.append(Table("Fights most like", ("Fighter", "Division"), similar))
        return Report(
            headline=headline,
            small_print=[belts_note([fighter, *alike])],
            alt=f"Traits, and bars of style shares. {headline}"
            + "".join(f" Fights like {other.name}." for other in alike[:1]),
            draw=partial(
                style_chart, profile, data_date(snapshot), f"{counted(shown.bouts, 'fight')}, {minutes}"
            ),
            tables=tables,
            data={
                "fighter_id": fighter.id,
                "name": fighter.name,
                "window": self.window,
                "style": shown.top,
                "clear": shown.clear,
                "between": shown.between,
                "thin": shown.thin,
                "traits": traits_data(traits),
                "windows": every,
                "metrics": styles.measures[self.window].loc[fighter.id][list(METRICS)].to_dict()
                | dict.fromkeys(unmeasured(snapshot, fighter.id)),
                "similar": [{"fighter_id": other.id, "name": other.name} for other in alike],
            },
            links=[
                self.links("window", {window: WINDOWS[window] for window in distinct})
                if len(distinct) > 1
                else [],
                [Link(f"About {shown.top}", StyleGuide(shown.top))],
            ],
        )


def _shift(breakdowns: dict[str, Breakdown]) -> str:
    """How the last five fights differ from the career, by the share that has risen or fallen the most."""
    if "last5" not in breakdowns or breakdowns["last5"].thin:
        return ""
    career, lately = breakdowns["career"].shares, breakdowns["last5"].shares
    by_change = sorted(career, key=lambda style: lately[style] - career[style])
    for style, word in ((by_change[-1], "more"), (by_change[0], "less")):
        if abs(lately[style] - career[style]) >= NOTABLE_SHIFT:
            return (
                f"The last 5 fights are {word} {style}: {percent(lately[style])}, against "
                f"{percent(career[style])} over the career. That may be down to the opponents."
            )
    return "The last 5 fights look much like the rest."


def _unknown(snapshot: Snapshot, fighter: Fighter) -> Report:
    reason = "A style is read from the statistics of UFC fights, and there are none to read."
    headline = f"{fighter.name} has no style yet\n{reason}"
    return Report(
        headline=headline,
        alt=headline,
        draw=partial(nothing_yet_chart, "Fighting style", fighter, reason, data_date(snapshot)),
        data={"fighter_id": fighter.id, "name": fighter.name, "style": None},
    )
