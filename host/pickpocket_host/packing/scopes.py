"""Which scope each name of a module belongs to."""

import ast
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from pickpocket_host.packing.prune import parameters

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def name_of(node: ast.AST) -> str:
    """The name that `node` binds or reads."""
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return str(getattr(node, _name_field(node)))


def rename(node: ast.AST, name: str) -> None:
    if name != name_of(node):
        setattr(node, "asname" if isinstance(node, ast.alias) else _name_field(node), name)


def _name_field(node: ast.AST) -> str:
    fields: dict[type, str] = {ast.Name: "id", ast.arg: "arg"}
    return fields.get(type(node), "name")


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: "Scope | None"
    bound: Counter[str] = field(default_factory=Counter)  # how many places bind each name
    declared_global: set[str] = field(default_factory=set)
    declared_nonlocal: set[str] = field(default_factory=set)

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    def visible(self) -> "list[Scope]":
        """The scopes whose names hide the module's here, from the innermost."""
        found, scope = [], self
        while scope.parent:
            if scope is self or not scope.is_class:
                found.append(scope)
            scope = scope.parent
        return found


class Scopes:
    def __init__(self, tree: ast.Module) -> None:
        self.top = Scope(tree, None)
        self.all = [self.top]
        self.place: dict[ast.AST, Scope] = {}  # of every node that binds or reads a name
        self.imports: list[tuple[ast.Import | ast.ImportFrom, Scope]] = []
        self._before_binding: set[ast.AST] = set()  # as in a class's `WIDTH = WIDTH`
        self._visit_all(tree.body, self.top)
        self.changing = {name for scope in self.all for name in scope.declared_global}
        self.top.bound.update(self.changing)

    def owner(self, node: ast.AST) -> Scope:
        """Where the name is bound. For a built-in name that is the module's scope too."""
        name = name_of(node)
        for scope in self.place[node].visible():
            if name in scope.declared_global:
                break
            too_early = scope.is_class and node in self._before_binding
            if name in scope.bound and name not in scope.declared_nonlocal and not too_early:
                return scope
        return self.top

    def _open(self, node: ast.AST, parent: Scope) -> Scope:
        self.all.append(Scope(node, parent))
        return self.all[-1]

    def _bind(self, node: ast.AST, scope: Scope) -> None:
        self.place[node] = scope
        scope.bound[name_of(node)] += 1

    def _visit_all(self, nodes: Iterable[ast.AST], scope: Scope) -> None:
        for node in nodes:
            self._visit(node, scope)

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            self.place[node] = scope
            if scope.is_class and node.id not in scope.bound:
                self._before_binding.add(node)
        elif isinstance(node, ast.Name):
            self._bind(node, scope)
        elif isinstance(node, ast.Assign):
            self._visit_all([node.value, *node.targets], scope)
        elif isinstance(node, _FUNCTIONS):
            self._visit_function(node, scope)
        elif isinstance(node, ast.ClassDef):
            self._visit_all([*node.decorator_list, *node.bases, *node.keywords], scope)
            self._visit_all(node.body, self._open(node, scope))
            self._bind(node, scope)
        elif isinstance(node, _COMPREHENSIONS):
            first, *others = node.generators
            self._visit(first.iter, scope)
            results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
            self._visit_all([first.target, *first.ifs, *others, *results], self._open(node, scope))
        elif isinstance(node, ast.NamedExpr):
            self._visit(node.value, scope)
            while scope.parent and isinstance(scope.node, _COMPREHENSIONS):
                scope = scope.parent
            self._bind(node.target, scope)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            self.imports.append((node, scope))
            for alias in node.names:
                self._bind(alias, scope)
        elif isinstance(node, ast.Global):
            scope.declared_global.update(node.names)
        elif isinstance(node, ast.Nonlocal):
            scope.declared_nonlocal.update(node.names)
        else:
            if isinstance(node, ast.ExceptHandler) and node.name:
                self._bind(node, scope)
            self._visit_all(ast.iter_child_nodes(node), scope)

    def _visit_function(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Scope
    ) -> None:
        self._visit_all(filter(None, [*node.args.defaults, *node.args.kw_defaults]), scope)
        inner = self._open(node, scope)
        for parameter in parameters(node.args):
            self._bind(parameter, inner)
            self._visit_all(filter(None, [parameter.annotation]), scope)
        if isinstance(node, ast.Lambda):
            self._visit(node.body, inner)
        else:
            self._visit_all(filter(None, [*node.decorator_list, node.returns]), scope)
            self._visit_all(node.body, inner)
            self._bind(node, scope)
