"""Which of the source's modules are packed as one: those that are always loaded together."""

from collections.abc import Collection, Iterable

from pickpocket_host.packing.program import Program


def _reached(program: Program, starts: Iterable[str]) -> set[str]:
    """What importing them loads at once."""
    found = list(starts)
    for name in found:
        found += set(program.modules[name].at_once) - set(found)
    return set(found)


def homes(
    program: Program, merged: Collection[str], resident: Iterable[str], optional: str = ""
) -> dict[str, str]:
    """By module, the one that it goes into. Only modules of one of the `merged` packages join.

    The package itself takes what is `resident`, and all that its __init__.py imports. The rest are
    imported within functions, and go together if just the same such imports lead to them.
    The `optional` package has no say in how the others are merged, so it costs them nothing.
    """
    modules = program.modules
    found = {name: name for name in modules}
    for package in merged:
        heard = [
            module
            for name, module in modules.items()
            if package == optional or not (name + ".").startswith(optional + ".")
        ]
        late = sorted({name for module in heard for name in module.in_functions})
        reach = {name: _reached(program, [name]) for name in late}
        core = _reached(program, [*resident, package, *modules[package].in_functions])
        leaders: dict[tuple[str, ...], str] = {}
        for name in reversed(modules):  # so that one is led by the module that imports the others
            if name.startswith(package + "."):
                users = tuple(start for start in late if name in reach[start])
                if name in core:
                    found[name] = package
                elif users:
                    found[name] = leaders.setdefault(users, name)
    return found
