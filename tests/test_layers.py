"""What the firmware's source never does. Who may import whom is in pyproject.toml."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

FIRMWARE = Path(__file__).parent.parent / "firmware"
SOURCES = {
    path.relative_to(FIRMWARE).as_posix(): ast.parse(path.read_bytes())
    for path in sorted(FIRMWARE.rglob("*.py"))
}
GAMES = tuple(f"pickpocket/{path.parent.name}/" for path in FIRMWARE.glob("pickpocket/*/screens"))
_OF_THE_LOOP = ("key", "hear", "tick", "draw")


def nodes(tree, *kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def late_imports(tree):
    functions = [f for f in nodes(tree, ast.FunctionDef) if f.name in _OF_THE_LOOP]
    found = [node for f in functions for node in nodes(f, ast.Import, ast.ImportFrom)]
    return [(node.lineno, ast.unparse(node)) for node in found]


def machine_code(tree):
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
    return {owner.name: owner for tree in SOURCES.values() for owner in nodes(tree, ast.ClassDef)}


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
    for line in (line for c in classes for line in c.body):
        if isinstance(line, ast.Assign | ast.AnnAssign):
            fields.add(ast.unparse(getattr(line, "target", None) or line.targets[0]))
    return set().union(*map(methods_of, classes)) - fields | {"open", "__init__"}


def surgery(tree):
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


def breaches(check, paths):
    assert paths
    return [f"{path}:{line}: {what}" for path in paths for line, what in check(SOURCES[path])]


def test_a_game_holds_no_machine_code_which_an_esp32_never_frees():
    assert breaches(machine_code, [path for path in SOURCES if path.startswith(GAMES)]) == []


def test_a_screen_imports_in_jobs_and_never_deep_in_the_loop():
    assert breaches(late_imports, SOURCES) == []


def test_there_is_no_surgery_at_run_time():
    """But for one: start-up drops the constructors that it has used, with the rest of its code."""
    found = [re.sub(r":\d+", "", breach) for breach in breaches(surgery, SOURCES)]
    assert found == ["pickpocket/drivers/assembly.py: kind.__init__"]


def test_main_which_is_in_no_package_imports_only_boot():
    found = nodes(SOURCES["main.py"], ast.Import, ast.ImportFrom)
    assert list(map(ast.unparse, found)) == ["from pickpocket.boot import main"]


@pytest.mark.parametrize(
    ("check", "code"),
    [
        (machine_code, "@micropython.viper\ndef f(): pass"),
        (late_imports, "class A:\n def key(self):\n  import json"),
        (surgery, "import builtins\nbuiltins.open = f"),
        (surgery, "open = f"),
        (surgery, "Screen.__init__ = f"),
        (surgery, "screen.key = f"),
        (surgery, "setattr(screen, 'draw', f)"),
        (surgery, "class A(Screen):\n def f(self): self.tick = f"),
    ],
)
def test_a_planted_breach_is_found(check, code):
    assert check(ast.parse(code))
