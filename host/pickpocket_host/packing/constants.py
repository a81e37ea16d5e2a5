"""Find the whole-number constants, whose values take the place of their names."""

import ast
import operator
from collections.abc import Callable

from pickpocket_host.packing.program import Module, Program, Symbol

_OPERATORS: dict[type, Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
}
_FUNCTIONS: dict[str, Callable[..., object]] = {"range": range, "ord": ord, "min": min, "max": max}


def literal(value: int) -> ast.expr:
    return ast.UnaryOp(ast.USub(), ast.Constant(-value)) if value < 0 else ast.Constant(value)


def is_const_call(program: Program, module: Module, node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("const") as function, [_], []):
            meaning = program.meaning(module, function)
            if meaning:
                return meaning[0] == Symbol("micropython", "const")
            return module.scopes.owner(function) is module.scopes.top
    return False


def take_constants(program: Program) -> dict[Symbol, int]:
    """The constants' values. The statements that bound them are removed."""
    known: dict[Symbol, int] = {}
    for module in program.modules.values():
        for statement in list(module.tree.body):
            if found := _bound_by(statement, program, module, known):
                known |= found
                module.tree.body.remove(statement)
    return known


def _bound_by(
    statement: ast.stmt, program: Program, module: Module, known: dict[Symbol, int]
) -> dict[Symbol, int]:
    def value(node: ast.expr) -> object:
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Tuple(items):
                return tuple(map(value, items))
            case ast.BinOp(left, operation, right):
                return _OPERATORS[type(operation)](value(left), value(right))
            case ast.UnaryOp(sign, operand):
                return _OPERATORS[type(sign)](value(operand))
            case ast.Call(_, [inner]) if is_const_call(program, module, node):
                return value(inner)
            case ast.Call(ast.Name(name), arguments, []) if name not in module.scopes.top.bound:
                return _FUNCTIONS[name](*map(value, arguments))
        meaning = program.meaning(module, node)
        return known[meaning[0] if meaning else Symbol("")]

    if not isinstance(statement, ast.Assign) or len(statement.targets) != 1:
        return {}
    target = statement.targets[0]
    targets = target.elts if isinstance(target, ast.Tuple) else [target]
    names = [node.id if isinstance(node, ast.Name) else "" for node in targets]
    if not all(name.isupper() and module.scopes.top.bound[name] == 1 for name in names):
        return {}
    try:
        result = value(statement.value)
    except (LookupError, TypeError, ValueError, ArithmeticError):
        return {}  # it is worked out on the device
    values = result if isinstance(target, ast.Tuple) else (result,)
    if not isinstance(values, tuple | range) or len(values) != len(names):
        return {}
    if not all(type(number) is int for number in values):
        return {}
    return {Symbol(module.name, name): number for name, number in zip(names, values, strict=True)}
