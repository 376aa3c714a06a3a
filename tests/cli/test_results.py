"""The public results are read-only values that can be pickled."""

import pickle

import pytest

import spirula


def test_result_is_a_read_only_value():
    result = spirula.BuiltFile("a.spv", "out/a.spv", "built", output_size=20)
    assert (result.input_size, result.output_size, result.error) == (0, 20, None)
    assert {result, pickle.loads(pickle.dumps(result))} == {spirula.BuiltFile("a.spv", "out/a.spv", "built", 0, 20)}
    assert result != spirula.BuiltFile("a.spv", "out/a.spv", "built")
    assert repr(spirula.Validation((), ())) == "Validation(errors=(), warnings=())"
    with pytest.raises(AttributeError, match="read-only"):
        result.status = "failed"


@pytest.mark.parametrize(
    ("values", "named"), [([()], {}), ([(), (), ()], {}), ([(), ()], {"errors": ()}), ([(), ()], {"notes": ()})]
)
def test_result_takes_each_field_once(values, named):
    with pytest.raises(TypeError, match="takes errors, warnings"):
        spirula.Validation(*values, **named)
