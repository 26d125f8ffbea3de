"""Running the engine in a child process of low priority, which gives its memory back at the end."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

NICENESS = 5  # A busy site still leaves it a quarter of a core.
LONGEST_SECONDS = 600

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def run_in_subprocess(
    cache: Path, job: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """Calls a function that needs no Django. The engine is compiled into `cache`, once."""
    child = subprocess.run(  # noqa: S603 - our own interpreter and module
        [sys.executable, "-m", __name__, str(os.getpid())],
        input=pickle.dumps((job, args, kwargs)),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        env={"NUMBA_CACHE_DIR": str(cache), "OPENBLAS_NUM_THREADS": "1", **os.environ},
        timeout=LONGEST_SECONDS,
        check=True,
    )
    answer: Answer = pickle.loads(child.stdout)  # noqa: S301 - from our own child
    return answer


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    if os.name == "posix":
        os.nice(NICENESS)
        threading.Thread(target=_end_with, args=[int(sys.argv[1])], daemon=True).start()
    job, args, kwargs = pickle.load(sys.stdin.buffer)  # noqa: S301 - from our own parent
    pickle.dump(job(*args, **kwargs), sys.stdout.buffer)
