"""Tells what kind of row stands under a layout."""

import re
from enum import Enum, auto

from analytics.text import fold
from bot.league.spreadsheets.layout.arrangement import Layout
from bot.league.spreadsheets.layout.cells import NUMBER, cell_at, filled, has_method
from bot.league.spreadsheets.layout.headings import DETAILS, NOBODYS, Role, is_event, plain_role, split_fight

TOTAL = re.compile(
    r"(?:\w+ )?(?:sub)?(?:totals?|points|pts|score|pontos|puntos)(?: points| correct)?|correct"
)
ANSWERS = re.compile(
    r"(actual |official |correct |fight |real )?(result|winner|answer|outcome)s?( key)?|actual"
)


class RowKind(Enum):
    TITLE = auto()  # It names what follows: an event, a date, or a part of the card.
    PICKS = auto()
    POINTS = auto()  # Bare totals, or an adjustment.
    DETAIL = auto()  # In a grid, the methods or the rounds of the picks above.
    SUM = auto()  # The sheet's own count of the rows above.
    RESULTS = auto()  # What really happened, where a player's picks would be.
    ABOUT_FIGHTS = auto()  # Anything else in a player's place, such as "Red corner" or "Odds".


def kind_of(cells: list[str], layout: Layout) -> RowKind:
    if layout.exported:
        return RowKind.PICKS if layout.picks else RowKind.POINTS
    if _is_title(cells, layout):
        return RowKind.TITLE
    if not layout.picks:
        labels = (cell_at(cells, column.index) for column in layout.players + layout.by_role[Role.SEASON])
        return RowKind.SUM if any(TOTAL.fullmatch(fold(label)) for label in labels) else RowKind.POINTS
    if not layout.players and plain_role(filled(cells)[0]) in DETAILS:
        return RowKind.DETAIL
    if not split_fight(layout.fight_in(cells)) and _is_sum(cells):
        return RowKind.SUM
    player = cell_at(cells, layout.players[0].index) if layout.players else ""
    if ANSWERS.fullmatch(fold(player)):
        return RowKind.RESULTS
    return RowKind.ABOUT_FIGHTS if _is_about_fights(player, cells, layout) else RowKind.PICKS


def _is_title(cells: list[str], layout: Layout) -> bool:
    fight, texts = layout.fight_in(cells), filled(cells)
    if len(texts) == 1:
        role = next((role for each, role in layout.roles.items() if cell_at(cells, each.index)), None)
        if role is Role.EVENT or is_event(texts[0]):
            return role is not Role.EVENT
        return role not in (Role.PICK, *DETAILS, Role.FIGHTER) and not layout.catalog.is_fight(fight)
    if layout.by_role[Role.EVENT] or not any(map(is_event, texts)):
        return False
    picks = [cell for column in layout.picks if not is_event(cell := cell_at(cells, column.index))]
    return not any(layout.catalog.names_fighter(pick, fight if split_fight(fight) else "") for pick in picks)


def _is_sum(cells: list[str]) -> bool:
    words = [cell for cell in filled(cells) if not NUMBER.fullmatch(cell)]
    has_numbers = len(words) < len(filled(cells))
    return has_numbers and len(words) <= 2 and any(TOTAL.fullmatch(fold(word)) for word in words)


def _is_about_fights(player: str, cells: list[str], layout: Layout) -> bool:
    """A player can be called "Underdog" too. Then their row has a method, or the time when it was sent."""
    if len(layout.picks) < 2 or plain_role(player) in (None, Role.PLAYER, Role.PICK):
        return False
    if any(cell_at(cells, column.index) for column in layout.by_role[Role.TIMESTAMP]):
        return False
    is_surely_a_label = NOBODYS.search(fold(player)) or plain_role(player) in DETAILS
    return bool(is_surely_a_label) or not any(map(has_method, filled(cells)))
