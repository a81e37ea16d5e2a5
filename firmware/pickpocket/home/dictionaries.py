"""The order and the names under which the dictionaries are offered."""

from pickpocket.system.assets import language_file
from pickpocket.ui.texts import LANGUAGES, language_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App

_LONGEST_NAME = 16


def language_order() -> "list[str]":
    places = []
    for code in LANGUAGES:  # a comprehension would read the files on a deeper stack
        places.append((int(language_file(code, "place.txt")), code))
    return [code for _, code in sorted(places)]


def dictionary_order(app: "App") -> "list[str]":
    """The languages that have texts come first, and users' own dictionaries after them."""
    first = [code for code in language_order() if code in app.library.paths]
    return first + sorted(name for name in app.library.paths if name not in first)


def dictionary_name(code: str) -> str:
    return language_name(code) if code in LANGUAGES else code[:_LONGEST_NAME]
