"""Repair a damaged file system, after saving all that can be read from it."""

from contextlib import suppress

from pickpocket.errors import PickpocketError
from pickpocket_host.flashing import backup, wifi
from pickpocket_host.flashing.remote import BoardError, Remote
from pickpocket_host.flashing.restore import restore
from pickpocket_host.flashing.survey import Survey
from pickpocket_host.packing.contents import MANIFEST
from pickpocket_host.packing.fitting import Say


def sound_survey(remote: Remote, say: Say) -> Survey:
    """A survey of the board, which is first repaired if need be."""
    survey = _thorough(remote)
    if not survey.damaged:
        return survey
    files = backup.gather(survey)
    copy = backup.safety_copy("before-repair", ".zip")
    backup.write(copy, files)
    say(f"The board's file system is damaged. Backed up {len(files)} readable files to {copy}")
    say(describe_loss(survey))
    files |= wifi.carried(survey)
    try:
        # Removing a broken file is all or nothing and touches no other, so it is tried first.
        for path in sorted(survey.unreadable):
            with suppress(BoardError):
                remote.call("os.remove", path)
        remote.reset()
        repaired = _thorough(remote)
        if repaired.damaged:
            say("Making the file system afresh, and putting those files back...")
            repaired = _rebuild(survey, files)
    except PickpocketError as error:
        raise backup.with_way_back(error, copy) from None
    say("The file system is repaired.")
    return repaired


def describe_loss(survey: Survey) -> str:
    if lost := survey.lost():
        return f"Unreadable, and lost unless an earlier backup has them: {', '.join(lost)}."
    return "All of your own files could be read."


def _thorough(remote: Remote) -> Survey:
    survey = Survey(remote)
    survey.read_through()
    return survey


def _rebuild(survey: Survey, files: dict[str, bytes]) -> Survey:
    remote = survey.remote
    remote.send_script("reformat")
    remote.call("reformat")
    remote.reset()
    empty = Survey(remote)
    if empty.damaged:
        raise PickpocketError("even a new file system is damaged, so the flash may be worn out")
    record = {MANIFEST: survey.manifest.encode()} if survey.manifest.files else {}
    restore(empty, files | record, exact=False)
    return Survey(remote)
