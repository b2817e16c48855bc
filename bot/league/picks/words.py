"""Splits typed text into words, figures and signs, and says what a figure is."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from analytics.points import Method
from analytics.text import fold
from bot.league.picks.vocabulary import ORDINALS, Kind, Meaning

PIECE = re.compile(
    r"""
    (?P<struck>~~.+?~~)
    | (?P<box>\[\ ?[x✓✔]?\ ?\] | \(\ ?x?\ ?\))
    | (?P<ordinal>[1-5](?:(?:st|nd|rd|th|[oa]|er|do|ro|to)\b|°))
    | (?P<figure>
        [+-]\d{3,4}\b | (?:[#@]\ ?|\b(?:fight|bout)\ )\d+(?:\.\d+)?\b | \d+\ ?(?:nc|u)\b
        | \d+\ ?(?:sec(?:ond)?|min(?:ute)?|pt|point)s?\b
        | [<≤≥~]\ ?\d+ | \d+(?:[-/:.]\d+)*[%+]?(?!\d)
      )
    | (?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)
    | (?P<arrow>[-=]+>) | >+ | \.+ | -+ | [\n\t] | [^\s*_`"']
    """,
    re.VERBOSE | re.IGNORECASE,
)
BOLD = re.compile(r"\*\*.+?\*\*|__.+?__")
PLAIN_SIGNS = str.maketrans("‘’´“”–—−", "'''\"\"---")
# Flags, skin tones and joiners.
DECORATION = re.compile("[\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff\ufe0f\u20e3\u200b-\u200f]")
SERVER_EMOJI = re.compile(r"<a?:\w+:\d+>")
ABBREVIATIONS = frozenset({"st", "jr", "vs", "def", "rd", "rnd", "dr"})

# The first pattern that fits a figure gives its meaning.
FIGURES = {
    r"1[-/][2-5]|2[-/][3-5]|3[-/][45]|4[-/]5|1[-/]2[-/]3|\d\+|[<≤≥~].*": Meaning(Kind.RANGE),
    # A scorecard, or rounds won.
    r"(2[6-9]|30)-(2[5-9]|30)|(4[5-9]|50)-(4[3-9]|50)|3-0|2-1": Meaning(Kind.HINT, Method.DEC),
    r"([6-9]|\d\d)(-\d\d?){1,2}|\d+ ?nc|\d:\d\d": Meaning(Kind.NOISE),  # A record, or a time.
    r"[+-]\d{3,4}|(@ ?)?\d+\.\d\d|\d+ ?u|([6-9]\d|100)%": Meaning(Kind.NOISE),  # Odds, or a stake.
    # A rank, or a bout's or a card's number.
    r"(# ?|fight |bout )\d+|\d{3}": Meaning(Kind.LABEL),
}


class Word(NamedTuple):
    key: str  # Folded, for looking it up.
    text: str
    start: int
    end: int
    bold: bool


def tidy(text: str) -> str:
    """The text with one spelling of each dash, quote and line ending."""
    text = unicodedata.normalize(
        "NFKC", DECORATION.sub("", SERVER_EMOJI.sub("🙂", text)).translate(PLAIN_SIGNS)
    )
    return "\n".join(text.splitlines())


def split(text: str) -> Iterator[Word]:
    """The words of a tidy text, without the hyphens in "first-round" or the dots in "K.O." and "vs."."""
    bold_spans = [found.span() for found in BOLD.finditer(text)]
    key, end = "", 0
    for piece in PIECE.finditer(text):
        start, touches_last = piece.start(), piece.start() == end
        end = piece.end()
        shortened = key in ABBREVIATIONS or (len(key) == 1 and key.isalpha())
        hyphen = piece[0] == "-" and key.isalnum() and text[end : end + 1].isalpha()
        if touches_last and (hyphen or (piece[0] == "." and shortened)):
            continue
        key = _key(piece)
        yield Word(key, piece[0], start, end, any(first <= start < last for first, last in bold_spans))


def _key(piece: re.Match[str]) -> str:
    text = piece[0]
    match piece.lastgroup:
        case "word":
            return fold(text).replace(" ", "") or text
        case "ordinal":  # "2º" and "2do" are "2nd".
            return ORDINALS[int(text[0]) - 1].partition("|")[0]
        case "figure":
            return text.lower()
        case "box":
            return "[x]" if text[1:-1].strip() else "[]"
        case "arrow":
            return "->"
    return text[0]


def figure_meaning(key: str) -> Meaning | None:
    """What digits mean, if the vocabulary doesn't say."""
    if key.isdecimal() and len(key) == 1:
        return Meaning(Kind.NUMBER, round=int(key))
    if not any(map(str.isdigit, key)):
        return None
    return next((meaning for pattern, meaning in FIGURES.items() if re.fullmatch(pattern, key)), None)


def words_of(name: str) -> list[str]:
    """A name's folded words, split as typed text is."""
    return [word.key for word in split(tidy(name)) if word.key.isalnum()]
