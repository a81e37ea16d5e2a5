"""What a page does to the firmware that no board can: it changes the canvas's shape.

A page has room for all the code, so from the first call on none is dropped. Import this before
the app first goes home.
"""

from array import array

from pickpocket.home.menu import MainMenu
from pickpocket.home.waiting import open_game, waiting_games
from pickpocket.system.loader import keep_all, module
from pickpocket.touch.common import VIEWS
from pickpocket.touch.view import Views
from pickpocket.ui.canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.touch.view import ScreenView

_WITH_VIEWS = ("home", "snaffle", "lattice")
_TEXTS = "touch/texts/%s.txt"
_MORE_RECORDS = 16_000  # bytes, which hold a thousand

_AHEAD = [  # yet to be loaded
    "touch.home", "snaffle", "snaffle.screens.opening", "touch.snaffle",
    "lattice", "lattice.screens.dealing", "touch.lattice",
]  # fmt: skip


def load_ahead() -> bool:
    """One more part of the code that opening a game would wait for. False if none was left."""
    return bool(_AHEAD and module(_AHEAD.pop(0)))


def _kinds(package: str) -> "Sequence[tuple[type, type[ScreenView]]]":
    return (module("touch." + package).VIEWS if package in _WITH_VIEWS else ()) + VIEWS


def reshape(app: "App", width: int, height: int, finger: int) -> None:
    """At any moment between steps, once the app has gone home. Every open screen lays itself out
    again and loses nothing; the next step describes the whole of the front one.

    `app.canvas` stays the same object, but its `records` and `changed` are new. `finger` is the
    least side in pixels of whatever can be tapped, or 0 for a mouse and a keyboard. With a finger,
    the canvas is 220 to 496 wide and at least 200 high, and the bar of hints takes no room: show
    the pointer's `hints` instead. With none, it is at least 320 by 240.
    """
    keep_all()
    c = app.canvas
    Canvas.__init__(c, width, height)
    c.records.extend(array("H", bytes(_MORE_RECORDS)))
    c.finger = finger
    if bool(finger) != bool(app.say.first):
        app.say.first, app.say.language = _TEXTS if finger else "", ""
        app.follow_settings()
    views = c.views = c.views or Views(app, _kinds)
    for screen in app.screens.open:
        views.of(screen).reshape()
    app.renderer.bar.restart(app.clock.now())
    app.renderer.start_afresh()
    app.renderer.redraw()


def welcome_back(app: "App") -> None:
    """For a player who has been here before, straight after `app.go_home()`, and with the chosen
    dictionary at hand. The one game that waits in it opens, paused; or else the menu does.
    """
    keep_all()
    words = app.settings["words"]
    games = [game for game, its_words in waiting_games(app) if its_words == words]
    app.screens.push(MainMenu(app))
    if len(games) == 1:
        open_game(app, games[0], words)
