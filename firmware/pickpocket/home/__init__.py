"""The screens outside any game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App


def start(app: "App", came_from: str) -> None:
    from pickpocket.home.welcome import open_welcome

    app.screens.soon(open_welcome, app, came_from)
