"""The screens outside any game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App


def start(app: "App", came_from: str) -> None:
    """On the way back from a game, the menu is open at it."""
    from pickpocket.home.menu import MainMenu
    from pickpocket.home.welcome import Welcome

    app.screens.push(Welcome(app))
    if came_from in MainMenu.names:
        app.screens.push(MainMenu(app, came_from))
