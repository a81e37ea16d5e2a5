"""Turn each use of a top-level name into a constant's value or a reference to its definition."""

import ast
from collections import defaultdict
from collections.abc import Mapping

from pickpocket_host.packing.constants import is_const_call, literal
from pickpocket_host.packing.program import Import, Module, Program, Symbol
from pickpocket_host.packing.prune import Rewriter
from pickpocket_host.packing.scopes import name_of

_REFLECTIVE = ("globals", "locals", "vars", "eval", "exec")
_OF_THE_FILE = ("__file__", "__path__")
_LOADING = ("system", "drivers")  # the packages that may import by a string: all others get merged


class References(Rewriter):
    """Rewrites `module`. It is `moved` if it goes into another on the device."""

    def __init__(
        self,
        program: Program,
        module: Module,
        constants: Mapping[Symbol, int],
        moved: bool,
    ) -> None:
        self._program, self._module, self._constants = program, module, constants
        self._moved = moved
        self.symbols: dict[ast.AST, Symbol] = {}  # the nodes that await their symbol's name
        self.needs: dict[ast.alias, list[Symbol]] = {}  # what each import has to bring
        self.hiding: dict[Symbol, set[str]] = defaultdict(set)  # local names where it is used
        self.built_in: set[str] = set()
        self.visit(module.tree)
        for imported in module.imports.values():
            self._finish(imported)

    def _finish(self, imported: Import) -> None:
        """An import stays even if its name is unused: it may be there for what it does."""
        symbol, _ = self._program.meaning(self._module, imported.alias) or (imported.symbol, None)
        self._refuse_stale(imported.alias, symbol)
        unused = imported.alias not in self.needs and symbol not in self._constants
        if unused and self._program.is_ours(symbol.module):
            self._note(imported.alias, symbol, imported)

    def _refuse_stale(self, node: ast.AST, symbol: Symbol) -> None:
        owner = self._program.modules.get(symbol.module)
        if owner and owner is not self._module and symbol.name in owner.scopes.changing:
            reason = f"{symbol.name} is bound under `global`: have a function there return it"
            raise self._module.refusal(node, reason)

    def _note(self, written: ast.AST, symbol: Symbol, through: Import | None) -> None:
        module = self._module
        if through and symbol not in self.needs.setdefault(through.alias, []):
            self.needs[through.alias].append(symbol)
        self.hiding[symbol] |= {
            name
            for scope in module.scopes.place[written].visible()
            for name in scope.bound
            if (scope, name) not in module.imports and name not in scope.declared_global
        } - {name_of(written)}

    def _use(self, node: ast.expr, symbol: Symbol, through: Import | None) -> ast.expr:
        if not symbol.name and self._program.is_ours(symbol.module):
            raise self._module.refusal(node, f"once packed, {symbol.module} is not an object")
        if symbol in self._constants:
            if through:
                self.needs.setdefault(through.alias, [])
            return literal(self._constants[symbol])
        self._refuse_stale(node, symbol)
        written = node
        while isinstance(written, ast.Attribute):
            written = written.value
        self._note(written, symbol, through)
        new = node if isinstance(node, ast.Name) else ast.Name(symbol.name, ast.Load())
        self.symbols[new] = symbol
        return new

    def visit_Name(self, node: ast.Name) -> object:
        module = self._module
        if meaning := self._program.meaning(module, node):
            return self._use(node, *meaning)
        if module.scopes.owner(node) is module.scopes.top:
            by_string = node.id == "__import__" and not module.path.startswith(_LOADING)
            if by_string or node.id in _REFLECTIVE or (self._moved and node.id in _OF_THE_FILE):
                raise module.refusal(node, f"packing changes what {node.id} gives")
            if self._moved and node.id == "__name__":
                return ast.Constant(module.name)
            self.built_in.add(node.id)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> object:
        if node.attr == "__module__":
            raise self._module.refusal(node, "packing changes what __module__ gives")
        meaning = self._program.meaning(self._module, node)
        if not meaning:
            return self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            raise self._module.refusal(node, f"{ast.unparse(node)} is set from another module")
        return self._use(node, *meaning)

    def visit_Call(self, node: ast.Call) -> object:
        if is_const_call(self._program, self._module, node):
            # MicroPython would put its value for every name of that spelling in the merged file.
            return self.visit(node.args[0])
        return self.generic_visit(node)

    def _visit_binding(self, node: ast.AST) -> object:
        meaning = self._program.meaning(self._module, node)
        if meaning and not meaning[1]:
            self.symbols[node] = meaning[0]
            self._note(node, *meaning)
        return self.generic_visit(node)

    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = _visit_binding
    visit_ExceptHandler = visit_alias = _visit_binding
