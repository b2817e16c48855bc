"""A best pick can go against the chance to win, and is then explained."""

from analytics.points import Call

UNDERDOG = "The underdog, but easier to call"
FOR_THE_BONUS = "The underdog, for the upset bonus"


def on_underdog(pick: Call, first_chance: float) -> bool:
    """Whether the pick is on a fighter whose chance is shown as under 50%."""
    return round(abs(pick.side - first_chance), 2) < 0.5


def why_underdog(pick: Call, first_chance: float, bonus_side: int | None) -> str:
    """Why a best pick goes against the chance to win. Empty if it doesn't."""
    if not on_underdog(pick, first_chance):
        return ""
    return FOR_THE_BONUS if pick.side == bonus_side else UNDERDOG
