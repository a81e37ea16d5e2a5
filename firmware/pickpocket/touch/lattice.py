"""Lattice's views."""

from pickpocket.lattice.screens.build import EnterCode
from pickpocket.lattice.screens.play import Play
from pickpocket.touch.view import View


class PlayView(View):
    def typing(self) -> str:
        return "" if self.app.canvas.finger else "letters"


class CodeView(View):
    def typing(self) -> str:
        return "code"


VIEWS = ((Play, PlayView), (EnterCode, CodeView))
