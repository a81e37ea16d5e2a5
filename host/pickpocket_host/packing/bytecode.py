"""Turn viper functions into ordinary ones, for a MicroPython that has no native emitter."""

import ast

from pickpocket_host.packing.lines import source_lines
from pickpocket_host.packing.prune import parameters

_POINTERS = {"ptr8", "ptr16", "ptr32"}


def without_viper(code: str, pointers: str) -> str:
    """Packed `code`, line for line. Viper's casts are imported from the module `pointers`."""
    tree = ast.parse(code)
    casts: set[str] = set()
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and any(map(_is_viper, function.decorator_list)):
            function.decorator_list = [m for m in function.decorator_list if not _is_viper(m)]
            function.returns = None
            for parameter in parameters(function.args):
                parameter.annotation = None
            casts |= {n.id for n in ast.walk(function) if isinstance(n, ast.Name)} & _POINTERS
    if casts:
        tree.body[:0] = ast.parse(f"from {pointers} import {', '.join(sorted(casts))}").body
    return "".join(line + "\n" for line in source_lines(tree))


def _is_viper(decorator: ast.expr) -> bool:
    return ast.unparse(decorator) == "micropython.viper"
