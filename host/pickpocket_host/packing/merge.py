"""Write one device module from the source modules that go into it, and the stubs for those."""

import ast
from collections import defaultdict
from collections.abc import Mapping
from itertools import count

from pickpocket_host.packing.lines import Span, room_for, source_lines
from pickpocket_host.packing.program import Module, Symbol
from pickpocket_host.packing.prune import Rewriter
from pickpocket_host.packing.references import NAMESPACE, References
from pickpocket_host.packing.scopes import Scopes, rename
from pickpocket_host.packing.shrink import free_names, is_private, rename_parameters

_KNOWN_TO_THE_COMPILER = Symbol("micropython")  # its decorators work under no other name

Offer = dict[str, Symbol]  # the names that a module's path offers to scripts


class Unit:
    """A module on the device. `units` finds one by the name of any source module in it."""

    def __init__(
        self,
        name: str,
        parts: dict[Module, References],
        units: "Mapping[str, Unit]",
        constants: Mapping[Symbol, int],
    ) -> None:
        self.name, self.parts = name, parts
        self._units, self._constants = units, constants
        self.names: dict[Symbol, str] = {}
        self.loads: dict[str, str] = {}  # the units that it imports at once, and which file does
        self.needs: set[str] = set()  # those and the ones that its functions import
        self._imported: set[Symbol] = set()
        self._holders: dict[str, Symbol | None] = {}
        self._hiding: dict[Symbol, set[str]] = defaultdict(set)

    def owns(self, symbol: Symbol) -> bool:
        return self._units.get(symbol.module) is self

    def name_own(
        self, offer: Offer, namespaces: set[Symbol], kept: set[str], attributes: set[str]
    ) -> None:
        """Choose the names of what is defined here. Private ones in `kept` stay if they can."""
        own: dict[Symbol, bool] = {}  # and whether it is a class
        for module, references in self.parts.items():
            self._holders |= dict.fromkeys(references.built_in)
            for symbol, names in references.hiding.items():
                self._hiding[symbol] |= names
            for symbol in references.in_classes:
                self._hiding[symbol] |= attributes
            for node, symbol in references.symbols.items():
                if symbol.module == module.name:
                    own[symbol] = own.get(symbol, False) or isinstance(node, ast.ClassDef)
        for other in self._units:  # importing one makes it an attribute of its package
            if other.startswith(self.name + "."):
                self._holders[other.removeprefix(self.name + ".").partition(".")[0]] = None
        for name, symbol in offer.items():
            if self._holders.setdefault(name, symbol) != symbol:
                module = next(module for module in self.parts if module.name == self.name)
                raise module.refusal(module.tree, f"{name} hides a module or a built-in name")
        self._holders.setdefault("micropython", None)
        for symbol in sorted(own, key=lambda symbol: not own[symbol]):
            if own[symbol]:
                numbered = (f"{symbol.name}{n if n > 1 else ''}" for n in count(1))
                next(name for name in numbered if self._take(symbol, name))
            elif not is_private(symbol.name) or symbol.name in kept or symbol.name in offer:
                self._take(symbol, symbol.name)
        for symbol in [*own, *sorted(filter(self.owns, namespaces))]:
            self._take_any(symbol)

    def name_imported(self) -> None:
        """Choose names for what comes from elsewhere, once all units have named their own."""
        for references in self.parts.values():
            for needs in references.needs.values():
                for symbol in needs:
                    if symbol == _KNOWN_TO_THE_COMPILER:
                        self.names[symbol] = "micropython"
                    elif symbol not in self.names:
                        self._take(symbol, self._source(symbol).name or symbol.module)
                        self._take_any(symbol)

    def _take(self, symbol: Symbol, name: str) -> bool:
        if "." in name or name in self._hiding[symbol] or self._holders.get(name, symbol) != symbol:
            return False
        self._holders[name] = symbol
        self.names[symbol] = name
        return True

    def _take_any(self, symbol: Symbol) -> None:
        if symbol not in self.names:
            self._take(symbol, next(free_names(self._hiding[symbol] | self._holders.keys())))

    def _source(self, symbol: Symbol) -> Symbol:
        """Where it is on the device."""
        unit = self._units.get(symbol.module)
        return Symbol(unit.name, unit.names[symbol]) if unit and symbol.name else symbol

    def _binding(self, name: str, symbol: Symbol) -> str:
        """A statement, for any module but the symbol's own, that binds it to `name`."""
        if symbol in self._constants:
            return f"{name} = {self._constants[symbol]}"
        module, there = self._source(symbol)
        statement = f"from {module} import {there}" if there else f"import {module}"
        return statement if name == (there or module) else f"{statement} as {name}"

    def _imports(self, module: Module, alias: ast.alias) -> list[str]:
        at_top = module.scopes.place[alias] is module.scopes.top
        found = []
        for symbol in self.parts[module].needs.get(alias, ()):
            if not self.owns(symbol) and symbol not in self._imported:
                found.append(self._binding(self.names[symbol], symbol))
                if at_top:
                    self._imported.add(symbol)
                if unit := self._units.get(symbol.module):
                    self.needs.add(unit.name)
                    self.loads |= {unit.name: module.path} if at_top else {}
        return found

    def _assignments(self, offer: Offer) -> list[str]:
        return [
            f"{name} = {self.names[symbol]}"
            if symbol in self.names
            else self._binding(name, symbol)
            for name, symbol in offer.items()
        ]

    def _relink(self, module: Module) -> None:
        unit, remade = self, {imported.alias for imported in module.imports.values()}

        class Relink(Rewriter):
            def visit_Import(self, node: ast.Import | ast.ImportFrom) -> object:
                made = [s for a in node.names if a in remade for s in unit._imports(module, a)]
                statements = [ast.copy_location(ast.parse(new).body[0], node) for new in made]
                node.names = [alias for alias in node.names if alias not in remade]
                return [*statements, node] if node.names else statements

            visit_ImportFrom = visit_Import

            def visit_Global(self, node: ast.Global) -> object:
                node.names = [unit.names[Symbol(module.name, name)] for name in node.names]
                return node

        for node, symbol in self.parts[module].symbols.items():
            elsewhere = isinstance(node, ast.Attribute)
            rename(node, self._source(symbol).name if elsewhere else self.names[symbol])
        Relink().visit(module.tree)

    def write(self, offers: Mapping[str, Offer], keywords: set[str]) -> tuple[str, list[Span]]:
        lines: list[str] = []
        spans = []
        offset = 0
        for module in self.parts:
            self._relink(module)
            rename_parameters(Scopes(module.tree), keywords)
            own = source_lines(module.tree)
            if namespace := self.names.get(Symbol(module.name, NAMESPACE)):
                members = self._assignments(offers[module.name])
                own += [f"class {namespace}: pass", "; ".join(f"{namespace}.{m}" for m in members)]
            if own:
                lines += [""] * (offset - len(lines)) + own
                spans.append(Span(self.name.partition(".")[2], offset, module.path))
                offset += room_for(max(module.length, len(own)))
        missing = {n: s for n, s in offers.get(self.name, {}).items() if self.names.get(s) != n}
        return "".join(line + "\n" for line in lines + self._assignments(missing)), spans

    def stub(self, module: Module, offer: Offer) -> str:
        """What is left at the path of a module that was merged."""
        changing = {n: s for n, s in offer.items() if n in module.scopes.changing}
        lines = [self._binding(n, symbol) for n, symbol in offer.items() if n not in changing]
        if changing:
            lines.append("def __getattr__(key):")
            for name, symbol in changing.items():
                lines += [f"    if key == {name!r}: {self._binding('value', symbol)}; return value"]
            lines.append("    raise AttributeError(key)")
        return "".join(line + "\n" for line in lines)
