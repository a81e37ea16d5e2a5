"""From the firmware's source to the modules of a device.

An import costs by the file, the byte and the new name. So modules are merged and constants folded.
Source that would then mean something else is refused.
"""

import ast
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_host.packing.constants import take_constants
from pickpocket_host.packing.lines import Span, source_lines
from pickpocket_host.packing.merge import Unit
from pickpocket_host.packing.program import Program, Symbol, in_import_order
from pickpocket_host.packing.prune import Rewriter, pruned
from pickpocket_host.packing.references import References
from pickpocket_host.packing.units import homes


@dataclass(frozen=True)
class DeviceModule:
    code: str
    source_name: str  # in a traceback: the name that it is imported by, which costs no new name
    needs: frozenset[str] = frozenset()  # the paths of our modules that it imports


def script_source(source: str) -> str:
    """For a script that uses only published names."""
    return "".join(line + "\n" for line in source_lines(pruned(source, "a script")))


class Packed:
    """The `files` of the package in `root`; or only the `entries`, and what they import.

    `merged`, `resident` and `optional` are as units.py takes them. Only the `published` names, by
    their modules, are sure to be found where the source has them: other scripts must be `linked`.
    """

    def __init__(
        self,
        root: Path,
        files: Sequence[Path],
        merged: Collection[str] = (),
        resident: Collection[str] = (),
        published: Mapping[str, Sequence[str]] | None = None,
        entries: Iterable[Path] | None = None,
        optional: str = "",
    ) -> None:
        self._program = program = Program(root, files, files if entries is None else entries)
        home = homes(program, merged, resident, optional)
        constants = take_constants(program)
        published = published or {}
        importable = {*home.values(), *published}
        references = {
            module: References(program, module, constants, home[name] != name)
            for name, module in program.modules.items()
        }
        self._units: dict[str, Unit] = {}
        for name in dict.fromkeys(home.values()):
            parts = {m: each for m, each in references.items() if home[m.name] == name}
            unit = Unit(name, parts, self._units, constants, published.get(name, ()), importable)
            self._units |= {module.name: unit for module in parts}
        distinct = list(dict.fromkeys(self._units.values()))
        self.modules: dict[str, DeviceModule] = {}  # by path under the package: ui/__init__.py
        self.spans: list[Span] = []
        for unit in distinct:
            code, spans = unit.write()
            self.spans += spans
            needs = frozenset(program.modules[name].path for name in unit.needs)
            self.modules[program.modules[unit.name].path] = DeviceModule(code, unit.name, needs)
        for name, names in published.items():
            path, own = program.modules[name].path, self._units[name]
            was = self.modules.get(path, DeviceModule("", name))
            lines = [self._binding(each, Symbol(name, each), own.name == name) for each in names]
            code = was.code + "".join(line + "\n" for line in lines if line)
            self.modules[path] = DeviceModule(code, name, was.needs)
        # A folder is a package without a file.
        self.modules = {
            path: module
            for path, module in self.modules.items()
            if module.code or not path.endswith("__init__.py")
        }
        _refuse_cycles(distinct)

    def _binding(self, name: str, written: Symbol, at_home: bool = False) -> str:
        """A statement that gives `name` to what the source has at `written`."""
        symbol = self._program.origin(written) if written.module in self._units else None
        if symbol is None:
            raise PickpocketError(f"on a device, {written.module} has no {written.name}")
        unit = self._units[written.module]
        if not symbol.name and len(self._units[symbol.module].parts) > 1:
            raise PickpocketError(f"{symbol.module} is merged: import names from it")
        if at_home and symbol in unit.names:
            return "" if unit.names[symbol] == name else f"{name} = {unit.names[symbol]}"
        return unit.binding(name, symbol)

    def linked(self, source: str) -> str:
        """A script, line for line, with its imports led to where packing has put each name."""
        packed = self

        class Link(Rewriter):
            def visit_ImportFrom(self, node: ast.ImportFrom) -> object:
                if not (node.module and packed._program.is_ours(node.module)):
                    return node
                symbols = {a.asname or a.name: Symbol(node.module, a.name) for a in node.names}
                made = ast.parse("\n".join(packed._binding(*each) for each in symbols.items()))
                return [ast.copy_location(statement, node) for statement in made.body]

        tree = Link().visit(pruned(source, "a script"))
        return "".join(line + "\n" for line in source_lines(tree))


def _refuse_cycles(units: Sequence[Unit]) -> None:
    """Modules with no cycle among them may have one once they are merged."""
    needs: dict[str, list[str]] = {}
    for unit in units:
        steps = {f"{path} imports {other}": [other] for other, path in unit.loads.items()}
        needs |= {unit.name: list(steps), **steps}
    in_import_order(needs, "an import cycle between merged packages")
