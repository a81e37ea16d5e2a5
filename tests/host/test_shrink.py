from pickpocket_host.shrink import shrink

BASE = '''\
"""A docstring
of two lines."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    import nothing

class Base:
    def __init__(self, start, step=1):
        self._total = start
        self._step = step

    def total(self):
        return self._total
'''
CHILD = """\
_LIMIT = 5

class Child(Base):
    def bump(self, amount, named):
        self._extra = [amount * n for n in range(
            _LIMIT)]
        self._total += sum(self._extra) + named

        return 1 // amount

def count():
    global _calls
    _calls += 1

_calls = 0
count()
child = Child(1, step=2)
child.bump(2, named=3)
"""


def test_shrunk_modules_behave_alike_and_keep_their_line_numbers(tmp_path):
    program = tmp_path / "base.py", tmp_path / "child.py"
    for path, text in zip(program, (BASE, CHILD), strict=True):
        path.write_text(text)
    base, child = (shrink(path, program) for path in program)
    names = {}
    exec(base, names)
    exec(child, names)
    assert names["child"].total() == 24
    assert not any(name in base + child for name in ("nothing", "amount", "_extra", "_LIMIT"))
    assert child.split("\n")[8].strip().startswith("return 1 //")
