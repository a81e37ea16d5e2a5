"""Give the names that nothing outside can depend on ones that cost a device nothing.

MicroPython keeps every distinct name on its heap for good, at about 20 bytes each, and searches
for each as it loads a module. Its static names are in ROM, and a .mpy file has them by number.
"""

import ast
from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from io import BufferedRandom
from itertools import chain, count
from types import GeneratorType

from pickpocket_host.packing.program import Module, Symbol
from pickpocket_host.packing.scopes import Scopes, name_of, rename

# From static_qstr_list in MicroPython's py/makeqstrdata.py, which the .mpy format fixes. Left out
# are those that the compiler gives a meaning, and exceptions, which would mislead in a traceback.
_FOR_ATTRIBUTES = """
    abs all any builtins bytearray bytecode callable chr classmethod dir divmod endswith eval exec
    from_bytes getattr globals hasattr isalpha isdigit isinstance islower isspace issubclass isupper
    iter little locals lstrip ord popitem pow repr rfind rindex rsplit rstrip sep setattr setdefault
    sorted startswith staticmethod str sum to_bytes tuple zip
"""
# These are likelier to be methods that MicroPython, or a script, looks for on an object.
_FOR_VARIABLES = """
    append args clear close copy count end extend find format get index insert items join key keys
    lower pop read readinto readline remove replace reverse send sort split start step stop strip
    throw update upper value values write bytes dict hash id len list map next open print round set
    type
"""
_BUILT_IN = (str, bytes, bytearray, int, list, dict, set, array, BufferedRandom, GeneratorType)
_LOOKED_UP = "on_"  # a menu finds these methods by its rows' names


def free_names(taken: Container[str], attributes: bool = False) -> Iterator[str]:
    """Names in ROM, and after those a few that all modules share."""
    in_rom = _FOR_ATTRIBUTES if attributes else _FOR_VARIABLES + _FOR_ATTRIBUTES
    return (n for n in chain(in_rom.split(), map("_{}".format, count())) if n not in taken)


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("_")


class Mentions:
    """The names that code reaches in ways that renaming cannot follow."""

    def __init__(self, trees: Iterable[ast.AST]) -> None:
        self.keywords: set[str] = set()
        self.strings: set[str] = set()
        self.attributes: set[str] = set()
        for node in chain.from_iterable(map(ast.walk, trees)):
            if isinstance(node, ast.Attribute):
                self.attributes.add(node.attr)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                self.strings.add(node.value)
            elif isinstance(node, ast.keyword) and node.arg:
                self.keywords.add(node.arg)


def rename_parameters(scopes: Scopes, keywords: set[str]) -> None:
    """Those with a default stay, since they may be passed by name from anywhere."""
    nodes = defaultdict(list)
    within = defaultdict(set)
    for node, place in scopes.place.items():
        nodes[scopes.owner(node), name_of(node)].append(node)
        while place.parent:
            within[place].add(name_of(node))
            place = place.parent
    shared = {name for scope in scopes.all for name in scope.declared_nonlocal}
    for scope in scopes.all:
        if not isinstance(scope.node, ast.FunctionDef | ast.Lambda):
            continue
        positional = [*scope.node.args.posonlyargs, *scope.node.args.args]
        outer = [within[other] for other in scope.visible()]
        new_names = free_names(keywords.union(*outer))
        for parameter in positional[: len(positional) - len(scope.node.args.defaults)]:
            old = parameter.arg
            if old != "self" and old not in keywords and old not in shared:
                new = next(new_names)
                within[scope].add(new)
                for node in nodes[scope, old]:
                    rename(node, new)


def confined_attributes(inner: Iterable[ast.AST], outer: Iterable[ast.AST]) -> set[str]:
    """The attributes and methods that only the `inner` code knows, which handles no hardware."""

    def known_to(trees: Iterable[ast.AST]) -> set[str]:
        names = set()
        for node in chain.from_iterable(map(ast.walk, trees)):
            if isinstance(node, ast.Attribute):
                names.add(node.attr)
            elif isinstance(node, ast.ClassDef):
                names |= {part.name for part in node.body if isinstance(part, ast.FunctionDef)}
        return names

    built_in = {name for kind in _BUILT_IN for name in dir(kind)}
    names = known_to(inner) - known_to(outer) - built_in
    return {name for name in names if not name.startswith(("_", _LOOKED_UP))}


def rename_attributes(
    modules: Iterable[Module],
    symbols: Mapping[ast.AST, Symbol],
    fixed: set[str],
    taken: set[str],
    confined: Container[str] = (),
) -> dict[str, str]:
    """Rename private and `confined` attributes alike in all modules, and return the new names.

    Two get the same name only if no class has both. Private ones must also be reached through
    `self` alone; for the others, mypy sees to it that a class declares all that it has.
    """

    def may_change(name: str) -> bool:
        return is_private(name) or name in confined

    uses: dict[str, list[ast.AST]] = defaultdict(list)
    stored: set[str] = set()
    members: dict[object, set[str]] = defaultdict(set)
    bases: dict[object, list[object]] = defaultdict(list)
    unshared: set[str] = set()
    taken = set(taken)
    ours, traceable = set(), True

    def visit(node: ast.AST, owner: object, scopes: Scopes) -> None:
        nonlocal traceable
        if isinstance(node, ast.Attribute) and node not in symbols and may_change(node.attr):
            uses[node.attr].append(node)
            on_self = owner and isinstance(node.value, ast.Name) and node.value.id == "self"
            (members[owner] if on_self else unshared).add(node.attr)
            stored.update([node.attr] if isinstance(node.ctx, ast.Store) else [])
        elif node in scopes.place and scopes.place[node].is_class and node not in symbols:
            name = name_of(node)
            if may_change(name) and scopes.owner(node).is_class:
                uses[name].append(node)
                members[owner].add(name)
                stored.add(name)
            else:
                taken.add(name)
        if isinstance(node, ast.ClassDef):
            owner = symbols.get(node, node)
            for base in node.bases:
                if base in symbols:
                    bases[owner].append(symbols[base])
                elif isinstance(base, ast.Name):
                    traceable &= scopes.owner(base) is scopes.top
                else:
                    traceable &= isinstance(base, ast.Attribute) and base.value in symbols
            members[owner] |= set()
        for child in ast.iter_child_nodes(node):
            visit(child, owner, scopes)

    def inherited(owner: object) -> set[str]:
        return members[owner].union(*(inherited(base) for base in bases[owner] if base != owner))

    for module in modules:
        ours.add(module.name)
        visit(module.tree, None, module.scopes)
    for base in chain.from_iterable(bases.values()):
        traceable &= base in members or not (isinstance(base, Symbol) and base.module in ours)
    declared = set().union(*members.values())
    unshared = {name for name in unshared if not (name in confined and name in declared)}
    together: dict[str, set[str]] = defaultdict(set)
    for family in map(inherited, list(members)):
        for name in family:
            together[name] |= family
    new_names: dict[str, str] = {}
    taken |= uses.keys()
    for name, _ in Counter({n: len(uses[n]) for n in sorted(stored - fixed)}).most_common():
        alone = name in unshared or not traceable
        rivals = new_names if alone else (together[name] | unshared) & new_names.keys()
        new_names[name] = next(free_names(taken | {new_names[n] for n in rivals}, attributes=True))
        for node in uses[name]:
            rename(node, new_names[name])
    return new_names
