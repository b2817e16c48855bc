"""How names are compared, and records written."""

import re

from anyascii import anyascii

_INSIDE_A_WORD = re.compile(r"['`]")
_WORD = re.compile(r"[a-z0-9]+")


def fold(text: str) -> str:
    """Lower-case ASCII words: "Jan Błachowicz" is "jan blachowicz", "Sean O'Malley" is "sean omalley"."""
    latin = text if text.isascii() else anyascii(text)  # Which is slow, even with nothing to do.
    return " ".join(_WORD.findall(_INSIDE_A_WORD.sub("", latin.lower())))


def won_lost(wins: float, losses: float, draws: float = 0, no_contests: float = 0) -> str:
    """A record, such as "18–0", "22–6–1" or "22–1 (1 NC)"."""
    record = f"{wins:.0f}–{losses:.0f}" + (f"–{draws:.0f}" if draws else "")
    return f"{record} ({no_contests:.0f} NC)" if no_contests else record
