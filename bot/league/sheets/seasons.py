"""The seasons that a league will have once a sheet is in."""

from datetime import date

from bot.feeds.names import fold
from bot.league.seasons import season_on
from bot.league.sheets.entries import Problem, Sheet, Unclear
from bot.league.sheets.headers import YEAR
from bot.league.sheets.state import LeagueState, Term


class Calendar:
    """An export brings its seasons' rules. They replace only a default season with nothing played in it."""

    def __init__(self, state: LeagueState, sheet: Sheet) -> None:
        self._league_id = state.league_id
        self.terms = list(state.terms)
        played = {fixture.night.day for fixture in state.fixtures if fixture.locked}
        played |= {points.day for _, points in state.adjustments}
        for text, place in sheet.season_rules.items():
            try:
                term = Term.from_text(text)
            except ValueError:
                sheet.problems.append(Problem(place, "These season rules are not as an export writes them."))
                continue
            clashes = [other for other in self.terms if other.overlaps(term) or other.name == term.name]
            if all(other.is_standard and not any(map(other.holds, played)) for other in clashes):
                self._add(term, instead_of=clashes)
            elif term not in clashes:
                sheet.notes.append(f"The league keeps its own dates and points for {clashes[0].name}.")

    def term_on(self, day: date) -> Term:
        """The season that holds the day, which is added if there is none."""
        for term in self.terms:
            if term.holds(day):
                return term
        term = Term.of(season_on([term.row(self._league_id) for term in self.terms], self._league_id, day))
        self._add(term, instead_of=[])
        return term

    def named(self, name: str, today: date) -> Term:
        """One of the league's seasons, or a year."""
        for term in self.terms:
            if term.name.casefold() == name.casefold():
                return term
        if not name:
            raise Unclear("This total has no season. Add a Season column, with years in it.")
        years = YEAR.findall(fold(name)) or YEAR.findall(fold(name).replace(" ", ""))  # As in "2,022".
        if len(years) != 1 or int(years[0]) > today.year:
            raise Unclear(
                f"“{name[:40]}” is neither a year up to {today.year} nor one of the league's seasons."
            )
        first = date(int(years[0]), 1, 1)
        return next((term for term in self.terms if term.starts.year == first.year), None) or self.term_on(
            first
        )

    def _add(self, term: Term, instead_of: list[Term]) -> None:
        kept = [other for other in self.terms if other not in instead_of]
        self.terms = sorted([*kept, term], key=lambda term: term.starts)
