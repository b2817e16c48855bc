"""What differs between a league before an act and after it, in words that give no secret pick away. Pure."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from analytics.points import Call
from bot.common.text import counted, format_day, format_time
from bot.league.audit_log import PICK_SUBJECTS, DifferenceLine, Subject
from bot.league.commissioner.league_state import ComparedBout, ComparedLeague, StoredSeason
from bot.league.pairings import same_name
from bot.league.seasons import season_on
from bot.league.settings import ChannelSetting, RoleSetting
from bot.league.standings.pick_codes import picks_from_text
from bot.league.wording import Names, describe_result, short_call, versus
from db.league import Season

SOON = timedelta(minutes=10)  # A lock this near leaves no time to undo it.
MOST_ALIKE = 3  # More differences of one kind than this are counted, and not listed.
COUNTED_AS = {
    Subject.CARD: "card",
    Subject.BOUT: "bout",
    Subject.LOCK: "bout",
    Subject.SECRECY: "bout",
    Subject.OPEN_PICK: "secret pick",
    Subject.LOCKED_PICK: "locked pick",
    Subject.SHOWN_PICK: "pick",
}

Key = TypeVar("Key")
Fact = TypeVar("Fact")


@dataclass(frozen=True)
class Difference:
    subject: Subject
    about: str  # The name of a bout, a card or a season.
    change: str
    # What it concerns, by which an act can name it.
    season_id: int | None = None
    event_id: int | None = None
    bout_id: int | None = None
    player_id: int | None = None


def compare(before: ComparedLeague, after: ComparedLeague, now: datetime) -> list[Difference]:
    return [
        *_settings(before, after),
        *_seasons(before, after),
        *_imports(before, after),
        *_players(before, after),
        *_cards(before, after),
        *_bouts(before, after, now),
        *_picks(before, after),
        *_points(before, after),
    ]


def _differing(
    before: Mapping[Key, Fact], after: Mapping[Key, Fact]
) -> Iterator[tuple[Key, Fact | None, Fact | None]]:
    """Each key whose value differs, with both values. One that is lacking is None."""
    for key in {**before, **after}:
        if before.get(key) != after.get(key):
            yield key, before.get(key), after.get(key)


def _settings(before: ComparedLeague, after: ComparedLeague) -> Iterator[Difference]:
    if not before.settings:  # An import has just made the league.
        return
    for setting, _, value in _differing(before.settings, after.settings):
        is_id = isinstance(setting, ChannelSetting | RoleSetting)  # Only Discord knows its name.
        change = "changed" if is_id else setting.sentence(value)
        yield Difference(Subject.SETTING, f"The {setting.option} setting", change)


def _seasons(before: ComparedLeague, after: ComparedLeague) -> Iterator[Difference]:
    for id_, old, new in _differing(before.seasons, after.seasons):
        difference = partial(Difference, Subject.SEASON, season_id=id_)
        if old and new:
            parts = zip(_season_parts(old), _season_parts(new), strict=True)
            yield difference(
                f"Season {old.name}", ", ".join(f"{was} → {now}" for was, now in parts if was != now)
            )
        elif new and not _follows_anyway(new, before):
            yield difference(f"Season {new.name}", f"added, {', '.join(_season_parts(new)[1:4])}")
        elif old and not _follows_anyway(old, after):
            yield difference(f"Season {old.name}", "removed")


def _season_parts(season: StoredSeason) -> list[str]:
    return [
        season.name,
        f"from {format_day(season.starts)}",
        f"to {format_day(season.ends)}",
        season.format,
        *(f"{part} {value}" for part, value in season.points.items()),
        f"fills {season.fills}",
    ]


def _follows_anyway(season: StoredSeason, state: ComparedLeague) -> bool:
    """Whether a league that hasn't stored this season would have it all the same, once it needed one."""
    stored = sorted((Season(**dict(each)) for each in state.seasons.values()), key=lambda each: each.starts)
    return StoredSeason.model_validate(season_on(stored, 0, season.starts)) == season


def _imports(before: ComparedLeague, after: ComparedLeague) -> Iterator[Difference]:
    """An import can hold what shows nowhere else, such as picks that were changed since."""
    for id_ in before.imports.keys() - after.imports.keys():
        yield Difference(Subject.IMPORT, f"The import of {before.imports[id_]}", "removed")


def _players(before: ComparedLeague, after: ComparedLeague) -> Iterator[Difference]:
    for id_ in sorted(before.players.keys() ^ after.players.keys()):
        change = "joins the league" if id_ in after.players else "is no longer a player"
        yield Difference(Subject.PLAYER, "", change, player_id=id_)


def _cards(before: ComparedLeague, after: ComparedLeague) -> Iterator[Difference]:
    for id_, old, new in _differing(before.cards, after.cards):
        difference = partial(Difference, Subject.CARD, event_id=id_)
        if old and new:
            if old.skipped != new.skipped:
                yield difference(new.name, "skipped, with its picks kept" if new.skipped else "brought back")
            if old.starts_at != new.starts_at:
                yield difference(new.name, f"starts {format_time(new.starts_at)}")
        elif new:
            yield difference(new.name, "skipped" if new.skipped else "added")
        elif old:
            yield difference(old.name, "removed")


def _bouts(before: ComparedLeague, after: ComparedLeague, now: datetime) -> Iterator[Difference]:
    for id_, old, new in _differing(before.bouts, after.bouts):
        if old and new:
            for subject, change in _bout_changes(old, new, now):
                yield Difference(subject, versus(old.names), change, event_id=new.event_id, bout_id=id_)
        # A bout that comes or goes with its whole card needs no line of its own.
        elif (bout := old or new) and bout.event_id in before.cards and bout.event_id in after.cards:
            change = "added" if new else "removed"
            yield Difference(Subject.BOUT, versus(bout.names), change, event_id=bout.event_id, bout_id=id_)


