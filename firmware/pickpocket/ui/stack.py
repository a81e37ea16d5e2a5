"""The open screens, the jobs that wait for their turn, and the code that each has loaded.

Code is most of the heap, so what is not always needed is imported within a job. What a job has
imported goes when the screens that it opened have closed: at once, if it opened none.
"""

from pickpocket.system import heap, loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pickpocket.ui.screen import Screen

    Job = Callable[..., object]

_UNTIL_RESTART = -1  # in the place of a screen's position


class _Owner:
    """Of the code that is loaded from now on: the screen at that `position` in the stack."""

    def __init__(self, position: int) -> None:
        self.position = position
        self.loaded_before = loader.loaded()


class ScreenStack:
    """`when_empty` is called if no screen is left open."""

    front: "Screen"

    def __init__(self, when_empty: "Callable[[], None]") -> None:
        self.open: list[Screen] = []  # from the back
        self.listener: Screen | None = None  # one that hears every key first, wherever it lies
        self.unsettled = False  # whether there are jobs to run, or code to drop
        self.when_empty = when_empty
        self.jobs: list[tuple[Job, tuple[object, ...]]] = []
        self._owners: list[_Owner] = []
        self._running: _Owner | None = None  # for the job in hand

    def push(self, screen: "Screen") -> None:
        self.open.append(screen)
        self.front = screen

    def pop(self) -> None:
        """Close the front screen. With a game's last one goes the game."""
        if len(self.open) == 1:
            self.close_all()
        else:
            self.pop_to(self.open[-2])
            self.front.uncovered()

    def pop_to(self, screen: "Screen") -> None:
        while self.open[-1] is not screen:
            self.open.pop()
            self.unsettled = True
        self.front = screen
        if self._running:  # what it opens next will lie lower
            self._running.position = min(self._running.position, len(self.open))

    def soon(self, job: "Job", *values: object) -> None:
        """Call it before the next key is taken, on a shallow stack, which the scanner shares."""
        self.jobs.append((job, values))
        self.unsettled = True

    def close_all(self) -> None:
        """Soon. Unless a later job opens a screen, this leaves the game."""
        self.soon(self._clear)

    def replace(self, job: "Job", *values: object) -> None:
        """A job that opens screens in the place of all those that are open."""
        self.close_all()
        self.soon(job, *values)

    def restart(self, job: "Job", *values: object) -> None:
        """In the place of all screens and code. Its own code stays until the next restart."""
        self.replace(self._drop_all)
        self.soon(job, *values)

    def _clear(self) -> None:
        self.open.clear()
        self.listener = self.front = None  # type: ignore[assignment]

    def _drop_all(self) -> None:
        if loader.drop_all_but(self._owners[0].loaded_before):
            heap.collect()  # so that the new code lies where the old did
        self._owners.clear()

    def settle(self) -> None:
        """Run the jobs, in the order in which they were asked for."""
        self._drop_unowned()
        while self.jobs or not self.open:
            if not self.jobs:
                self.when_empty()
            job, values = self.jobs.pop(0)
            self._running = _Owner(len(self.open) if self._owners else _UNTIL_RESTART)
            self._owners.append(self._running)
            job(*values)
            self._running = None
            del job, values  # so that the collector finds no trace of them
            self._drop_unowned()
        self.unsettled = False

    def _drop_unowned(self) -> None:
        dropped = False
        while self._owners and self._owners[-1].position >= len(self.open):
            dropped |= loader.drop_all_but(self._owners.pop().loaded_before)
        if dropped and self.jobs and heap.is_tight():
            heap.collect()
