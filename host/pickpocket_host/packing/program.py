"""The firmware's modules as they are written: what each imports, and where each name is from."""

import ast
from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from pickpocket.errors import PickpocketError
from pickpocket_host.packing.prune import read_pruned
from pickpocket_host.packing.scopes import Scope, Scopes, name_of

_CLASS_STATEMENTS = (
    ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Assign, ast.Expr, ast.Pass,
)  # fmt: skip


class Symbol(NamedTuple):
    """A top-level name of a module, ours or MicroPython's. With no name, the module itself."""

    module: str
    name: str = ""


class Import(NamedTuple):
    alias: ast.alias
    symbol: Symbol


class Module:
    def __init__(self, root: Path, file: Path) -> None:
        self.path = file.relative_to(root).as_posix()
        self.name = module_name(root, file)
        self.package = ".".join(file.relative_to(root.parent).parts[:-1])
        self.length = file.read_bytes().count(b"\n") + 1
        self.tree = read_pruned(file)
        self.scopes = Scopes(self.tree)
        # The imports that are made anew when packing, by the scope and the name that they bind.
        self.imports: dict[tuple[Scope, str], Import] = {}
        self.at_once: list[str] = []  # our modules that it imports as it loads
        self.in_functions: list[str] = []
        for scope in self.scopes.all:
            for statement in scope.node.body if isinstance(scope.node, ast.ClassDef) else ():
                if not isinstance(statement, _CLASS_STATEMENTS):
                    raise self.refusal(statement, "a class's body may only define and assign")

    def refusal(self, node: ast.AST, reason: str) -> PickpocketError:
        return PickpocketError(f"{self.path}:{getattr(node, 'lineno', 1)}: cannot pack: {reason}")

    def source_of(self, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> Symbol:
        if isinstance(statement, ast.Import):
            return Symbol(alias.name)
        base = self.package.rsplit(".", statement.level - 1)[0] if statement.level else None
        return Symbol(".".join(filter(None, (base, statement.module))), alias.name)


def module_name(root: Path, file: Path) -> str:
    return ".".join(file.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")


def in_import_order(needs: Mapping[str, Collection[str]], what: str) -> list[str]:
    try:
        return list(TopologicalSorter({k: sorted(needs[k]) for k in sorted(needs)}).static_order())
    except CycleError as error:
        raise PickpocketError(f"cannot pack {what}: {' -> '.join(error.args[1][::-1])}") from None


class Program:
    """Of the `files` under the package `root`, the `entries` and all that they import."""

    def __init__(self, root: Path, files: Iterable[Path], entries: Iterable[Path]) -> None:
        self.package = root.name
        self._files = {module_name(root, file): file for file in files}
        found: dict[str, Module] = {}
        needs: dict[str, set[str]] = {}
        waiting = [module_name(root, file) for file in entries]
        for name in waiting:
            if name not in found:
                module = found[name] = Module(root, self._files[name])
                self._read_imports(module)
                at_once = module.at_once
                paths = {self._files[other].relative_to(root).as_posix() for other in at_once}
                needs[module.path] = paths - {module.path}
                waiting += [*at_once, *module.in_functions, *{module.package} & self._files.keys()]
        by_path = {module.path: module for module in found.values()}
        order = in_import_order(needs, "an import cycle")
        self.modules = {by_path[path].name: by_path[path] for path in order}

    def is_ours(self, module: str) -> bool:
        return module.partition(".")[0] == self.package

    def _read_imports(self, module: Module) -> None:
        for statement, scope in module.scopes.imports:
            at_top = statement in module.tree.body
            for alias in statement.names:
                name, symbol = name_of(alias), module.source_of(statement, alias)
                dotted = "." in alias.name and not alias.asname
                once = scope.bound[name] == 1 and module.scopes.owner(alias) is scope
                if name == "*" or dotted:
                    raise module.refusal(alias, "write `from MODULE import NAME`")
                if not self.is_ours(symbol.module):
                    if at_top and once:
                        module.imports[scope, name] = Import(alias, symbol)
                    continue
                if not once:
                    raise module.refusal(alias, f"{name} is imported, and bound again")
                if scope.parent is None and not at_top:
                    raise module.refusal(alias, "an import under a condition or a `try`")
                if ".".join(symbol) in self._files:
                    self._check_not_hidden(module, alias, symbol)
                    symbol = Symbol(".".join(symbol))
                if symbol.module not in self._files:
                    raise module.refusal(alias, f"a device has no module {symbol.module}")
                module.imports[scope, name] = Import(alias, symbol)
                (module.at_once if at_top else module.in_functions).append(symbol.module)

    def _check_not_hidden(self, module: Module, alias: ast.alias, symbol: Symbol) -> None:
        if symbol.module in self._files:
            scopes = Scopes(read_pruned(self._files[symbol.module]))
            for node, scope in scopes.place.items():
                binds = not isinstance(node, ast.alias) and symbol.name in scopes.top.bound
                if binds and scope is scopes.top and name_of(node) == symbol.name:
                    raise module.refusal(alias, f"{symbol.name} is both a module and a name")

    def origin(self, symbol: Symbol) -> Symbol | None:
        """Where it is defined, behind any imports. None if it is not."""
        if not symbol.name or not self.is_ours(symbol.module):
            return symbol
        module = self.modules[symbol.module]
        if imported := module.imports.get((module.scopes.top, symbol.name)):
            return self.origin(imported.symbol)
        if symbol.name in module.scopes.top.bound:
            return symbol
        return Symbol(".".join(symbol)) if ".".join(symbol) in self.modules else None

    def meaning(self, module: Module, node: ast.AST) -> tuple[Symbol, Import | None] | None:
        """What a name or a `module.NAME` stands for, and by which import.

        None for anything else, such as a local or built-in name.
        """
        if isinstance(node, ast.Attribute):
            outer = self.meaning(module, node.value)
            if not outer or outer[0].name or not self.is_ours(outer[0].module):
                return None
            symbol, through = Symbol(outer[0].module, node.attr), outer[1]
        elif node in module.scopes.place:
            name, scope = name_of(node), module.scopes.owner(node)
            through = module.imports.get((scope, name))
            if not through and (scope.parent or name not in scope.bound):
                return None
            symbol = through.symbol if through else Symbol(module.name, name)
        else:
            return None
        origin = self.origin(symbol)
        if origin is None:
            raise module.refusal(node, f"on a device, {symbol.module} has no {symbol.name}")
        return origin, through
