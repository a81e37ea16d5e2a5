import ast
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import load_board
from pickpocket_host.emulator import unix
from pickpocket_host.emulator.chip.timings import by_true_line
from pickpocket_host.packing import firmware, lines, pack
from pickpocket_host.packing.modules import Packed
from pickpocket_host.packing.mpy import compile_code
from support.machine_code import machine_code_bytes, native_bytes

DOCS = Path(__file__).parents[2] / "docs"
TOY = {
    "limits.py": """
        LOW, MIDDLE, HIGH = range(1, 4)
        BELOW, WIDTH = -2, 1 << HIGH
        TWICE = 1
        TWICE = 2
    """,
    "ui/__init__.py": "",
    "game/__init__.py": """
        def start():
            from toy.game.screens.lobby import report
            report()
    """,
    "ui/colours.py": """
        RED, BLUE = 1, 2
        NAME = "colours"
    """,
    "ui/base.py": """
        import sys
        from toy.limits import BELOW, TWICE, WIDTH

        shown = 0
        _NAMES = ("base",)

        def show():
            global shown
            shown += 1
            return shown

        class Paused:
            WIDTH = WIDTH + 1
            DOUBLE = WIDTH * 2

            def __init__(self, start):
                self._count = start
                self._names = _NAMES

            def _title(self):
                return "base"

            def describe(self):
                return self._title(), self._count, self._names, BELOW**2, TWICE, sys.byteorder
    """,
    "game/scores.py": """
        import sys
        BEST = 10
        _NAMES = ("scores",)

        def best():
            return BEST, _NAMES, sys.byteorder

        def min(a, b):
            return "mine"

        def scores():
            return "the name of a module"
    """,
    "game/rules.py": """
        from toy import limits
        from toy.game import scores
        from toy.limits import WIDTH

        _NAMES = ("rules",)

        def play():
            best = scores.best()
            BEST = 3
            return best, BEST, scores.BEST, min(1, 2), scores.min(1, 2), _NAMES, limits.MIDDLE

        def shadowed(WIDTH):
            return WIDTH, [WIDTH for WIDTH in (5,)], (lambda: WIDTH)(), scores.scores()

        def fail():
            return WIDTH // len("")
    """,
    "game/screens/__init__.py": "",
    "game/screens/lobby.py": """
        from toy.game.rules import play, shadowed
        from toy.ui import base, colours

        class Paused(base.Paused):
            def _title(self):
                self._own = "game"
                self._count += 1
                return self._own

        def report():
            paused = Paused(4)
            print(type(paused).__name__, base.Paused.__name__, paused.describe(), paused.DOUBLE)
            print(play(), shadowed(7), base.show(), __name__)
            print(colours.RED, colours.NAME)
    """,
}
USE_TOY = """
from toy.game import start
start()
print("toy.game.rules" in sys.modules or "toy.ui.base" in sys.modules)
from toy.game.scores import BEST, scores
start()
print(BEST, scores())
"""


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(dedent(text).lstrip("\n"))
    return [folder / path for path in files]


def packed_toy(tmp_path, files):
    root = tmp_path / "source" / "toy"
    published = {"toy.game": ["start"], "toy.game.scores": ["BEST", "scores"]}
    sources = write(root, TOY | files)
    resident = [f"toy.{path[:-3].replace('/', '.')}" for path in TOY | files if path[:3] == "ui/"]
    resident.remove("toy.ui.__init__")
    packed = Packed(root, sources, ("toy.ui", "toy.game"), resident, published)
    write(tmp_path / "packed" / "toy", dict.fromkeys(packed.modules, ""))
    for path, module in packed.modules.items():
        (tmp_path / "packed" / "toy" / path).write_text(module.code)
    return packed


