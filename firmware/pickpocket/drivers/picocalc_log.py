"""Logs the answers of a PicoCalc's keyboard, and chooses the next question. It never allocates.

The chip queues characters in the order in which it scans, so its queue alone would always favour
the same seat. Events with no empty answer between them make a run. If a run has a press and
anything else, the raw matrix is read too: every key that is down there gets the same stamp.
"""

import sys

from pickpocket.drivers.keymap import COLUMN, ROW_SHIFT

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

QUEUE, MATRIX = 0x09, 0x0C  # the chip's registers
QUEUE_BYTES, MATRIX_BYTES = 2, 10

# An entry of the log is as long as the longest answer. Its first byte is MATRIX, followed by a
# bit for each closed switch; or else one of these, followed by a switch.
END_OF_RUN, PRESSED, HELD, RELEASED = 0, 1, 2, 3
ENTRIES = 32

# What a driver's `state` holds: these, and then the tick of each entry.
WRITE_AT = 0
READ_AT = 1
QUESTION = 2  # the register to ask for next
RUN = 3  # how many events it has had
HAS_MATRIX = 4
STOPPED = 5  # whether the chip has yet to be started, or has since failed
UNTIED = 6  # whether a press has come that the run's last matrix lacks
_STAMP = 7
STAMPS = 8

# What the chip sends for each switch; then what it sends for each with Shift.
_SWITCHES = 68
_CODES = (
    b"\x85\x08p\n.lo\xa1\x84\xd4=8ik,\xa5\x83\xc1-7ujm\xa2\x82\t\\6yhn\xa3\x81\xb1/5tgb0"
    b"`4rfvcd93esx;' ]2w1qaz\0[\xb7\xb5\xb6\xb4"
    b"\x90\0P\0>LO\0\x89\xd5+*IK<\0\x88\0_&UJM\0\x87\xd2|^YHN\0\x86\xd0?%TGB)"
    b'~$RFVCD(#ESX:"\0}@W!QAZ\0{\0\xd6\xd7\0'
)


@micropython.viper
def note(keys: object, now: int) -> int:
    """The answer to QUESTION lies in the entry at WRITE_AT, and there is room for another."""
    state = ptr32(keys.state)
    log = ptr8(keys.log)
    down = ptr8(keys.down)  # in the run's last matrix
    at = state[WRITE_AT] * MATRIX_BYTES
    if state[QUESTION] == MATRIX:
        log[at] = MATRIX
        for row in range(MATRIX_BYTES - 1):
            down[row] = log[at + 1 + row] = log[at + 1 + row] ^ 255
        state[UNTIED] = 0
    elif log[at] != END_OF_RUN:
        codes = ptr8(_CODES)
        switch = 0
        while switch < 2 * _SWITCHES and codes[switch] != log[at + 1]:
            switch += 1
        if switch == 2 * _SWITCHES or log[at] > RELEASED:
            log[at] = HELD  # which means nothing to us
        if switch >= _SWITCHES:
            switch -= _SWITCHES
        log[at + 1] = switch
        if not state[RUN]:
            state[_STAMP] = now
        state[RUN] = state[RUN] + 1
        tied = down[switch >> ROW_SHIFT] >> (switch & COLUMN) & 1
        if log[at] == PRESSED and not (tied | state[UNTIED]):
            state[UNTIED] = 1
            state[_STAMP] = now
    elif state[RUN]:
        state[RUN] = state[UNTIED] = 0
        for row in range(MATRIX_BYTES - 1):
            down[row] = 0
    else:
        return 0
    state[QUESTION] = MATRIX if state[UNTIED] & state[HAS_MATRIX] and state[RUN] > 1 else QUEUE
    state[STAMPS + state[WRITE_AT]] = state[_STAMP]
    state[WRITE_AT] = (state[WRITE_AT] + 1) & (ENTRIES - 1)
    return 0
