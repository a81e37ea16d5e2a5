"""How much of a board's heap the firmware's viper code takes."""

import io
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_host.packing.firmware import packed_firmware
from pickpocket_host.packing.mpy import compile_code

_HEAP_BLOCK = 16
_BYTECODE, _NATIVE, _VIPER, _ASSEMBLER = range(4)  # the kinds of function
_NUMBERS_AFTER_CODE = {_BYTECODE: 0, _NATIVE: 1, _VIPER: 1, _ASSEMBLER: 3}
_STR, _BYTES, _TUPLE = 5, 6, 10  # kinds of constant; those below have no contents


def machine_code_bytes(mpy: bytes) -> int:
    """The heap blocks that a board allocates for the file's viper and native functions.

    The file is read as py/persistentcode.c reads it.
    """
    file = io.BytesIO(mpy[4:])

    def number() -> int:
        value = 0
        while True:
            byte = file.read(1)[0]
            value = value << 7 | byte & 0x7F
            if byte < 0x80:
                return value

    def skip_constant() -> None:
        kind = file.read(1)[0]
        if kind == _TUPLE:
            for _ in range(number()):
                skip_constant()
        elif kind >= _STR:
            file.read(number() + (kind in (_STR, _BYTES)))

    def function() -> int:
        header = number()
        kind, has_children, length = header & 3, header & 4, header >> 3
        file.read(length)
        for _ in range(_NUMBERS_AFTER_CODE[kind]):
            number()
        own = 0 if kind == _BYTECODE else -(-length // _HEAP_BLOCK) * _HEAP_BLOCK
        return own + sum(function() for _ in range(number() if has_children else 0))

    names, constants = number(), number()
    for _ in range(names):
        header = number()
        file.read(0 if header & 1 else (header >> 1) + 1)
    for _ in range(constants):
        skip_constant()
    total = function()
    if file.read():
        raise PickpocketError("mpy-cross wrote a format that is not understood")
    return total


def native_bytes(*left_out: str) -> int:
    """The size of a Pico's viper code, but for that of the unmerged modules `left_out`.

    A board keeps that code on its heap and the unix port does not, so a heap cap must drop by it.
    """
    return sum(
        machine_code_bytes(compile_code(module.code, module.source_name, "armv6m"))
        for path, module in packed_firmware().modules.items()
        if "@micropython." in module.code and Path(path).stem not in left_out
    )
