"""What the app needs from a board. This module is only read by type checkers, never flashed."""

from collections.abc import Callable, Iterable, Sequence
from typing import IO, Protocol

from pickpocket.system.keys import Key
from pickpocket.ui.canvas import Canvas

Calendar = tuple[int, int, int, int, int]  # year, month, day, hour and minute


class Light(Protocol):
    def light(self, level: int) -> None:
        """DARK, DIM or BRIGHT, as power.py numbers them."""


class Display(Light, Protocol):
    width: int
    height: int

    def wake(self) -> None:
        """Get ready for pixels. They need not be seen before the first `light`."""

    def show(self, pixels: memoryview, x: int, y: int, width: int) -> None:
        """Whole rows of a rectangle, in RGB565 with the high byte first.

        A display that goes on reading them afterwards has a method `finish`, which waits for that.
        """


class Painter(Protocol):
    """Brings a display up to date with the canvas."""

    canvas: Canvas

    def send_slice(self) -> bool:
        """Send some of what has changed. False if the display was up to date."""


class Battery(Protocol):
    def charge(self) -> int | None:
        """In percent, or None if there is no telling."""


class Clock(Protocol):
    settable: bool

    @property
    def now(self) -> Callable[[], int]:
        """Gives the tick: see ticks.py."""

    @property
    def sleep(self) -> Callable[[int], None]: ...
    def calendar(self) -> Calendar | None: ...
    def date(self) -> str: ...
    def set_calendar(self, year: int, month: int, day: int, hour: int, minute: int) -> None: ...


class Keys(Protocol):
    pick: list[str]
    seats: list[str]  # the PICK keys in use: an arcade button's press has its seat's as its base
    closed: bytearray  # a bit for each switch that is down
    racing: bool  # set while presses may have to be timed against each other
    trouble: str  # the name of a text to show for as long as the keyboard does not answer, or ""

    @property
    def rows(self) -> list[list[str]]:
        """The names of all the keys, shifts included. Each call makes the lists afresh."""

    def poll(self, now: int) -> Key | None:
        """The next event, in order of first contact. Presses of one scan come without a gap."""

    def label(self, code: str) -> str:
        """How to tell a player which keys give `code`."""

    def relabel(self, labels: dict[str, str]) -> None: ...

    def clash(self, bases: Sequence[str]) -> bool:
        """Whether these keys, held together, could not be told apart."""

    def is_down(self, base: str) -> bool: ...

    def waiting(self) -> bool:
        """Whether a press has been seen that `poll` has not given yet."""


class Sound(Protocol):
    def play(self, notes: Sequence[int]) -> None:
        """Start a tune: hertz (0 for a rest) and milliseconds in turn. It does not wait."""

    def step(self, now: int) -> bool:
        """True while it needs stepping every few milliseconds."""


class Files(Protocol):
    """A folder to keep things in. Each method may raise OSError."""

    rewrites: bool  # whether `rewrite` may be used

    def rewrite(self, name: str, data: bytes) -> None:
        """Put `data` over a file that is no longer than it, quickly, and all or nothing."""

    def names(self) -> list[str]: ...
    def open(self, name: str) -> IO[bytes]: ...
    def write(self, name: str, parts: Iterable[bytes]) -> None: ...
    def rename(self, old: str, new: str) -> None: ...
    def remove(self, name: str) -> None: ...


class Network(Protocol):
    """How phones reach a party. Until `start`, no radio is on."""

    most_phones: int
    most_connections: int  # that may be open at once, besides the listener
    listen: str  # the address to listen on, such as "0.0.0.0"; if "", what `address` gives
    port: int
    own: tuple[str, str] | None  # once it is up: its name and password, if the board has made it

    def start(self, password: str) -> None:
        """`password` is for the board's own network, if it comes to that. It does not wait."""

    def address(self) -> str:
        """The board's, once the network is up; until then "". Ask again and again."""

    def page(self) -> IO[bytes]:
        """Open party/phone/, as one gzipped file."""

    def stop(self) -> None: ...


class Room(Protocol):
    """A party, which goes on whichever screen is in front."""

    address: str  # to join it at, with its key; "" until it listens
    trouble: str  # why it cannot listen, in the menus' language; or ""

    def step(self, now: int) -> None: ...
    def close(self) -> None: ...


class Address:
    """A viper pointer that is made from a number, or turned into one, which CPython cannot do."""

    def __init__(self, place: object) -> None: ...
    def __getitem__(self, index: int) -> int: ...  # type: ignore[empty-body]
    def __setitem__(self, index: int, value: int) -> None: ...
    def __int__(self) -> int: ...  # type: ignore[empty-body]


Action = Callable[[], None]
