"""The views of the screens that every game may use."""

from pickpocket.touch.view import View
from pickpocket.ui.prompt import Prompt


class PromptView(View):
    def typing(self) -> str:
        return "digits" if self.screen.digits else "letters"


VIEWS = ((Prompt, PromptView),)
