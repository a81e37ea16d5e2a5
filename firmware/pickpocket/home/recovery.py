"""What follows a crash: it is logged and shown, and a game that has had two is set aside."""

from pickpocket.system.crash import CRASH_LOG, traceback_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App


def recover(app: "App", package: str, error: Exception) -> str:
    """`package` is the one that was open. Returns the traceback."""
    storage, settings = app.storage, app.settings
    kind, save = type(error).__name__, package + "-game-" + settings["words"]
    if package == "lattice":  # which may be playing a link's game, beside the player's own
        save = getattr(app, "save_name", save)
    if kind == "ImageError":  # which is no game's fault
        app.notify(app.say("image_damaged"))
    elif save in settings["crashed"] and storage.size(save):
        storage.set_aside(save, "crashed")  # which tells the player
    else:
        if storage.size(save):
            settings["crashed"] = settings["crashed"] + [save]
            settings.save()
        app.notify(app.say("crashed", kind))
    app.forgive()
    traceback = traceback_of(error)
    try:
        storage.files.write(CRASH_LOG, (traceback.encode(),))
    except OSError:
        pass
    return traceback