def on_cpython(folder, code):
    command = [sys.executable, "-c", "import sys\n" + code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def on_micropython(folder, code):
    return unix.MicroPython(unix.find_micropython(), folder).run(code)


@pytest.mark.parametrize("run", [on_cpython, on_micropython])
def test_a_packed_program_does_what_its_source_does_and_loads_no_stub(tmp_path, run):
    packed = packed_toy(tmp_path, TOY)
    expected = on_cpython(tmp_path / "source", USE_TOY)
    assert expected.startswith("Paused Paused ('game', 5, ('base',), 4, 2, 'little') 18\n")
    assert run(tmp_path / "packed", USE_TOY) == expected.replace("\nTrue\n", "\nFalse\n")
    game = packed.modules["game/__init__.py"].code
    assert game.count("import sys") == 1 and not re.search("limits|from toy.game|MIDDLE", game)
    assert "WIDTH" not in packed.modules["limits.py"].code


def test_a_module_is_imported_from_in_one_statement():
    table = ast.parse(firmware.packed_firmware().modules["snaffle/screens/table.py"].code)
    sources = [node.module for node in table.body if isinstance(node, ast.ImportFrom)]
    assert sources.count("pickpocket.ui") == 1 and len(sources) == len(set(sources))


def test_viper_uses_constants_from_another_module(tmp_path):
    fast = """
        from toy import limits
        from toy.limits import BELOW, WIDTH

        _STEP = const(WIDTH // 4)

        @micropython.viper
        def total(data: ptr8) -> int:
            return data[_STEP] * WIDTH + limits.HIGH + BELOW
    """
    packed = packed_toy(tmp_path, {"ui/fast.py": fast})
    code = packed.linked("from toy.ui.fast import total\nprint(total(bytes((1, 2, 3))))")
    assert on_micropython(tmp_path / "packed", code) == "25\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("from toy.ui.other import x\ny = 1.0", "cycle: .*ui/other.py"),
        ("from toy.app import x\ny = x", "merged packages: .*ui/bad.py imports toy.app"),
        ("from toy.limits import *", "ui/bad.py:1: .*from MODULE import NAME"),
        ("from toy.limits import NOTHING", "ui/bad.py:1: .*has no NOTHING"),
        ("from toy.standins import const", "ui/bad.py:1: .*no module toy.standins"),
        ("from toy.limits import LOW\nLOW = 2", "ui/bad.py:1: .*bound again"),
        ("if input():\n    from toy.limits import LOW", "ui/bad.py:2: .*condition"),
        ("from toy import limits\nlimits.LOW = 2", "ui/bad.py:2: .*set from another"),
        ("from toy.ui import colours\nprint(colours)", "ui/bad.py:2: .*not an object"),
        ("from toy.ui.base import shown", "ui/bad.py:1: .*global"),
        ("print(globals())", "ui/bad.py:1: .*globals"),
        ("from toy.ui import base\nprint(base.shown)", "ui/bad.py:2: .*global"),
        ("from toy import limits\ngetattr(limits, 'LOW')", "ui/bad.py:2: .*not an object"),
        ("print(__file__)", "ui/bad.py:1: .*__file__"),
        ("print(int.__module__)", "ui/bad.py:1: .*__module__"),
        ("__import__('toy.limits')", "ui/bad.py:1: .*__import__"),
        ("print(eval('1'))", "ui/bad.py:1: .*eval"),
    ],
)
def test_what_cannot_be_merged_safely_is_refused(tmp_path, source, message):
    others = {
        "ui/other.py": "from toy.ui import bad\nx = 'x'",
        "app.py": "from toy.ui.colours import NAME\nx = NAME",
    }
    with pytest.raises(PickpocketError, match=message):
        packed_toy(tmp_path, TOY | others | {"ui/bad.py": source})


def test_a_traceback_s_line_is_translated(tmp_path):
    packed = packed_toy(tmp_path, TOY)
    module = packed.modules["game/__init__.py"]
    compiled = tmp_path / "packed" / "toy" / "game" / "__init__.mpy"
    compiled.write_bytes(compile_code(module.code, module.source_name, "x64"))
    compiled.with_suffix(".py").unlink()
    code = "from toy.game import fail\ntry: fail()\nexcept Exception as e: sys.print_exception(e)"
    line = re.search(r'"toy.game", line (\d+)', on_micropython(tmp_path / "packed", code))[1]
    assert lines.true_place(packed.spans, f"toy.game:{line}") == "game/rules.py:16"
    assert lines.true_place(packed.spans, "toy.limits:3") == "limits.py:3"
    assert lines.true_place(packed.spans, "main.py:3") == "main.py:3"


def test_every_class_of_the_firmware_is_on_its_true_line(mp64):
    table = (mp64.folder / "pickpocket" / "lines.txt").read_text().splitlines()
    rows = [(package, int(offset)) for package, offset, _ in map(str.split, table)]
    assert rows == sorted(set(rows))
    assert {package.partition(".")[0] for package, _ in rows} == set(firmware.MERGED)
    checked = 0
    for module in firmware.packed_firmware().modules.values():
        for number, line in enumerate(module.code.split("\n"), 1):
            if re.match(r"class .*:$|\s*(def|return) ", line):
                (place,) = by_true_line({f"{module.source_name}:{number}": 1.5})
                path, true_number = place.split(":")
                source = (firmware.FIRMWARE / path).read_text("utf-8").split("\n")
                assert source[int(true_number) - 1].split()[0] == line.split()[0], place
                checked += 1
    assert checked > 500


