"""Rounds whose lattice is given: a day's, a code's, or a link's.

A link is a code or "daily". Behind it may follow `&day=DATE`, or `&way=`, `&seconds=` and
`&shortest=`; and last, `&words=` and the name of the dictionary that the game was started with.
"""

from pickpocket.lattice.daily import SECONDS, SHORTEST, SIZE, daily_lattice
from pickpocket.lattice.deal import from_code
from pickpocket.lattice.rules import CLASSIC, MODES, MOST_SECONDS, seconds_for
from pickpocket.lattice.saving import GAME
from pickpocket.lattice.streak import date_of, day_of
from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.lexicon.solver import PLAIN
from pickpocket.system.ticks import FIRST_YEAR, LAST_YEAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.lattice.grid import Grid
    from pickpocket.lattice.screens.lobby import Lobby

_ASIDE = "+"


def day_with(lobby: "Lobby", grid: "Grid") -> str:
    """Today, or tomorrow, which has begun further east, if this is that day's lattice; or ""."""
    today = lobby.app.clock.date()
    for date in (today, date_of(day_of(today) + 1)) if today and grid.size == SIZE else ():
        if daily_lattice(lobby.lexicon, date)[0].letters == grid.letters:
            return date
    return ""


def _rules_in(link: str, settings: "Any") -> "dict[str, Any]":
    """As a round's fields. Raises ValueError."""
    given = {}
    for part in link.split("&")[1:]:
        name, value = part.split("=")
        given[name] = value
    mode, date = given.get("way", settings["mode"]), given.get("day", "")
    seconds = seconds_for(mode, int(given.get("seconds", settings["seconds"])))
    shortest = int(given.get("shortest", settings["shortest"]))
    if date and not (
        FIRST_YEAR <= int(date[:4]) <= LAST_YEAR
        and date.count("-") == 2
        and date == date_of(day_of(date))
    ):
        raise ValueError
    if not (mode in MODES and 0 <= seconds <= MOST_SECONDS and 3 <= shortest <= 6):
        raise ValueError
    return {"mode": mode, "seconds": seconds, "shortest": shortest, "daily": date, "built": True}


def begin_linked(lobby: "Lobby", link: str) -> None:
    code = link.partition("&")[0]
    lobby.app.save_name = GAME + lobby.words + _ASIDE  # until it is known which game this is
    try:
        rules = _rules_in(link, lobby.settings)
    except ValueError:
        lobby.app.notify(lobby.say("bad_link"))
        return
    grid = from_code(code)
    if code == "daily" or (grid and rules["daily"]):
        _begin_daily(lobby, rules["daily"], link)
    elif not grid:
        lobby.app.notify(lobby.say("bad_code"))
    elif not lobby.lexicon.spells(grid.letters):
        lobby.app.notify(lobby.say("other_letters"))
    elif date := day_with(lobby, grid):
        _begin_daily(lobby, date, link)
    else:
        _begin(lobby, grid, code, rules, False)


def _begin_daily(lobby: "Lobby", date: str, link: str) -> None:
    """Today's, if there is no `date`. One that is past, or has been played, is practice."""
    app, solver = lobby.app, lobby.solver
    today = app.clock.date()
    if not today:
        _ask_for_date(lobby, link)
        return
    date = date or today
    if day_of(date) > day_of(today) + 1:
        app.notify(app.say("not_yet", date))
        return
    grid, code = daily_lattice(lobby.lexicon, date)
    solver.start(lobby.lexicon, grid, SHORTEST)
    while solver.step():
        pass
    if not solver.count(PLAIN | EVERYDAY):
        app.notify(app.say("no_words"))
        return
    practice = date < today or lobby.streak.has(date)
    rules = {
        "daily": date, "mode": CLASSIC, "seconds": SECONDS, "shortest": SHORTEST,
        "practice": practice, "built": practice,
    }  # fmt: skip
    _begin(lobby, grid, code, rules, True)


def _begin(lobby: "Lobby", grid: "Grid", code: str, rules: "dict[str, Any]", counted: bool) -> None:
    """If that game is waiting, it goes on. A new one is saved aside, if it would take the place of
    the player's own, or is in another dictionary than the chosen one.
    """
    app, own = lobby.app, GAME + lobby.words
    for aside in ("", _ASIDE):
        game = lobby.load(own + aside) if app.storage.size(own + aside) else None
        if game and game.code == code:
            lobby.aside, lobby.save_name = aside, own + aside
            app.save_name = lobby.save_name
            app.screens.replace(lobby.play, game, True)
            return
    if app.storage.size(own) or lobby.words != app.settings["words"]:
        lobby.aside, lobby.save_name = _ASIDE, own + _ASIDE
    app.save_name = lobby.save_name
    lobby.begin(grid, code, rules, counted)


def _ask_for_date(lobby: "Lobby", link: str) -> None:
    from pickpocket.ui.set_clock import SetClock

    app, last = lobby.app, lobby.streak.last["date"]
    guess = tuple(map(int, last.split("-"))) if last else ()
    app.screens.push(
        SetClock(app, app.say("which_day"), guess, lambda: app.screens.soon(lobby.start, link))
    )
