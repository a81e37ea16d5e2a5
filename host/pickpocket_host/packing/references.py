"""Turn each use of a top-level name into a constant's value or a reference to its definition."""

import ast
from collections import defaultdict
from collections.abc import Mapping

from pickpocket_host.packing.constants import is_const_call, literal
from pickpocket_host.packing.program import Import, Module, Program, Symbol
from pickpocket_host.packing.prune import Rewriter
from pickpocket_host.packing.scopes import Scope, name_of

NAMESPACE = "*"  # as a symbol's name: a class that stands in for a merged module, for `getattr`
_REFLECTIVE = ("globals", "locals", "vars", "eval", "exec")


class References(Rewriter):
    """Rewrites `module`. `homes` gives the device module that each source module goes into."""

    def __init__(
        self,
        program: Program,
        module: Module,
        constants: Mapping[Symbol, int],
        homes: Mapping[str, str],
        merged: set[str],
    ) -> None:
        self._program, self._module, self._constants = program, module, constants
        self._homes, self._merged = homes, merged
        self._home = homes[module.name]
        self.symbols: dict[ast.AST, Symbol] = {}  # the nodes that await their symbol's name
        self.needs: dict[ast.alias, list[Symbol]] = {}  # what each import has to bring
        self.hiding: dict[Symbol, set[str]] = defaultdict(set)  # local names where it is used
        self.in_classes: set[Symbol] = set()  # used right in the body of a class
        self.built_in: set[str] = set()
        self.visit(module.tree)
        for imported in module.imports.values():
            self._finish(imported)

    def _finish(self, imported: Import) -> None:
        """An import of ours stays even if its name is unused: it may be there to be passed on."""
        if not self._program.is_ours(imported.symbol.module):
            return
        symbol, _ = self._program.meaning(self._module, imported.alias) or (imported.symbol, None)
        if self._program.changes(symbol):
            raise self._module.refusal(
                imported.alias, f"{symbol.name} is bound under `global`: import its module instead"
            )
        if imported.alias not in self.needs and symbol not in self._constants:
            if not symbol.name:
                symbol = Symbol(self._homes.get(symbol.module, symbol.module))
            self._note(imported.alias, symbol, imported)

    def _note(self, written: ast.AST, symbol: Symbol, through: Import | None) -> None:
        module = self._module
        place = module.scopes.place[written]
        if through and symbol not in self.needs.setdefault(through.alias, []):
            self.needs[through.alias].append(symbol)
        self.hiding[symbol] |= self._locals(place) - {name_of(written)}
        if place.is_class:
            self.in_classes.add(symbol)

    def _locals(self, place: Scope) -> set[str]:
        return {
            name
            for scope in place.visible()
            for name in scope.bound
            if (scope, name) not in self._module.imports and name not in scope.declared_global
        }

    def _refer(self, node: ast.expr, symbol: Symbol, through: Import | None) -> ast.expr:
        written = node
        while isinstance(written, ast.Attribute):
            written = written.value
        if symbol in self._constants:
            if through:
                self.needs.setdefault(through.alias, [])
            return literal(self._constants[symbol])
        if self._program.changes(symbol) and self._homes[symbol.module] != self._home:
            home = self._refer(written, Symbol(self._homes[symbol.module]), through)
            new: ast.expr = ast.Attribute(home, symbol.name, ast.Load())
        else:
            self._note(written, symbol, through)
            new = node if isinstance(node, ast.Name) else ast.Name(symbol.name, ast.Load())
        self.symbols[new] = symbol
        return new

    def _is_merged_module(self, symbol: Symbol) -> bool:
        return not symbol.name and self._homes.get(symbol.module) in self._merged

    def _use(self, node: ast.expr, symbol: Symbol, through: Import | None) -> ast.expr:
        if self._is_merged_module(symbol):
            raise self._module.refusal(node, f"{symbol.module} is merged, so it is not an object")
        return self._refer(node, symbol, through)

    def visit_Name(self, node: ast.Name) -> object:
        module = self._module
        if meaning := self._program.meaning(module, node):
            return self._use(node, *meaning)
        if module.scopes.owner(node) is module.scopes.top:
            merged = self._home in self._merged
            if node.id in _REFLECTIVE or (merged and node.id in ("__name__", "__path__")):
                raise module.refusal(node, f"packing changes what {node.id} gives")
            self.built_in.add(node.id)
            if merged and node.id == "__file__":
                path = module.path.partition("/")[2]
                return ast.parse(f"__file__.rsplit('__init__', 1)[0] + {path!r}", mode="eval").body
        return node

    def visit_Attribute(self, node: ast.Attribute) -> object:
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
        match node:
            case ast.Call(ast.Name("getattr" | "hasattr"), [subject, *others]):
                meaning = self._program.meaning(self._module, subject)
                if meaning and self._is_merged_module(meaning[0]):
                    if self._program.modules[meaning[0].module].scopes.changing:
                        raise self._module.refusal(node, "getattr on a module that uses `global`")
                    symbol = Symbol(meaning[0].module, NAMESPACE)
                    node.func = self.visit(node.func)
                    node.args = [self._refer(subject, symbol, meaning[1]), *map(self.visit, others)]
                    return node
        return self.generic_visit(node)

    def _visit_binding(self, node: ast.AST) -> object:
        meaning = self._program.meaning(self._module, node)
        if meaning and not meaning[1]:
            self.symbols[node] = meaning[0]
            self._note(node, *meaning)
        return self.generic_visit(node)

    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = _visit_binding
    visit_ExceptHandler = visit_alias = _visit_binding
