"""The running bot syncs in a short-lived process, which keeps its own loop free and its memory low."""

import asyncio
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import BinaryIO

from bot.common.certificates import trust_system_certificates
from bot.common.errors import CagesideError
from bot.common.memory import NEEDED_MB, allowed_mb, be_killed_first, share_one_heap
from bot.config import Settings
from bot.history.status import Synced

TIME_LIMIT_SECONDS = 1800
NICENESS = 10
KILLED = -9  # The exit code after SIGKILL, which is what Linux sends when memory runs out.
HEARTBEAT, HEARTBEAT_SECONDS = b" ", 0.1


async def sync_in_worker(settings: Settings, now: datetime) -> Synced:
    """Sync in another process.

    Cancelling this stops the worker. The job goes by pipe, as others can read a command line.
    """
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # Cageside need not be installed.
    )
    try:
        async with asyncio.timeout(TIME_LIMIT_SECONDS):
            answer, _ = await worker.communicate(
                pickle.dumps((settings.model_copy(update={"token": None}), now))
            )
    except TimeoutError:
        raise CagesideError(
            f"The history worker was stopped after {TIME_LIMIT_SECONDS // 60} minutes."
        ) from None
    finally:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()
    if worker.returncode == KILLED:
        raise CagesideError(
            f"The refit was killed, most likely for want of memory: it and the bot need {NEEDED_MB} MB, "
            f"and may use {allowed_mb():,} MB here. Picks and scoring carry on."
        )
    if worker.returncode:
        raise CagesideError(f"The refit failed (exit code {worker.returncode}); the log has its error.")
    outcome: Synced | CagesideError = pickle.loads(answer.lstrip(HEARTBEAT))
    if isinstance(outcome, CagesideError):
        raise outcome
    return outcome


def _tell_bot(pipe: BinaryIO, data: bytes) -> None:
    """Ends this process if the bot's has ended, however it ended."""
    try:
        pipe.write(data)
        pipe.flush()
    except OSError:
        os._exit(1)


@contextmanager
def _ending_with_bot(pipe: BinaryIO) -> Iterator[None]:
    """Keep writing to the bot. Waiting for stdin to close would hang numpy's import on Windows."""
    done = threading.Event()

    def beat() -> None:
        while not done.wait(HEARTBEAT_SECONDS):
            _tell_bot(pipe, HEARTBEAT)

    thread = threading.Thread(target=beat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the bot's to handle.
    if sys.platform != "win32":
        os.nice(NICENESS)  # The bot goes first.
    be_killed_first()
    share_one_heap()
    trust_system_certificates()
    try:
        settings, now = pickle.load(sys.stdin.buffer)
    except EOFError:
        return
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    with _ending_with_bot(pipe):
        from bot.history.sync import sync

        try:
            answer = pickle.dumps(asyncio.run(sync(settings, now)))
        except CagesideError as error:
            answer = pickle.dumps(error)
    _tell_bot(pipe, answer)


if __name__ == "__main__":
    _work()
