"""A copy of the firmware's modules for one emulated device on CPython.

A device drops code as a board does, which empties it. That must reach neither the host's own
modules nor another device's.
"""

import builtins
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, module_from_spec, resolve_name
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

_COPIED = ("pickpocket.", "pickpocket_host.emulator.onboard.")
_SHARED = "pickpocket.errors"  # which the host catches


@cache
def _compiled(name: str) -> tuple[ModuleSpec, CodeType | None] | None:
    spec = find_spec(name)
    if spec is None:
        return None
    return spec, spec.loader.get_code(name) if isinstance(spec.loader, SourceFileLoader) else None


class OwnCopy:
    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}
        self._sys = SimpleNamespace(**vars(sys) | {"modules": self._modules})
        self._builtins = vars(builtins) | {"__import__": self._import}

    def module(self, name: str) -> Any:
        if not (name + ".").startswith(_COPIED) or name == _SHARED:
            return builtins.__import__(name, fromlist=("*",))
        package, _, last = name.rpartition(".")
        parent = package and self.module(package)
        if name not in self._modules:
            if not (found := _compiled(name)):
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            module = self._modules[name] = module_from_spec(found[0])
            vars(module)["__builtins__"] = self._builtins
            try:
                exec(found[1] or "", vars(module))
            except BaseException:
                del self._modules[name]
                raise
            if package in self._modules:
                setattr(parent, last, module)
        return self._modules[name]

    def _import(
        self, name: str, scope: Any = None, _: Any = None, names: Sequence[str] = (), level: int = 0
    ) -> Any:
        name = resolve_name("." * level + name, scope["__package__"]) if level else name
        if not (name + ".").startswith(_COPIED):
            return self._sys if name == "sys" else builtins.__import__(name, fromlist=names)
        module = self.module(name)
        for each in names or ():
            if not hasattr(module, each) and hasattr(module, "__path__"):
                self.module(f"{name}.{each}")
        return module if names else self.module(name.partition(".")[0])
