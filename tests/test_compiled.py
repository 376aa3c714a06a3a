"""The compiled build and the plain source give the same bytes."""

import importlib.util

import pytest

import spirula
from support import cases, elsewhere

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("spirula__mypyc"), reason="this is the plain source")


def as_bytes(result):
    if isinstance(result, spirula.BuiltModule):
        return result.binary + result.reflection.to_json().encode()
    return result if isinstance(result, bytes) else result.to_json().encode()


@pytest.mark.parametrize(
    ("job", "function"), [("opt", "optimize"), ("legalize", "legalize"), ("legalize", "build"), ("reflect", "reflect")]
)
def test_cases(job, function):
    loaded = cases.load(job)
    calls = [(function, case.module, {"target_env": case.env, **case.options}) for case in loaded]
    compiled = [getattr(spirula, function)(module, **options) for _, module, options in calls]
    plain = elsewhere.call_all(cases.ROOT / "src", calls)
    assert [
        case for case, *pair in zip(loaded, plain, compiled, strict=True) if len(set(map(as_bytes, pair))) > 1
    ] == []
