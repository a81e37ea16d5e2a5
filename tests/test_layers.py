"""The layers of docs/architecture.md, held over the source. Imports for types alone count too."""

import ast
from fnmatch import fnmatchcase
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GAMES = ("pickpocket.snaffle", "pickpocket.lattice")
SCREENS = tuple(game + ".screens" for game in GAMES)


def firmware(names):
    return tuple("pickpocket." + name for name in names.split())


def host(names):
    return tuple("pickpocket_host." + name for name in names.split())


def within(name, packages):
    return any(fnmatchcase(name + ".", package + ".*") for package in packages)


@cache
def sources():
    """Each module's tree. A package's own is called PACKAGE.__init__."""
    return {
        ".".join(path.relative_to(ROOT / folder).with_suffix("").parts): ast.parse(
            path.read_bytes()
        )
        for folder in ("firmware", "host", "dict_builder")
        for path in sorted((ROOT / folder).rglob("*.py"))
    }


def imports(module, tree):
    """The line and full name of all that is imported: `from a import b` gives a.b."""
    for node in walked(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            yield from ((node.lineno, f"{base}.{alias.name}") for alias in node.names)


def importing(*banned, but=()):
    def check(module, tree):
        found = imports(module, tree)
        return [(n, name) for n, name in found if within(name, banned) and not within(name, but)]

    return check


@cache
def walked(tree):
    return list(ast.walk(tree))


def nodes(tree, *kinds):
    return [node for node in walked(tree) if isinstance(node, kinds)]


def late_imports(module, tree):
    functions = nodes(tree, ast.FunctionDef, ast.AsyncFunctionDef)
    return [found for function in functions for found in imports(module, function)]


def imports_by_name(module, tree):
    return [(node.lineno, node.id) for node in nodes(tree, ast.Name) if node.id == "__import__"]


def machine_code(module, tree):
    return [
        (decorator.lineno, ast.unparse(decorator))
        for function in nodes(tree, ast.FunctionDef)
        for decorator in function.decorator_list
        if ast.unparse(decorator).rpartition(".")[2] in ("viper", "native", "asm_thumb")
    ]


def methods_of(tree):
    return {
        member.name
        for owner in nodes(tree, ast.ClassDef)
        for member in owner.body
        if isinstance(member, ast.FunctionDef)
    }


@cache
def firmware_classes():
    trees = [tree for module, tree in sources().items() if within(module, ["pickpocket"])]
    return {owner.name: owner for tree in trees for owner in nodes(tree, ast.ClassDef)}


def inherited_methods(owner):
    bases = [firmware_classes().get(ast.unparse(base)) for base in owner.bases]
    return methods_of(owner).union(*(inherited_methods(base) for base in bases if base))


def assigned_attributes(tree):
    """The line, object and name of each, whether by `=` or by `setattr` with a literal name."""
    for node in nodes(tree, ast.Attribute):
        if not isinstance(node.ctx, ast.Load):
            yield node.lineno, ast.unparse(node.value), node.attr
    for node in nodes(tree, ast.Call):
        if ast.unparse(node.func) == "setattr":
            yield node.lineno, ast.unparse(node.args[0]), getattr(node.args[1], "value", "")


@cache
def method_names():
    """With no types to go by, a name that is some class's method and nobody's field is a method."""
    classes = firmware_classes().values()
    fields = {name for c in classes for _, on, name in assigned_attributes(c) if on == "self"}
    return set().union(*map(methods_of, classes)) - fields | {"open", "__init__"}


def surgery(module, tree):
    aliases = (alias.asname or alias.name for alias in nodes(tree, ast.alias))
    shared, methods = {*firmware_classes(), *aliases}, method_names()
    found = [
        (line, f"{on}.{name}")
        for line, on, name in assigned_attributes(tree)
        if on in shared or (on != "self" and name in methods)
    ]
    for owner in nodes(tree, ast.ClassDef):
        own = inherited_methods(owner)
        found += [
            (line, f"self.{name}")
            for line, on, name in assigned_attributes(owner)
            if on == "self" and name in own
        ]
    stored = [node for node in nodes(tree, ast.Name) if isinstance(node.ctx, ast.Store)]
    return found + [(node.lineno, node.id) for node in stored if node.id == "open"]


class Rule:
    """`check` finds the breaches in a module of `where`. `planted` has examples, by module."""

    def __init__(self, where, check, planted, exempt=()):
        self._where, self._check, self._exempt = where, check, exempt
        self.planted = [each.split(": ", 1) for each in planted]

    def breaches(self, trees):
        return [
            f"{module}, line {line}: {what}"
            for module, tree in trees.items()
            if within(module, self._where) and not within(module, self._exempt)
            for line, what in self._check(module, tree)
        ]


FIRMWARE = ("pickpocket", "main")
# main.py runs `unfinished` in the place of `boot` while a board is half flashed.
START_UP = ("main", *firmware("boot drivers.flashed drivers.unfinished drivers.assembly"))
RULES = {
    "the firmware knows neither host nor builder": Rule(
        FIRMWARE,
        importing("pickpocket_*"),
        ["pickpocket.app: import pickpocket_host", "main: from pickpocket_dict import pack"],
    ),
    "the builder knows no host": Rule(
        ["pickpocket_dict"],
        importing("pickpocket_host"),
        ["pickpocket_dict.pack: from pickpocket_host.files import x"],
    ),
    "system lies under everything": Rule(
        firmware("system"),
        importing("pickpocket", but=firmware("system errors")),
        [
            "pickpocket.system.keys: from pickpocket.ui.font import font",
            "pickpocket.system.keys: if TYPE_CHECKING: from ..app import App",
        ],
    ),
    "ui knows no game, dictionary or driver": Rule(
        firmware("ui"),
        importing("pickpocket", but=firmware("ui system errors app.App")),
        ["pickpocket.ui.menu: from pickpocket import lexicon"],
    ),
    "the lexicon knows no game and no screen": Rule(
        firmware("lexicon"),
        importing("pickpocket", but=firmware("lexicon system errors")),
        ["pickpocket.lexicon.finder: from pickpocket.snaffle.rules import Game"],
    ),
    "only Snaffle imports Snaffle": Rule(
        FIRMWARE,
        importing("pickpocket.snaffle"),
        [
            "pickpocket.lattice.rules: import pickpocket.snaffle.rules",
            "pickpocket.home.menu: from pickpocket.snaffle.screens.lobby import Lobby",
        ],
        exempt=["pickpocket.snaffle"],
    ),
    "only Lattice imports Lattice": Rule(
        FIRMWARE,
        importing("pickpocket.lattice"),
        ["pickpocket.snaffle.screens.table: from pickpocket.lattice.grid import points"],
        exempt=["pickpocket.lattice"],
    ),
    "the top of a game knows no screen and no heap": Rule(
        GAMES,
        importing(*SCREENS, *firmware("ui app home system.heap"), "gc"),
        [
            "pickpocket.snaffle.rules: from pickpocket.ui.font import font",
            "pickpocket.snaffle.match: from .screens import table",
            "pickpocket.lattice.rules: import gc",
            "pickpocket.lattice.deal: from pickpocket.system import heap",
        ],
        exempt=SCREENS,
    ),
    "rules know no file": Rule(
        firmware("*.rules snaffle.match snaffle.race lattice.grid"),
        importing("os", "io", *firmware("system.storage system.assets *.saving *.scores")),
        ["pickpocket.snaffle.match: from pickpocket.system.storage import Storage"],
    ),
    "screens know nothing of loading": Rule(
        FIRMWARE,
        importing("pickpocket.system.loader"),
        ["pickpocket.home.menu: from pickpocket.system.loader import load_game"],
        exempt=firmware("app boot"),
    ),
    "hardware is handed in": Rule(
        FIRMWARE,
        importing("machine", "rp2", "pickpocket.drivers"),
        [
            "pickpocket.system.power: from machine import Pin",
            "pickpocket.lexicon.reader: import rp2",
            "pickpocket.app: from pickpocket.drivers.clock import Clock",
        ],
        exempt=firmware("boot drivers"),
    ),
    "drivers know nothing above system": Rule(
        firmware("drivers"),
        importing("pickpocket", but=firmware("drivers system errors")),
        ["pickpocket.drivers.matrix: from pickpocket.app import App"],
        exempt=START_UP,
    ),
    "there is one loop": Rule(
        FIRMWARE, importing("asyncio", "uasyncio", "_thread"), ["pickpocket.app: import asyncio"]
    ),
    "a game holds no machine code, which an ESP32 never frees": Rule(
        GAMES, machine_code, ["pickpocket.lattice.grid: @micropython.viper\ndef f(): pass"]
    ),
    "no function imports, outside start-up and loading": Rule(
        FIRMWARE,
        lambda *source: late_imports(*source) + imports_by_name(*source),
        [
            "pickpocket.home.menu: class A:\n def f(self):\n  import json",
            "pickpocket.app: __import__('json')",
        ],
        exempt=START_UP + firmware("system.packfs system.loader system.crash"),
    ),
    "no surgery at run time": Rule(
        FIRMWARE,
        surgery,
        [
            "pickpocket.boot: import builtins\nbuiltins.open = f",
            "pickpocket.boot: open = f",
            "pickpocket.app: Screen.__init__ = f",
            "pickpocket.app: Screen.key = f",
            "pickpocket.app: app.refresh = f",
            "pickpocket.app: setattr(screen, 'draw', f)",
            "pickpocket.app: class A(Screen):\n def f(self): self.tick = f",
        ],
    ),
    "only the command line imports click": Rule(
        ["pickpocket_host"],
        importing("click"),
        ["pickpocket_host.flashing.install: from click import echo"],
        exempt=host("commands cli"),
    ),
    "nothing imports the command line": Rule(
        ["pickpocket_host"],
        importing(*host("commands cli")),
        ["pickpocket_host.export.report: from pickpocket_host import cli"],
        exempt=host("commands cli __main__"),
    ),
    "boards lie under the rest of the host": Rule(
        host("boards"),
        importing("pickpocket_host", but=host("boards files")),
        ["pickpocket_host.boards.checks: from pickpocket_host.packing import memory"],
    ),
    "packing knows only boards": Rule(
        host("packing"),
        importing("pickpocket_host", but=host("packing boards files")),
        [
            "pickpocket_host.packing.image: from pickpocket_host.flashing import remote",
            "pickpocket_host.packing.image: import pickpocket_host.emulator.unix",
        ],
    ),
    "flashing knows only packing and boards": Rule(
        host("flashing"),
        importing("pickpocket_host", but=host("flashing packing boards files")),
        ["pickpocket_host.flashing.remote: from pickpocket_host.emulator import unix"],
    ),
    "the site is made by packing alone": Rule(
        host("web"),
        importing(
            "pickpocket_host",
            but=host("web packing files emulator.onboard.probe simulator.pc_keys"),
        ),
        ["pickpocket_host.web.site: from pickpocket_host.flashing import remote"],
    ),
    "the page's drivers know no game": Rule(
        host("web.onpage"),
        importing(*GAMES, "pickpocket_dict"),
        ["pickpocket_host.web.onpage.console: from pickpocket.snaffle.match import OPEN"],
    ),
    "the emulator knows no window": Rule(
        host("emulator"),
        importing(*host("simulator")),
        ["pickpocket_host.emulator.view: from pickpocket_host.simulator import face"],
    ),
}


@pytest.mark.parametrize("name", RULES)
def test_the_source_keeps_the_rule(name):
    assert RULES[name].breaches(sources()) == []


@pytest.mark.parametrize("name", RULES)
def test_a_planted_breach_is_found(name):
    for module, code in RULES[name].planted:
        assert module in sources() and RULES[name].breaches({module: ast.parse(code)}), code
