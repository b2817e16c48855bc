"""Reads a whole card as it is copied from a web page, a bout a line."""

import re
from dataclasses import dataclass

from analytics.history import DIVISIONS
from analytics.names.roster import Roster
from analytics.text import fold
from bot.feeds.cards import Segment
from bot.league.commissioner.cards import Billing
from bot.league.pairings import same_name

LONGEST_NAME = 80
VERSUS = re.compile(r"(?<!\w)(?:vs\b\.?|v\.?(?=\s)|versus\b|🆚)", re.IGNORECASE)
VERSUS_ON_ITS_OWN_LINE = re.compile(r"\s*\n\s*(?:vs?\.?|versus)\s*\n\s*", re.IGNORECASE)
EVENT_TITLE = re.compile(r"\bufc (\d+|fight night|on \w+)\b|\bnoche ufc\b")
HEADINGS = {
    Segment.EARLY: re.compile(r"\bearly prelim"),
    Segment.PRELIMS: re.compile(r"\bprelim|\bundercard"),
    Segment.MAIN: re.compile(r"\bmain card"),
}
MAIN_EVENT = re.compile(r"(?<!co)(?<!co )\bmain event")
FIVE_ROUNDS = re.compile(
    r"\((?:i?c)\)|\btitle\b(?! eliminator)|championship|(?<!former )(?<!ex-)\bchamp(?:ion)?\b|"
    r"\b(?:5|five).rounds?\b",
    re.IGNORECASE,
)
# What pages put inside a name's own cell: records, footnotes, nicknames, ranks, odds and flags.
ASIDES = re.compile(
    r"""\(.*?\)|\[.*?\]|["“].*?["”]|(?<!\w)['‘].*?['’](?!\w)|\bno\. ?\d+|[#+-]?\d[\d./-]*""", re.IGNORECASE
)
BETWEEN_CELLS = re.compile(r"[\t:;|•·]|\s[-–—]\s|[–—]|\s{2,}|,(?! ?[JS]r\b)")
LABELS = re.compile(
    r"\b(?:women['’]?s|(?:light[ -])?(?:straw|fly|bantam|feather|light|welter|middle|heavy|catch)weight|"
    r"(?:co-?\s?)?main event|ufc|interim|former|champ(?:ion(?:ship)?)?|title|"
    r"bout|lbs?|(?:five )?rounds?|for\b.*)\b\.?",
    re.IGNORECASE,
)
NOT_IN_A_NAME = re.compile(r"[^\w'’. -]|_")
UNNAMED = {"tba", "tbd", "opponent tba", "opponent tbd"}


@dataclass(frozen=True)
class PastedCard:
    bouts: list[Billing]  # Main event first.
    unread: list[str]  # The lines that are neither a bout nor a heading.


def read_card(text: str, roster: Roster | None) -> PastedCard:
    """A bout has five rounds if it is the main event or its line says so. Headings give the segments."""
    segment, lines, unread = Segment.MAIN, [], []
    for line in filter(None, map(str.strip, VERSUS_ON_ITS_OWN_LINE.sub(" vs ", text).splitlines())):
        opening = fold(VERSUS.split(line)[0])
        heading = next((each for each, words in HEADINGS.items() if words.search(opening)), None)
        segment = heading or segment
        if names := _names(line):
            lines.append((line, names, segment))
        elif not heading:
            unread.append(line)
    pairs = [names for _, names, _ in lines]
    lines = [each for each in lines if not any(_is_short_for(each[1], pair) for pair in pairs)]
    lines.sort(key=lambda each: (list(Segment).index(each[2]), not MAIN_EVENT.search(fold(each[0]))))

    bouts: dict[frozenset[str], Billing] = {}  # A page can name a bout twice.
    for line, names, segment in lines:
        (first_id, first), (second_id, second) = (_fighter(roster, name, line) for name in names)
        billing = Billing(
            first_id=first_id,
            first_name=first,
            second_id=second_id,
            second_name=second,
            rounds=5 if not bouts or FIVE_ROUNDS.search(line) else 3,
            segment=segment,
        )
        bouts.setdefault(frozenset(map(fold, billing.names)), billing)
    return PastedCard(list(bouts.values()), unread)


def _names(line: str) -> tuple[str, str] | None:
    """The names nearest to its one "vs". A title such as "UFC 300: Pereira vs. Hill" is no bout."""
    sides = VERSUS.split(line)
    if len(sides) != 2 or EVENT_TITLE.search(fold(line)):
        return None
    before, after = (_names_in(side) for side in sides)
    if not before or not after or UNNAMED & {fold(before[-1]), fold(after[0])}:
        return None
    return before[-1], after[0]


def _is_short_for(names: tuple[str, str], pair: tuple[str, str]) -> bool:
    """A page's title, such as "UFC Vegas 100: Magny vs Prates", has its main event by surname."""
    first, second, one, other = (set(fold(name).split()) for name in (*names, *pair))
    return (first < one and second < other) or (first < other and second < one)


def _names_in(text: str) -> list[str]:
    cells = (
        LABELS.sub(" ", ASIDES.sub(" ", cell)) for cell in BETWEEN_CELLS.split(re.sub(r"\(.*?\)", "", text))
    )
    names = (" ".join(NOT_IN_A_NAME.sub(" ", cell).split()).lstrip(".- ").rstrip("- ") for cell in cells)
    return [name[:LONGEST_NAME] for name in names if fold(name)]


def _fighter(roster: Roster | None, name: str, line: str) -> tuple[str | None, str]:
    """A fighter's id and name in history, or else the name as it stands."""
    if roster is None:
        return None, name
    found = roster.named(name) or [each for each in roster.search(name, 5) if same_name(name, each.name)]
    if len(found) > 1:  # The line's division tells namesakes apart.
        named = [division for division in DIVISIONS if fold(division) in fold(line)]
        found = [each for each in found if each.division == max(named, key=len, default=None)]
    return (found[0].id, found[0].name) if len(found) == 1 else (None, name)
