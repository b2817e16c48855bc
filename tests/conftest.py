import asyncio
import os
import pickle
import secrets
import shutil
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from filelock import FileLock
from hypothesis import settings as hypothesis_settings
from sqlalchemy import make_url

from analytics.fitting import fit
from analytics.sources.read import read_history
from bot.common.clock import ManualClock
from bot.config import Settings
from bot.demo.fiction.history import read_fiction, write_history
from bot.history.cache import write_cache
from tests.support.server import serve
from tests.support.shared import SHARED
from tests.support.terminal import cageside

TODAY = date(2025, 6, 30)

pytest_plugins = [
    f"tests.support.fixtures.{name}" for name in ("discord", "history", "league", "lookups", "speed")
]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@contextmanager
def own_environment(folder):
    """No test sees the settings or data of whoever runs it, or reaches a real feed."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CAGESIDE_")]:
            patch.delenv(name)
        (config := folder / "empty.toml").touch()
        patch.setenv("CAGESIDE_CONFIG", str(config))
        patch.setenv("CAGESIDE_DATA_DIR", str(folder / "data"))
        patch.setenv("CAGESIDE_OFFLINE", "1")
        yield


@pytest.fixture(autouse=True)
def own_settings(tmp_path):
    with own_environment(tmp_path):
        yield


def start_from(database):
    """Put a copy of this database in the test's data folder, unless that has one."""
    if not (file := Settings().database_file).exists():
        file.parent.mkdir(exist_ok=True)
        shutil.copy(database, file)


def once(tmp_path_factory, name, make):
    """`make(folder)`, run by only one of the parallel test workers."""
    root = tmp_path_factory.getbasetemp()
    folder = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / name
    with FileLock(folder.with_suffix(".lock")):
        if not (made := folder / "made.pickle").exists():
            folder.mkdir(exist_ok=True)
            made.write_bytes(pickle.dumps(make(folder)))
    return pickle.loads(made.read_bytes())


@pytest.fixture(scope="session")
def history_dir(tmp_path_factory):
    """The mirror's six files and the file of past lines, of fictional fighters."""

    def write(folder):
        write_history(folder, until=TODAY)
        return folder

    return once(tmp_path_factory, "fiction", write)


@pytest.fixture(scope="session")
def history(history_dir):
    return read_fiction(history_dir)


@pytest.fixture(scope="session")
def snapshot(tmp_path_factory, history):
    return once(tmp_path_factory, "snapshot", lambda _: replace(fit(history), fictional=True))


@pytest.fixture(scope="session")
def shared():
    if not SHARED.exists():
        pytest.skip("needs the real data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def real_snapshot(tmp_path_factory, shared):
    def fitted(_):
        return fit(read_history(shared / "data/ufcstats", odds=shared / "data/odds/ufc-master.csv"))

    return once(tmp_path_factory, "real", fitted)


@pytest.fixture
def clock():
    return ManualClock(datetime(TODAY.year, TODAY.month, TODAY.day, 12, tzinfo=UTC))


@pytest.fixture
def postgres_url():
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    if not (address := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("needs a PostgreSQL server in TEST_POSTGRES_URL")
    import asyncpg

    async def run(statement):
        connection = await asyncpg.connect(address)
        await connection.execute(statement)
        await connection.close()

    name = f"cageside_{secrets.token_hex(6)}"
    asyncio.run(run(f"CREATE DATABASE {name}"))
    yield make_url(address).set(database=name).render_as_string(hide_password=False)
    asyncio.run(run(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture(params=["sqlite", "postgres"] if os.environ.get("TEST_POSTGRES_URL") else ["sqlite"])
def database_url(request):
    """The setting, for a test that must pass on both databases."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def server(clock, snapshot, migrated):
    async with serve(Settings(), clock, snapshot) as server:
        yield server


@pytest.fixture
async def real_server(clock, real_snapshot):
    async with serve(Settings(), clock, real_snapshot) as server:
        yield server


@pytest.fixture
def terminal(snapshot):
    """Runs `cageside` on the fictional history."""
    settings = Settings()
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    write_cache(settings, snapshot, "fiction")
    return cageside
