"""Compile a module with mpy-cross."""

import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import mpy_cross

from pickpocket.errors import PickpocketError


@cache
def compile_code(code: str, source_name: str, arch: str) -> bytes:
    """`arch` is mpy-cross's -march: armv6m, x86..."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "module.py")
        source.write_text(code, "utf-8")
        process = mpy_cross.run(
            f"-march={arch}", "-s", source_name, str(source), stderr=subprocess.PIPE
        )
        complaint = process.communicate()[1].decode().replace(str(source), source_name)
        if process.returncode:
            raise PickpocketError(f"{source_name}: mpy-cross: {' '.join(complaint.split())}")
        return source.with_suffix(".mpy").read_bytes()
