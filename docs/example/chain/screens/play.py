"""The one screen of the game."""

from pickpocket.chain.rules import Chain

from pickpocket.ui.colours import WHITE, YELLOW
from pickpocket.ui.dialogs import Notice
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_LONGEST = 16


class Play(Screen):
    hints = ("ENTER ok", "DELETE delete", "HELP help", "BREAK back")
    types_words = True

    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        super().__init__(app)
        self._chain = Chain(lexicon, "BCDFMPST"[app.random.below(8)])
        self._typed = self._refusal = ""

    def key(self, key: "Key") -> None:
        if key.code == "ENTER":
            self._refusal, self._typed = self._chain.add(self._typed), ""
            if self._chain.is_over():
                self.screens.replace(self._finish)
        elif key.code == "DELETE":
            self._typed = self._typed[:-1]
        elif key.is_letter() and len(self._typed) < _LONGEST:
            self._typed += key.code
        elif key.code == "HELP":
            self.app.show_help()
        elif key.code == "BREAK":
            self.screens.pop()

    def _finish(self) -> None:
        app, score = self.app, self._chain.score
        name = "chain-best-" + app.settings["words"]
        best = max(score, app.storage.load(name, int) or 0)
        app.storage.save(name, best)
        self.screens.push(Notice(app, self.say("chain"), self.say("result", score, best)))

    def draw(self, c: "Canvas") -> None:
        chain = self._chain
        _, y, width, height = heading(c, self.say("chain"), str(chain.score))
        third = height // 3
        rect = (4, y, width - 8, third)
        if c.area(rect, (chain.letter, self._refusal)):
            text = self.say(self._refusal or "start_with", chain.letter)
            c.write(text, rect, YELLOW if self._refusal else WHITE, c.heading)
        rect = (4, y + third, width - 8, third)
        if c.area(rect, self._typed):
            c.word(self._typed, rect)
        rect = (4, y + 2 * third, width - 8, third)
        if c.area(rect, tuple(chain.words)):
            c.write(" ".join(chain.words), rect, WHITE, c.body)
