"""The order and the names under which the dictionaries are offered."""

from pickpocket.system.assets import language_file
from pickpocket.ui.texts import LANGUAGES, language_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App

_LONGEST_NAME = 16
_places: "dict[str, int]" = {}


def language_order() -> "list[str]":
    """The welcome screen asks first. An import or a menu would read the files on a deeper stack."""
    for code in () if _places else LANGUAGES:
        _places[code] = int(language_file(code, "place.txt"))
    return sorted(LANGUAGES, key=lambda code: _places[code])


def dictionary_order(app: "App") -> "list[str]":
    """The languages that have texts come first, and users' own dictionaries after them."""
    first = [code for code in language_order() if code in app.library.paths]
    return first + sorted(name for name in app.library.paths if name not in first)


def dictionary_name(code: str) -> str:
    return language_name(code) if code in LANGUAGES else code[:_LONGEST_NAME]
