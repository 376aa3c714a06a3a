from itertools import count

from spirula._core.ir import module as modules
from spirula._core.ir.nodes import literal


def test_marks_stay_fresh_when_their_numbers_start_again(monkeypatch):
    monkeypatch.setattr(modules, "_RUNS_TAKEN", count(modules._RUN_COUNT - 1))
    first, second = modules.Module(0), modules.Module(0)
    literal(3).mark = 1
    marks = [module.fresh_mark() for _ in range(300) for module in (first, second)]
    assert len(set(marks)) == len(marks)
    assert all(0 <= mark < 1 << 31 for mark in marks)
    assert literal(3).mark not in marks