def _bout_changes(old: ComparedBout, new: ComparedBout, now: datetime) -> Iterator[tuple[Subject, str]]:
    if (old.names, old.rounds, old.segment) != (new.names, new.rounds, new.segment):
        yield Subject.BOUT, f"now {versus(new.names)}, {new.rounds} rounds ({new.segment})"
    for old_name, new_name in zip(old.names, new.names, strict=True):
        if new.picks and not same_name(old_name, new_name):
            yield Subject.FIGHTER, f"picks on {old_name} become picks on {new_name}"
    if old.result != new.result:
        was, now_is = (describe_result(b.result, b.names) if b.result else "no result" for b in (old, new))
        yield Subject.RESULT, f"{was} → {now_is}"
    if lock := _lock_change(old, new, now):
        yield lock


def _lock_change(old: ComparedBout, new: ComparedBout, now: datetime) -> tuple[Subject, str] | None:
    if new.lock_ahead is None:
        if old.lock_ahead:
            return Subject.SECRECY, "locked at once, which shows everyone's picks"
        return (Subject.LOCK, "everyone's picks are shown") if new.shown and not old.shown else None
    when = format_time(new.lock_ahead)
    if old.shown and new.result:
        return Subject.SECRECY, "its picks are secret again, though everyone has seen them"
    if old.shown:
        return Subject.SECRECY, f"open again until {when}, though everyone has seen the picks"
    if old.lock_ahead is None:
        return Subject.LOCK, f"open again until {when}"
    if new.lock_ahead < old.lock_ahead and new.lock_ahead <= now + SOON:
        return Subject.SECRECY, f"locked within minutes, at {when}, which shows everyone's picks"
    return (Subject.LOCK, f"open until {when}") if new.lock_ahead != old.lock_ahead else None


def _picks(before: ComparedLeague, after: ComparedLeague) -> Iterator[Difference]:
    """The picks of the players who stay, on the bouts that stay.

    A secret pick differs if its versions do, whatever they hold. Else entering one would test a guess at it.
    """
    changes: dict[tuple[int, int], tuple[Subject, str]] = {}
    for (bout_id, player_id), _, _ in _differing(before.secret_picks, after.secret_picks):
        if before.bouts[bout_id].lock_ahead:
            changes[bout_id, player_id] = Subject.OPEN_PICK, "a secret pick changes"
        else:
            changes[bout_id, player_id] = Subject.LOCKED_PICK, "a secret pick changes after its lock"
    for bout_id, old, new in _differing(before.bouts, after.bouts):
        if old and new and old.shown and old.picks != new.picks:
            for player_id, was, now in _differing(picks_from_text(old.picks), picks_from_text(new.picks)):
                change = f"{_pick(was, old.names)} → {_pick(now, new.names)}"
                changes[bout_id, player_id] = Subject.SHOWN_PICK, change if new.shown else "the pick changes"
    for (bout_id, player_id), (subject, change) in sorted(changes.items()):
        if player_id in after.players and (bout := after.bouts.get(bout_id)):
            yield Difference(
                subject,
                versus(bout.names),
                change,
                event_id=bout.event_id,
                bout_id=bout_id,
                player_id=player_id,
            )


def _pick(pick: Call | None, names: Names) -> str:
    return short_call(pick, names) if pick else "no pick"


def _points(before: ComparedLeague, after: ComparedLeague) -> Iterator[Difference]:
    seasons = before.seasons | after.seasons
    for (season_id, player_id), was, now in _differing(before.points, after.points):
        if (was or 0) != (now or 0):
            change = f"{was or 0} → {now or 0}"
            yield Difference(Subject.POINTS, seasons[season_id].name, change, season_id, player_id=player_id)


def as_lines(
    differences: list[Difference], before: ComparedLeague, after: ComparedLeague
) -> list[DifferenceLine]:
    """The differences as people read them. Many of one kind become one line that counts them."""
    alike: defaultdict[Hashable, list[Difference]] = defaultdict(list)
    for each in differences:
        if each.subject in PICK_SUBJECTS:
            alike[each.subject, each.player_id].append(each)
        elif each.subject in COUNTED_AS:
            alike[each.subject, each.change].append(each)
        else:
            alike[each].append(each)

    lines = []
    for group in alike.values():
        if len(group) <= MOST_ALIKE:
            lines += [_line(each, _text(each), before, after) for each in group]
            continue
        first = group[0]
        count = counted(len(group), COUNTED_AS[first.subject])
        text = f"has {count} changed" if first.subject in PICK_SUBJECTS else f"{count}: {first.change}"
        lines.append(_line(first, text, before, after))
    return lines


def _text(difference: Difference) -> str:
    """For a difference that concerns a player, it is what follows their name."""
    if difference.subject is Subject.POINTS:
        return f"{difference.change} in {difference.about}"
    if difference.subject is Subject.PLAYER:
        return difference.change
    text = f"{difference.about}: {difference.change}"
    return f"on {text}" if difference.player_id else text


def _line(difference: Difference, text: str, before: ComparedLeague, after: ComparedLeague) -> DifferenceLine:
    player_id = difference.player_id
    if player_id is None:
        return DifferenceLine(difference.subject, text)
    if player_id in after.players:
        return DifferenceLine(difference.subject, text, player_id, after.players[player_id])
    return DifferenceLine(difference.subject, f"{before.players[player_id]} {text}")
