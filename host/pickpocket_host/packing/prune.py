"""Drop the code that only CPython, a type checker or a person reads."""

import ast
from pathlib import Path

from pickpocket.errors import PickpocketError


def _on_micropython(test: ast.expr) -> bool | None:
    """Whether `test` holds there, if that is known beforehand."""
    match test:
        case ast.Name("TYPE_CHECKING"):
            return False
        case ast.UnaryOp(ast.Not(), operand):
            holds = _on_micropython(operand)
            return None if holds is None else not holds
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as relation], [ast.Constant(name)]):
            if ast.unparse(left) == "sys.implementation.name":
                return (name == "micropython") == isinstance(relation, ast.Eq)
    return None


class Rewriter(ast.NodeTransformer):
    """A transformer that may remove every statement of a block."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        blocks = [name for name in ("body", "finalbody") if getattr(node, name, None)]
        super().generic_visit(node)
        for name in blocks:
            if not getattr(node, name) and not isinstance(node, ast.Module):
                setattr(node, name, [ast.Pass(lineno=0)])
        return node

    def visit_Constant(self, node: ast.Constant) -> object:
        return node


class _Prune(Rewriter):
    def visit_If(self, node: ast.If) -> object:
        holds = _on_micropython(node.test)
        self.generic_visit(node)
        if holds is None:
            return node
        return node.body if holds else node.orelse

    def visit_IfExp(self, node: ast.IfExp) -> object:
        holds = _on_micropython(node.test)
        if holds is None:
            return self.generic_visit(node)
        return self.visit(node.body if holds else node.orelse)

    def visit_Name(self, node: ast.Name) -> object:
        return ast.Constant(False) if node.id == "TYPE_CHECKING" else node

    def visit_Assign(self, node: ast.Assign) -> object:
        match node.targets:
            case [ast.Name("TYPE_CHECKING")]:
                return None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> object:
        if node.value is None:
            return None
        return self.visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> object:
        if not any(ast.unparse(mark) == "micropython.viper" for mark in node.decorator_list):
            node.returns = None
            for parameter in parameters(node.args):
                parameter.annotation = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef  # type: ignore[assignment]

    def visit_Expr(self, node: ast.Expr) -> object:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)


def parameters(signature: ast.arguments) -> list[ast.arg]:
    starred = [one for one in (signature.vararg, signature.kwarg) if one]
    return [*signature.posonlyargs, *signature.args, *signature.kwonlyargs, *starred]


def pruned(source: str, name: object) -> ast.Module:
    try:
        tree: ast.Module = _Prune().visit(ast.parse(source))
    except SyntaxError as error:
        raise PickpocketError(f"{name}:{error.lineno}: {error.msg}") from None
    return tree


def read_pruned(path: Path) -> ast.Module:
    return pruned(path.read_text("utf-8"), path)
