"""From the firmware's source to the modules of a device.

An import costs by the file, the byte and the new name. So packages are merged, constants folded
and private names replaced. Source that would then mean something else is refused.
"""

import ast
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pickpocket_host.packing.constants import take_constants
from pickpocket_host.packing.lines import Span, source_lines
from pickpocket_host.packing.merge import Offer, Unit
from pickpocket_host.packing.program import Module, Program, Symbol, in_import_order
from pickpocket_host.packing.prune import read_pruned
from pickpocket_host.packing.references import NAMESPACE, References
from pickpocket_host.packing.scopes import Scopes
from pickpocket_host.packing.shrink import (
    Mentions,
    confined_attributes,
    is_private,
    rename_attributes,
    rename_parameters,
)


@dataclass(frozen=True)
class DeviceModule:
    code: str
    source_name: str  # in a traceback: the name that it is imported by, which costs no new name
    needs: frozenset[str] = frozenset()  # the paths of our modules that it imports
    names: frozenset[str] = frozenset()  # those that it offers


@dataclass(frozen=True)
class Packed:
    modules: dict[str, DeviceModule]  # by path under the package, such as ui/__init__.py
    spans: list[Span]
    keywords: set[str]  # the names by which any argument is passed
    strings: set[str]
    attributes: dict[str, str]  # the new name of each that was given one


def script_source(path: Path, keywords: set[str] | None = None) -> str:
    """A script that runs beside the firmware. Given `keywords`, other parameters are renamed."""
    tree = read_pruned(path)
    if keywords is not None:
        rename_parameters(Scopes(tree), keywords)
    return "".join(line + "\n" for line in source_lines(tree))


def pack_modules(
    root: Path,
    files: Sequence[Path],
    merged: Collection[str] = (),
    apart: Collection[str] = (),
    entries: Iterable[Path] | None = None,
    scripts: Iterable[Path] = (),
    published: Iterable[Symbol] = (),
    sealed: Collection[str] = (),
    members: Collection[str] = (),
    stages: Mapping[str, Collection[str]] | None = None,
) -> Packed:
    """Pack the `files` of the package in `root`, or only the `entries` and what they import.

    Each folder in `merged` becomes one module, but for the paths in `apart`. Whatever the
    `scripts` use stays in their reach, as do the `published` names and their `members`. The
    attributes that only the `sealed` folders know are treated as private.

    `stages` maps a module to others of its folder that are loaded later, one at a time. What the
    first does not import is merged with whatever else is imported by just the same stages.
    """
    program = Program(root, files, files if entries is None else entries)
    modules = program.modules
    packages = {f"{root.name}.{folder}" for folder in merged}
    homes = {name: _home(module, packages, apart) for name, module in modules.items()}
    for first, later in (stages or {}).items():
        first = f"{root.name}.{first}"
        reach = {name: _reached(modules, name) for name in (f"{root.name}.{e}" for e in later)}
        # The name of each unit, by the stages that share it.
        leaders: dict[tuple[str, ...], str] = {(stage,): stage for stage in reach}
        for name in sorted(set().union(*reach.values()) - _reached(modules, first)):
            if homes[name] == homes[first]:
                users = tuple(stage for stage in reach if name in reach[stage])
                homes[name] = name if name in reach else leaders.setdefault(users, name)
                packages.add(homes[name])
    constants = take_constants(program)
    references = {m: References(program, m, constants, homes, packages) for m in modules.values()}
    symbols = {node: s for each in references.values() for node, s in each.symbols.items()}

    script_trees = [read_pruned(path) for path in scripts]
    inside, outside = Mentions(m.tree for m in modules.values()), Mentions(script_trees)
    strings, keywords = inside.strings | outside.strings, inside.keywords | outside.keywords
    fixed = strings | outside.attributes | _defined(script_trees) | set(members)
    inner = [m.tree for m in modules.values() if m.path.partition("/")[0] in sealed]
    confined = confined_attributes(inner, (m.tree for m in modules.values() if m.tree not in inner))
    taken = fixed | inside.attributes
    attributes = rename_attributes(modules.values(), symbols, fixed, taken, confined)
    reached = fixed | (inside.attributes - attributes.keys())
    wanted = {*published, *_imported(script_trees)}
    used = set(symbols.values())
    offers = {}
    for name, module in modules.items():
        whole = homes[name] in packages or Symbol(name) in used
        offers[name] = _offer(program, module, constants, whole, reached, wanted)

    units: dict[str, Unit] = {}
    for home in dict.fromkeys(homes.values()):
        parts = {module: each for module, each in references.items() if homes[module.name] == home}
        unit = Unit(home, parts, units, constants)
        units |= dict.fromkeys([home, *(module.name for module in parts)], unit)
    namespaces = {symbol for symbol in used if symbol.name == NAMESPACE}
    distinct = list(dict.fromkeys(units.values()))
    for unit in distinct:
        unit.name_own(offers.get(unit.name, {}), namespaces, strings, set(attributes.values()))
    for unit in distinct:
        unit.name_imported()

    def path_of(home: str) -> str:
        folder = home.partition(".")[2]
        return f"{folder}/__init__.py" if folder in merged else modules[home].path

    packed = Packed({}, [], keywords, strings, attributes)
    for unit in distinct:
        code, spans = unit.write(offers, keywords)
        path, is_merged = path_of(unit.name), unit.name in packages
        if code or not path.endswith("__init__.py"):  # a folder is a package without one
            packed.modules[path] = DeviceModule(
                code,
                unit.name,
                frozenset(map(path_of, unit.needs)),
                frozenset(offers.get(unit.name, ())),
            )
        packed.spans.extend(spans if is_merged else ())
        for module in unit.parts:
            stub = unit.stub(module, offers[module.name]) if module.name != unit.name else None
            if stub or (stub == "" and module.name != module.package):
                packed.modules[module.path] = DeviceModule(stub, module.name)
    _refuse_cycles(distinct)
    return packed


