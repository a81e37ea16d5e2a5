"""Write one device module from the source modules that go into it."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import chain, count

from pickpocket_host.packing.lines import Span, room_for, source_lines
from pickpocket_host.packing.program import Module, Symbol
from pickpocket_host.packing.prune import Rewriter
from pickpocket_host.packing.references import References
from pickpocket_host.packing.scopes import rename

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MANY_GLOBALS = 32
_OFTEN_CALLED = {"abs", "any", "id", "isinstance", "len", "max", "min", "type"}


class Unit:
    """A module on the device. `units` will find one by the name of any source module in it.

    Where its `parts` would clash over a global, each has a numbered one. A function or a class
    still bears the name that it was given, which is what a traceback shows.
    """

    def __init__(
        self,
        name: str,
        parts: dict[Module, References],
        units: "Mapping[str, Unit]",
        constants: Mapping[Symbol, int],
        published: Collection[str],
        importable: Collection[str],
    ) -> None:
        self.name, self.parts = name, parts
        self._units, self._constants = units, constants
        self.names: dict[Symbol, str] = {}
        self.loads: dict[str, str] = {}  # the units that it imports at once, and which file does
        self.needs: set[str] = set()  # those and the ones that its functions import
        self._imported: set[Symbol] = set()
        self._hiding: dict[Symbol, set[str]] = defaultdict(set)
        own: dict[Symbol, None] = {}
        # Importing a module binds its name in its package.
        below = (
            each.removeprefix(name + ".") for each in importable if each.startswith(name + ".")
        )
        self._taken = {each.partition(".")[0] for each in below}
        for module, references in parts.items():
            self._taken |= references.built_in
            own |= {s: None for s in references.symbols.values() if s.module == module.name}
            for symbol, names in references.hiding.items():
                self._hiding[symbol] |= names
        wanted = Counter(symbol.name for symbol in own)
        wanted.update(each for each in published if Symbol(name, each) not in own)
        self._taken |= {each for each in wanted if wanted[each] > 1}
        for symbol in own:
            self._name(symbol, symbol.name)
        self._taken |= wanted.keys()

    def _name(self, symbol: Symbol, usual: str) -> None:
        names = chain([usual], (f"{usual}__{number}" for number in count(1)))
        self.names[symbol] = next(n for n in names if n not in self._taken | self._hiding[symbol])
        self._taken.add(self.names[symbol])

    def _source(self, symbol: Symbol) -> Symbol:
        """Where it is on the device."""
        unit = self._units.get(symbol.module)
        return Symbol(unit.name, symbol.name and unit.names[symbol]) if unit else symbol

    def binding(self, name: str, symbol: Symbol) -> str:
        """A statement, for any module but the symbol's own, that binds it to `name`."""
        if symbol in self._constants:
            return f"{name} = {self._constants[symbol]}"
        module, there = self._source(symbol)
        statement = f"from {module} import {there}" if there else f"import {module}"
        return statement if name == (there or module) else f"{statement} as {name}"

    def _is_foreign(self, symbol: Symbol) -> bool:
        return self._units.get(symbol.module) is not self

    def _imports(self, module: Module, alias: ast.alias) -> list[str]:
        at_top = module.scopes.place[alias] is module.scopes.top
        found = []
        for symbol in self.parts[module].needs.get(alias, ()):
            if self._is_foreign(symbol) and symbol not in self._imported:
                found.append(self.binding(self.names[symbol], symbol))
                if at_top:
                    self._imported.add(symbol)
                if unit := self._units.get(symbol.module):
                    self.needs.add(unit.name)
                    self.loads |= {unit.name: module.path} if at_top else {}
        return found

    def _relink(self, module: Module) -> None:
        unit, symbols = self, self.parts[module].symbols
        remade = {imported.alias for imported in module.imports.values()}

        class Relink(Rewriter):
            def visit_Import(self, node: ast.Import | ast.ImportFrom) -> object:
                made = [s for a in node.names if a in remade for s in unit._imports(module, a)]
                statements = [ast.copy_location(ast.parse(new).body[0], node) for new in made]
                node.names = [alias for alias in node.names if alias not in remade]
                return [*statements, node] if node.names else statements

            def visit_Global(self, node: ast.Global) -> object:
                node.names = [unit.names[Symbol(module.name, name)] for name in node.names]
                return node

            def visit_ClassDef(self, node: ast.ClassDef | ast.FunctionDef) -> object:
                self.generic_visit(node)
                name = unit.names[symbols[node]] if node in symbols else node.name
                if name == node.name:
                    return node
                return [node, *ast.parse(f"{name} = {node.name}; del {node.name}").body]

            visit_ImportFrom = visit_Import
            visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef  # type: ignore[assignment]

        for node, symbol in symbols.items():
            if not isinstance(node, _DEFINITIONS):
                rename(node, self.names[symbol])
        Relink().visit(module.tree)

    def _join_imports(self) -> None:
        """One statement for each of our modules. Each costs a board about a millisecond, in which
        it searches all its names for every part of the module's.
        """
        first: dict[str | None, ast.ImportFrom] = {}
        for module in self.parts:
            for node in list(module.tree.body):
                if isinstance(node, ast.ImportFrom) and node.module in self._units:
                    joined = first.setdefault(node.module, node)
                    if joined is not node:
                        joined.names += node.names
                        module.tree.body.remove(node)

    def _bind_built_ins(self) -> None:
        """MicroPython looks for a built-in among the globals first, and tries nearly every one."""
        used = set().union(*(references.built_in for references in self.parts.values()))
        if len(self.names) > _MANY_GLOBALS and (names := sorted(used & _OFTEN_CALLED)):
            body = next(iter(self.parts)).tree.body
            body[:0] = ast.parse(f"from builtins import {', '.join(names)}").body

    def write(self) -> tuple[str, list[Span]]:
        """Call it once all units have been made, and so have named what they define."""
        for references in self.parts.values():
            for symbol in chain.from_iterable(references.needs.values()):
                if symbol not in self.names and self._is_foreign(symbol):
                    self._name(symbol, symbol.name or symbol.module.rpartition(".")[2])
        lines: list[str] = []
        spans = []
        offset = 0
        for module in self.parts:
            self._relink(module)
        self._join_imports()
        self._bind_built_ins()
        for module in self.parts:
            if own := source_lines(module.tree):
                lines += [""] * (offset - len(lines)) + own
                spans.append(Span(self.name.partition(".")[2], offset, module.path))
                offset += room_for(max(module.length, len(own)))
        return "".join(line + "\n" for line in lines), spans if len(self.parts) > 1 else []
