"""Examine a flashed board."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from io import BytesIO

from pickpocket import VERSION
from pickpocket.system import storage
from pickpocket.system.crash import CRASH_LOG
from pickpocket.system.ticks import FIRST_YEAR
from pickpocket_host.boards.hosting import shortfall
from pickpocket_host.boards.mcus import BLOCK, KB
from pickpocket_host.flashing import wifi
from pickpocket_host.flashing.install import Unsuitable, check_micropython, remembered_board
from pickpocket_host.flashing.remote import REPAIR, BoardError
from pickpocket_host.flashing.survey import Survey
from pickpocket_host.packing.contents import NOTICE, SAVES, WORDS
from pickpocket_host.packing.reserve import WORKING_BLOCKS

Finding = tuple[str, str, bool]  # the subject, what was found, and whether that is well

_LATTICES = {
    4: "TESRANILEDOTSMAP",
    10: "RSCLSDEIAEGNTRPIAESOLMIDCTENARUOHETISBEALNWTORESYIKEANDLETFOGRIUSACHEMPTNEIVORA"
    "SLEDBUTINEOHARSETWLIN",
}
_CURE = "run `pickpocket flash`"


def examine(survey: Survey) -> Iterator[Finding]:
    facts, manifest = survey.remote.facts, survey.manifest
    yield "Board", f"{manifest.board_name or 'unknown'} ({facts.machine})", True
    try:
        check_micropython(facts)
        yield "MicroPython", f"{facts.release}, {facts.arch}", True
    except Unsuitable as error:
        yield "MicroPython", str(error), False
    yield "Memory", f"{facts.heap // KB} KB free before the game starts", True
    yield from _flash(survey)
    yield "Clock", describe_clock(survey.remote.clock()), True
    if not manifest.files:
        yield "Pickpocket", f"not installed: {_CURE}", False
        return
    other = "" if manifest.pickpocket == VERSION else f" (this computer has {VERSION})"
    yield "Pickpocket", manifest.pickpocket + other, True
    board = remembered_board(survey.remote)
    if board and (lost := shortfall(board, facts.machine, facts.heap)):
        yield "Build", lost, True
    if home := wifi.name_on(survey):
        yield "Wi-Fi", f"joins {home} for a party", True
    faults = list(_file_faults(survey))
    yield from (("Files", fault, False) for fault in faults)
    if not faults:
        yield "Files", f"all {len(manifest.files)} are as they were flashed", True
    yield from _saves(survey)
    if not faults:
        yield from _solver(survey)


def _flash(survey: Survey) -> Iterator[Finding]:
    survey.read_through()
    if survey.damaged:
        yield "Flash", f"the file system is damaged: {REPAIR}", False
        yield from (("Flash", f"{path} is unreadable", False) for path in sorted(survey.unreadable))
        return
    free, total = (count * BLOCK // KB for count in (survey.free, survey.total))
    full = ""
    if survey.free < WORKING_BLOCKS:
        full = "; it is too full for saves, so flash fewer languages with --language"
    yield "Flash", f"{free} KB free of {total}{full}", not full


def describe_clock(theirs: datetime) -> str:
    if theirs.year < FIRST_YEAR:
        return "not set since the power was last off"
    wrong = abs(theirs - datetime.now()) > timedelta(minutes=2)
    return f"{theirs:%Y-%m-%d %H:%M:%S}" + ", which is not this computer's time" * wrong


def _file_faults(survey: Survey) -> Iterator[str]:
    if NOTICE in survey.sizes:
        yield f"the last flashing was not finished: {_CURE}"
    own = survey.manifest.own_files()
    for path, digest in survey.manifest.files.items():
        if survey.digest(path) != digest:
            state = "has changed" if survey.digest(path) else "is missing"
            yield f"{path} {state}: {_CURE}" + " with its --dict" * (path in own)


def _saves(survey: Survey) -> Iterator[Finding]:
    sound = 0
    for path in survey.sizes:
        if path.startswith(SAVES + "/") and path.endswith(storage.SUFFIX) and survey.digest(path):
            try:
                storage.read(BytesIO(survey.remote.read(path)), lambda file: None)
                sound += 1
            except ValueError as error:
                state = "needs a newer Pickpocket" if "too_new" in error.args else "is damaged"
                yield "Saves", f"{path} {state}; the game will set it aside", False
    yield "Saves", f"{sound} sound", True
    log = f"{SAVES}/{CRASH_LOG}"
    if survey.sizes.get(log, 0) > 0 and survey.digest(log):
        last = survey.remote.read(log).decode(errors="replace").splitlines()[-2:]
        yield "Last crash", " ".join(map(str.strip, last)), True


def _solver(survey: Survey) -> Iterator[Finding]:
    manifest = survey.manifest
    name = [*manifest.languages, *manifest.own][0]
    try:
        survey.remote.send_script("timing")
        for size, letters in _LATTICES.items():
            arguments = f"{WORDS}/{name}.ppd", manifest.cache_kb * KB, letters, size
            words, total, longest = survey.remote.call("solve", *arguments)
            times = f"{total / 1000:.1f} ms, longest slice {longest / 1000:.1f} ms"
            yield "Solver", f"{size}x{size}, {name}: {words} words in {times}", True
    except BoardError as error:
        yield "Solver", f"{error}; {_CURE}", False