def _home(module: Module, packages: set[str], apart: Collection[str]) -> str:
    package = ".".join(module.package.split(".")[:2])
    return package if package in packages and module.path not in apart else module.name


def _reached(modules: Mapping[str, Module], start: str) -> set[str]:
    found = [start]
    for name in found:
        imported = {each.symbol.module for each in modules[name].imports.values()}
        found += (imported & modules.keys()) - set(found)
    return set(found)


def _offer(
    program: Program,
    module: Module,
    constants: Collection[Symbol],
    whole: bool,
    reached: set[str],
    wanted: set[Symbol],
) -> Offer:
    """The names to be found at a module's path. Unless `whole`, only the constants asked for."""
    defined, imported = module.top_level_names()
    names = []
    for name in defined:
        symbol = Symbol(module.name, name)
        public = not is_private(name) and (whole or symbol not in constants)
        if public or name in reached or symbol in wanted:
            names.append(name)
    for name in imported:
        passed_on = module.imports[module.scopes.top, name].alias.asname == name
        passed_on &= module.imports[module.scopes.top, name].alias.name == name
        if passed_on or Symbol(module.name, name) in wanted:
            names.append(name)
    origins = {name: program.origin(Symbol(module.name, name)) for name in names}
    return {name: symbol for name, symbol in origins.items() if symbol and symbol.name}


def _imported(trees: Iterable[ast.Module]) -> set[Symbol]:
    return {
        Symbol(node.module, alias.name)
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module
        for alias in node.names
    }


def _defined(trees: Iterable[ast.Module]) -> set[str]:
    """What the classes of scripts define, which may override what a base class of ours does."""
    return {
        n for tree in trees for scope in Scopes(tree).all if scope.is_class for n in scope.bound
    }


def _refuse_cycles(units: Sequence[Unit]) -> None:
    """Modules with no cycle among them may have one once they are merged."""
    needs: dict[str, list[str]] = {}
    for unit in units:
        steps = {f"{path} imports {other}": [other] for other, path in unit.loads.items()}
        needs |= {unit.name: list(steps), **steps}
    in_import_order(needs, "an import cycle between merged packages")
