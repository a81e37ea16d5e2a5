"""A progress bar for work that may take a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, which appears only once the work has taken a while."""
    shape = "{desc} {percentage:3.0f}% |{bar}| {elapsed}"
    interval = 0.2 if sys.stderr.isatty() else 5
    with tqdm(
        desc=doing, delay=2, leave=False, mininterval=interval, miniters=0, bar_format=shape
    ) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
