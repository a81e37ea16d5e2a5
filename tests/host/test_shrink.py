import re

from pickpocket_host.emulator import unix
from pickpocket_host.packing.modules import pack_modules, script_source
from pickpocket_host.packing.mpy import compile_code
from pickpocket_host.packing.shrink import free_names

SOURCE = '''\
"""A docstring
of two lines."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    import nothing

class Base:
    def __init__(self, first, step=1):
        self._total = first

class Child(Base):
    def bump(self, amount, named):
        self._extra = [amount * n for n in range(
            5)]
        self._total += _add_up(self._extra) + named

        return self._total // amount

class Other:
    def __init__(self):
        self._unrelated = 1

def _add_up(numbers):
    return sum(numbers)
'''


def test_shrunk_code_behaves_alike_and_keeps_its_line_numbers(tmp_path):
    path = tmp_path / "toy" / "sums.py"
    path.parent.mkdir()
    path.write_text(SOURCE)
    code = pack_modules(path.parent, [path]).modules["sums.py"].code
    names = {}
    exec(code, names)
    child = names["Child"](1, step=2)
    assert child.bump(2, 3) == 12
    assert not re.search("nothing|docstring|amount|_extra|_total|_add_up|_unrelated", code)
    assert code.split("\n")[16].strip().startswith("return self.")
    assert len(vars(child)) == 2 and vars(names["Other"]()).keys() < vars(child).keys()


def test_a_script_keeps_its_names(tmp_path):
    (tmp_path / "script.py").write_text(SOURCE)
    code = script_source(tmp_path / "script.py")
    assert "_add_up(self._extra) + named" in code and "nothing" not in code


def test_the_new_names_are_static_in_micropython():
    names = free_names(())
    for_variables = list(iter(lambda: next(names), "_0"))
    compiled = compile_code(" = ".join(for_variables) + " = 0", "x", "armv6m")
    assert len(for_variables) > 80
    assert not [name for name in for_variables if name.encode() + b"\0" in compiled]


def test_a_script_for_the_repl_has_no_blank_lines():
    assert all(unix.onboard_script("probe").splitlines())