def test_the_documented_names_are_there_on_micropython(any_micropython):
    text = (DOCS / "python.md").read_text("utf-8") + (DOCS / "solver.md").read_text("utf-8")
    imports = set(re.findall(r"^from (pickpocket\.\S+) import (.*)", text, re.MULTILINE))
    for module, name, others in re.findall(r"`(pickpocket\.[a-z.]+)\.(\w+)((?:`, `\w+)*)", text):
        imports.add((module, name + others.replace("`", "")))
    assert len(imports) >= 10
    code = "".join(f"from {module} import {names}\n" for module, names in sorted(imports))
    code += "print(points(8), LISTED, EVERYDAY, OFFENSIVE, PLAIN)"
    unlinked = subprocess.run(any_micropython.command(code), capture_output=True, text=True)
    assert unlinked.stdout == on_cpython(DOCS, code)
    modules = firmware.packed_firmware().modules.values()
    stubs = {m.source_name for m in modules if re.fullmatch(r"(from .* import .*\n)+", m.code)}
    assert stubs and stubs <= {module for module, _ in imports}


def test_only_machine_code_counts_as_native():
    plain = "NAMES = ('a', b'b', 1.5, None, 1 << 70)\ndef f(x):\n    return lambda: x\n"
    viper = "@micropython.viper\ndef g(x: int) -> int:\n    return x * x\n"
    alone, mixed = (compile_code(code, "x", "armv6m") for code in (viper, plain * 9 + viper))
    assert machine_code_bytes(compile_code(plain, "x", "armv6m")) == 0
    assert len(alone) / 2 < machine_code_bytes(alone) == machine_code_bytes(mixed) < len(alone) + 16
    assert 0 < native_bytes("scanning") < native_bytes()


def test_a_pack_holds_only_what_its_board_can_use():
    board = load_board("pico-ili9341")
    game = pack.game_pack(board, "armv6m")
    assert b"matrix.mpy" in game and b"scanning.mpy" in game and b"lines.txt" in game
    assert b"picocalc.mpy" not in game and b"unfinished.mpy" not in game
    assert len(pack.notice_pack(board, "armv6m")) < 8000


ORDINARY = {
    "a name that is put together": """
        class Rules:
            rare_bonus = 5
            def _key_enter(self): return "entered"
        kind = "ra" + "re"
        print(getattr(Rules(), kind + "_bonus", 0), getattr(Rules(), "_key_" + "enter")())
    """,
    "an object's __dict__": """
        class Point:
            def __init__(self): self._x, self.depth = 1, 2
        print(sorted(Point().__dict__.items()))
    """,
    "a missing attribute": """
        class Lazy:
            def value(self):
                try: return self._cached
                except AttributeError: return "missing"
        class Other:
            def __init__(self): self._different = 1
        print(Lazy().value(), hasattr(Other(), "_cached"))
    """,
    "arguments from a dict": """
        def area(width, height): return width * 10 + height
        print(area(**dict(zip("height width".split(), (1, 2)))))
    """,
    "a namedtuple's fields": """
        from collections import namedtuple
        Move = namedtuple("Move", "seat tiles")
        class Log:
            def __init__(self): self.tiles = Move(1, 2).tiles
        print(Log().tiles, Move(seat=3, tiles=4).seat)
    """,
    "an attribute named as a module's function": """
        import math
        class Room:
            def __init__(self, x): self.floor = math.floor(x)
        print(Room(2.5).floor)
    """,
    "setattr and __getattr__": """
        class Bag:
            def __getattr__(self, name): return name
        bag = Bag()
        setattr(bag, "_" + "held", 1)
        print(bag._held, bag._other)
    """,
    "names that another merged module has too": """
        _NAMES = ["mine"]
        def play(depth=1): return play(depth - 1) if depth else _NAMES
        class Paused: pass
        def min(*values): return "own"
        print(play(), play.__name__, Paused.__name__, min(1, 2), __name__)
    """,
    "decorators, properties and closures": """
        def twice(function): return lambda: 2 * function()
        @twice
        def best(): return 4
        class Box:
            SIZE = 3
            @property
            def _size(self): return self.SIZE
            @classmethod
            def make(cls): return cls()
        print(best(), Box.make()._size, [f() for f in (lambda n=n: n for n in range(2))])
    """,
    "constants, rebound or hidden": """
        LIMIT, STEP = 3, -2
        COUNT = 0
        def bump(LIMIT=LIMIT + 1):
            global COUNT
            COUNT += LIMIT
        bump()
        print(COUNT, STEP**2, -STEP, "%d" % LIMIT, f"{LIMIT}", STEP.__class__.__name__)
    """,
    "relative imports and aliases": """
        from . import scores as table
        from .scores import best as min
        def show(best): return table.best()[0] + min()[0] + best
        print(show(1))
    """,
}


@pytest.mark.parametrize("source", ORDINARY.values(), ids=ORDINARY)
def test_ordinary_python_means_the_same_once_packed(tmp_path, source):
    start = """
        def start():
            from toy.game import ordinary, rules
    """
    packed = packed_toy(tmp_path, {"game/__init__.py": start, "game/ordinary.py": source})
    assert "game/ordinary.py" in [span.path for span in packed.spans]
    code = "from toy.game import start\nstart()"
    expected = on_cpython(tmp_path / "source", code)
    assert expected and on_micropython(tmp_path / "packed", code) == expected
