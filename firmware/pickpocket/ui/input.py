"""From a key's press to the screen that it is meant for."""

from pickpocket.system.keys import SHARED_KEYS, Key, is_own_letter
from pickpocket.system.stray_keys import StrayKeys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App

_IN_NAMES = "ÑÅÄÖÆØ"


class Input:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.stray = StrayKeys()
        self.letters = ""  # those beyond Z of the dictionary that was last played with

    def take(self, key: Key) -> None:
        app = self._app
        listener = app.screens.listener
        if is_own_letter(key.code):
            key.code = key.nav = self._own_letter(key)
        if key.down:
            in_race = listener is not None and not key.shifted and key.base in app.keys.seats
            if app.power.swallows(key, app.clock.now()) or self.stray.swallows(key, in_race):
                return
            app.motion.stop()
            app.renderer.stale = True
        if not (listener and listener.hear(key)) and key.down:
            app.screens.front.key(key)

    def answer(self, key: Key) -> "bool | None":
        """Whether a key says yes or no: Y and N always do, and so does the language's own yes."""
        if key.code not in ("Y", "N", self._app.say("yes_key")):
            return None
        self.stray.answered(key)
        return key.code != "N"

    def interrupt(self) -> None:
        """Keys have begun to mean something else, which nobody asked for.

        A change of screen needs no call: the loop notices that.
        """
        self.stray.interrupt(self._app.clock.now())

    def relabel(self, labels: "dict[str, str]") -> None:
        """Have the hints name other keys than the board's, such as a PC's."""
        self._app.keys.relabel(labels)
        self._app.say.forget()
        self._app.renderer.start_afresh()

    def letter_hints(self) -> "tuple[str, ...]":
        """For a screen that `types_words`."""
        return tuple(SHARED_KEYS.get(letter, letter) + " " + letter for letter in self.letters)

    def own_letters(self) -> str:
        """Those beyond Z that the front screen takes. Of two that share a key, the first has it."""
        front = self._app.screens.front
        if front.types_words:
            return self.letters
        return self.letters + _IN_NAMES if front.types_names else ""

    def _own_letter(self, key: Key) -> str:
        """Where it is no letter of the screen's, the key means what it does with no shift."""
        for letter in self.own_letters():
            if key.code in (letter, SHARED_KEYS.get(letter)):
                return letter
        return "NONE" if is_own_letter(key.base) else key.base
