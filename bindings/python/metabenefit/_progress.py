"""A bar that appears once a run has lasted a second."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import _core


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def progress_bar(wanted: bool | None) -> Iterator[Callable[[float], None]]:
    is_wanted = _is_watched() if wanted is None else wanted
    started = time.monotonic()
    line = ""

    def show(done: float) -> None:
        nonlocal line
        if is_wanted and (seconds := time.monotonic() - started) >= 1:
            line = _core.progress_line(done, seconds)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
