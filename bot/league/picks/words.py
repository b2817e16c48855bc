"""Splits typed text into words, figures and signs, and says what a figure is."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from analytics.points import Method
from analytics.text import fold
from bot.league.picks.vocabulary import Kind, Meaning

PIECE = re.compile(
    r"""
    (?P<box>\[\ ?[x✓✔]?\ ?\] | \(\ ?x?\ ?\))
    | (?P<figure>
        [1-5](?:st|nd|rd|th)\b
        | [+-]\d{3,4}\b                                                     # Odds.
        | (?:[#$@]\ ?|\b(?:fight|bout|confidence:?)\ )\d+(?:[./]\d+)?\b     # Numbered, and no round.
        | \d+(?:\.\d+)?\ ?(?:u|units?|stars?|points?|pts?|nc)\b | \bx[23]\b | \d\ ?⭐
        | \d+\ ?(?:sec(?:ond)?|min(?:ute)?)s?\b
        | (?:<|[≤≥~])\ ?\d+ | \d+(?:[-/:.]\d+)*[%+]?(?!\d)
      )
    | (?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)
    | (?P<arrow>[-=]+>) | >+ | \.+ | -+ | [\n\t] | [^\s*_`"'~]
    """,
    re.VERBOSE | re.IGNORECASE,
)
STYLES = {"bold": r"\*\*.+?\*\*|__.+?__", "struck": r"~~.+?~~", "quoted": r'"[^"\n]+"|\B\'[^\n]+?\'\B'}
PLAIN_SIGNS = str.maketrans("‘’´“”–—−", "'''\"\"---")
# Flags, skin tones and joiners.
DECORATION = re.compile("[\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff\ufe0f\u20e3\u200b-\u200f]")
SERVER_EMOJI = re.compile(r"<a?:\w+:\d+>")
ABBREVIATIONS = frozenset({"st", "jr", "vs", "def", "rd", "rnd", "dr"})

FIGURES = [
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (r"1[-/][2-5]|2[-/][3-5]|3[-/][45]|4[-/]5|1[-/]2[-/]3|\d\+|[<≤≥~].*", Meaning(Kind.RANGE)),
        (r"(2[6-9]|30)-(2[5-9]|30)|(4[5-9]|50)-(4[3-9]|50)", Meaning(Kind.METHOD, Method.DEC, loose=True)),
        (r"[1-5][-/][1-5]|\d\.5|[1-4]?\d%", Meaning(Kind.UNKNOWN)),
        (r"\d+%", Meaning(Kind.WINS)),
        # A record, a time, odds, a stake, a rank or a card's number.
        (r"\d\d?(-\d\d?){1,2}|\d:\d\d|\d+\.\d\d|\d+/\d\d?|[+-]?\d{3,4}", Meaning(Kind.FILLER)),
        (r"[#$@a-z].*|[\d. ]+(u|units?|stars?|nc|⭐)", Meaning(Kind.FILLER)),
    )
]


class Word(NamedTuple):
    key: str  # Folded, for looking it up.
    text: str
    start: int
    end: int
    styles: frozenset[str]


def tidy(text: str) -> str:
    """The text with one spelling of each dash, quote and line ending."""
    text = unicodedata.normalize(
        "NFKC", DECORATION.sub("", SERVER_EMOJI.sub("🙂", text)).translate(PLAIN_SIGNS)
    )
    return "\n".join(text.splitlines())


def split(text: str) -> Iterator[Word]:
    """The words of a tidy text, without the hyphens in "first-round" or the dots in "K.O." and "vs."."""
    spans = [(style, found.span()) for style, mark in STYLES.items() for found in re.finditer(mark, text)]
    key, end = "", 0
    for piece in PIECE.finditer(text):
        start, joined = piece.start(), piece.start() == end
        end = piece.end()
        shortened = key in ABBREVIATIONS or (len(key) == 1 and key.isalpha())
        hyphen = piece[0] == "-" and key.isalnum() and text[end : end + 1].isalpha()
        if joined and (hyphen or (piece[0] == "." and shortened)):
            continue
        key = _key(piece)
        styles = frozenset(style for style, (first, last) in spans if first <= start < last)
        yield Word(key, piece[0], start, end, styles)


def _key(piece: re.Match[str]) -> str:
    text = piece[0]
    match piece.lastgroup:
        case "word":
            return fold(text).replace(" ", "") or text
        case "figure":
            return text.lower()
        case "box":
            return "[x]" if text[1:-1].strip() else "[]"
        case "arrow":
            return "->"
    return text[0]


def figure_meaning(key: str) -> Meaning | None:
    """What digits mean, if the vocabulary doesn't say."""
    if key.isdecimal() and len(key) <= 2:
        return Meaning(Kind.NUMBER, round=int(key))
    if not any(map(str.isdigit, key)):
        return None
    return next((meaning for pattern, meaning in FIGURES if pattern.fullmatch(key)), None)


def words_of(name: str) -> list[str]:
    """A name's folded words, split as typed text is."""
    return [word.key for word in split(tidy(name)) if word.key.isalnum()]
