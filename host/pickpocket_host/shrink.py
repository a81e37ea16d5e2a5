"""Make the firmware's source cheaper to load, just before it is compiled.

MicroPython keeps every distinct name on its heap for good, at about 20 bytes each. So names that
nothing outside a module can use, its private names and its positional parameters, are replaced by
a few short ones that all modules share. Code that only CPython or a type checker reads is dropped.
Lines keep their numbers, so a crash log still points into the source.
"""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

_KNOWN = {
    "TYPE_CHECKING": False,
    "sys.implementation.name != 'micropython'": False,
    "sys.implementation.name == 'micropython'": True,
}
_NAME_FIELDS: dict[type, str] = {
    ast.Name: "id",
    ast.Attribute: "attr",
    ast.FunctionDef: "name",
    ast.ClassDef: "name",
    ast.arg: "arg",
}


def _named(tree: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    for node in ast.walk(tree):
        if type(node) in _NAME_FIELDS:
            yield node, getattr(node, _NAME_FIELDS[type(node)])


def _private(tree: ast.AST, bound: bool = False) -> set[str]:
    return {
        name
        for node, name in _named(tree)
        if name.startswith("_") and not name.endswith("_")
        if not (bound and isinstance(getattr(node, "ctx", None), ast.Load))
    }


@cache
def _fixed_names(paths: tuple[Path, ...]) -> set[str]:
    """The names that something beyond their own module or function may depend on."""
    trees = [ast.parse(path.read_text("utf-8")) for path in paths]
    fixed: set[str] = set()
    borrowed_bases: set[str] = set()
    for tree in trees:
        fixed |= _private(tree) - _private(tree, bound=True)
        for node in ast.walk(tree):
            if isinstance(node, ast.keyword) and node.arg:
                fixed.add(node.arg)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                fixed.add(node.value if node.value.startswith("_") else "")
            elif isinstance(node, ast.Global | ast.Nonlocal):
                fixed.update(node.names)
            elif isinstance(node, ast.alias):
                fixed.add(node.name if node.name.startswith("_") else "")
            elif isinstance(node, ast.ClassDef):
                borrowed_bases |= set(map(ast.unparse, node.bases)) - _classes(tree)
    for tree in trees:  # a subclass elsewhere shares its objects with these
        if _classes(tree) & borrowed_bases:
            fixed |= _private(tree)
    return fixed


def _classes(tree: ast.Module) -> set[str]:
    return {node.name for node in tree.body if isinstance(node, ast.ClassDef)}


class _Prune(ast.NodeTransformer):
    def visit_If(self, node: ast.If) -> object:
        self.generic_visit(node)
        holds = _KNOWN.get(ast.unparse(node.test))
        if holds is None:
            return node
        return (node.body if holds else node.orelse) or ast.copy_location(ast.Pass(), node)

    def visit_Assign(self, node: ast.Assign) -> object:
        return None if ast.unparse(node) == "TYPE_CHECKING = False" else node

    def visit_Expr(self, node: ast.Expr) -> object:
        return ast.copy_location(ast.Pass(), node) if isinstance(node.value, ast.Constant) else node


def _rename(nodes: Iterable[tuple[ast.AST, str]], old_names: Iterable[str], pattern: str) -> None:
    new_names = {name: pattern.format(index) for index, name in enumerate(old_names)}
    for node, name in list(nodes):
        setattr(node, _NAME_FIELDS[type(node)], new_names.get(name, name))


def _rename_parameters(function: ast.FunctionDef, fixed: set[str]) -> None:
    inner = [node for statement in function.body for node in ast.walk(statement)]
    if any(isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda) for node in inner):
        return
    # One with a default may be passed by name from anywhere.
    required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    nodes = [(node, node.id) for node in inner if isinstance(node, ast.Name)]
    names = [argument.arg for argument in required if argument.arg not in fixed]
    _rename([*nodes, *((argument, argument.arg) for argument in required)], names, "_p{}")


def _with_line_numbers(tree: ast.Module) -> str:
    text = ast.unparse(tree)
    statements = (
        [node for node in ast.walk(version) if isinstance(node, ast.stmt)]
        for version in (ast.parse(text), tree)
    )
    wanted = {new.lineno: old.lineno for new, old in zip(*statements, strict=True)}
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line:
            lines += [""] * (wanted.get(number, 0) - len(lines) - 1) + [line]
    return "\n".join(lines) + "\n"


def shrink(path: Path, program: tuple[Path, ...]) -> str:
    """The source at `path`, which is one of the modules of `program`."""
    fixed = _fixed_names(program)
    tree: ast.Module = _Prune().visit(ast.parse(path.read_text("utf-8")))
    _rename(_named(tree), sorted(_private(tree, bound=True) - fixed), "_{}")
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            _rename_parameters(node, fixed)
    return _with_line_numbers(tree)
