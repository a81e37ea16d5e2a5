"""Snaffle's views."""

from pickpocket.snaffle.screens.table import Table
from pickpocket.touch.view import View


class TableView(View):
    def typing(self) -> str:
        return "letters" if self.screen.view.person_is_typing() else ""


VIEWS = ((Table, TableView),)
