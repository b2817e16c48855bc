"""The careers that ESPN gave, and the builds that bouts take from them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.forecast.profiles import Build
from bot.feeds.careers import ProCareer
from db.cards import Athlete, AthleteCareer, Bout
from db.database import upsert

CAREER = TypeAdapter(ProCareer)
BUILDS = TypeAdapter(tuple[Build, Build])
FACTS = select(AthleteCareer.espn_id, AthleteCareer.facts).where(
    AthleteCareer.espn_id.in_(bindparam("ids", expanding=True))
)


@lru_cache(maxsize=128)
def read_career(facts: str) -> ProCareer:
    return CAREER.validate_json(facts)


def read_builds(stored: Sequence[dict[str, Any]] | None) -> tuple[Build, Build]:
    """`Bout.builds`, as the forecast takes them."""
    return BUILDS.validate_python(stored) if stored else (Build(), Build())


async def load_careers(session: AsyncSession, espn_ids: Iterable[str | None]) -> dict[str | None, ProCareer]:
    """The careers of these athletes, for those who have one."""
    rows = await session.execute(FACTS, {"ids": [*filter(None, espn_ids)]})
    return {espn_id: read_career(facts) for espn_id, facts in rows}


async def save_careers(session: AsyncSession, careers: Mapping[str, ProCareer]) -> None:
    rows = [{"espn_id": id_, "facts": CAREER.dump_json(career).decode()} for id_, career in careers.items()]
    new = upsert(session, AthleteCareer)
    await session.execute(new.on_conflict_do_update(index_elements=["espn_id"], set_=new.excluded), rows)


async def save_births(session: AsyncSession, births: Mapping[str, date | None]) -> None:
    """Note that these athletes' pages were asked for. A birth date that is known already is kept."""
    new = upsert(session, Athlete)
    born = func.coalesce(Athlete.born, new.excluded.born)
    await session.execute(
        new.on_conflict_do_update(index_elements=["espn_id"], set_={"born": born}),
        [{"espn_id": espn_id, "born": day} for espn_id, day in births.items()],
    )


async def copy_builds(session: AsyncSession, bouts: Sequence[Bout]) -> None:
    """Write on each bout what is known of its athletes' builds, so that every forecast of it has the same."""
    ids = [id_ for bout in bouts for id_ in (bout.first_espn_id, bout.second_espn_id)]
    careers = await load_careers(session, ids)
    births = await session.execute(select(Athlete.espn_id, Athlete.born).where(Athlete.espn_id.in_(ids)))
    born = {row.espn_id: row.born for row in births}

    def build(espn_id: str | None) -> Build:
        if career := careers.get(espn_id):
            return Build(born.get(espn_id) or career.born, career.height_in, career.reach_in, career.stance)
        return Build(born.get(espn_id))

    for bout in bouts:
        builds = build(bout.first_espn_id), build(bout.second_espn_id)
        if builds != read_builds(bout.builds):
            bout.builds = BUILDS.dump_python(builds, mode="json")
