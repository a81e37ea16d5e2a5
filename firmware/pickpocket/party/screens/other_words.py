"""A party's game that waits in another dictionary than the one that is chosen now."""

from pickpocket.lexicon.reader import ImageError
from pickpocket.party import LATTICE
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.menu import Menu
from pickpocket.ui.texts import LANGUAGES, language_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.party.screens.evening import Evening


def _named(words: str) -> str:
    return language_name(words) if words in LANGUAGES else words[:16]


class OtherWords(Menu):
    """The party has one game of each kind, so a new one would take this one's place."""

    names = ("old_words", "new_words")
    explained = True

    def __init__(self, evening: "Evening", game: str, words: str, after_cut: bool) -> None:
        title = evening.say("game_waits", evening.say("play_" + game))
        super().__init__(evening.app, title)
        self._evening, self._game, self._words, self._after_cut = evening, game, words, after_cut

    def row(self, index: int) -> "tuple[str, str]":
        return self.say(self.names[index]), _named(self._evening.words if index else self._words)

    def on_old_words(self) -> None:
        app, evening = self.app, self._evening
        try:
            evening.lexicon = app.library.open(self._words)
        except (ImageError, KeyError, OSError):
            evening.lexicon = app.library.open(evening.words)  # which the attempt may have closed
            app.notify(self.say("other_words", _named(self._words)))
            return
        evening.words = app.settings["words"] = self._words
        app.input.letters = evening.lexicon.own
        app.settings.save()
        app.follow_settings()
        if self._game == LATTICE:
            self.screens.replace(evening.play_round, self._after_cut)
        else:
            self.screens.replace(evening.open_game, self._game, self._after_cut)

    def on_new_words(self) -> None:
        self.screens.push(Confirm(self.app, self.title, self.say("discard"), self._start_again))

    def _start_again(self) -> None:
        self._evening.discard(self._game)
        self.screens.replace(self._evening.open_game, self._game)
