"""Run the engine in a low-priority subprocess, so that its memory is freed afterwards."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

NICENESS = 5  # On a busy site, the subprocess still gets a quarter of a core.
BACKGROUND_NICENESS = 10  # A tenth of a core, and a quarter beside the master bot.
LONGEST_SECONDS = 600

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def run_in_subprocess(
    cache: Path, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """Call `job` in a subprocess and return its result. The job must not need Django.

    The compiled engine is cached in the folder `cache`. Raises CalledProcessError if the job fails,
    and TimeoutExpired after LONGEST_SECONDS.
    """
    return _run(NICENESS, cache, partial(job, *args, **kwargs))[0]


def run_in_background(
    cache: Path, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> tuple[Answer, float]:
    """Like `run_in_subprocess`, at a lower priority. Also return the CPU seconds that it used."""
    return _run(BACKGROUND_NICENESS, cache, partial(job, *args, **kwargs))


def _run(niceness: int, cache: Path, job: Callable[[], Answer]) -> tuple[Answer, float]:
    child = subprocess.run(  # noqa: S603 - our own interpreter and module
        [sys.executable, "-m", __name__, str(os.getpid()), str(niceness)],
        input=pickle.dumps(job),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        env={"NUMBA_CACHE_DIR": str(cache), "OPENBLAS_NUM_THREADS": "1", **os.environ},
        timeout=LONGEST_SECONDS,
        check=True,
    )
    answer: tuple[Answer, float] = pickle.loads(child.stdout)  # noqa: S301 - from our own child
    return answer


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    if os.name == "posix":
        os.nice(int(sys.argv[2]))
        threading.Thread(target=_exit_when_orphaned, args=[int(sys.argv[1])], daemon=True).start()
    job = pickle.load(sys.stdin.buffer)  # noqa: S301 - from our own parent
    pickle.dump((job(), time.process_time()), sys.stdout.buffer)
