"""Very deep modules work, and enormous types cost nothing in proportion."""

import importlib.util
import json
import os
import subprocess
import sys

import pytest

import spirula
from support import cases
from support.generators import extremes

# Plain Python fails at a depth of 1,000, and compiled code only when the stack is full.
LONG = 10_000 if importlib.util.find_spec("spirula__mypyc") else 1_200
DEEP = min(LONG, 3_000)  # for nested types, whose names in a listing are long
HUGE = 4_000_000_000
STATIC = ["build", "inline", "reflect", "link", "text"]
EXECUTING = ["run", "rerun", "verify"]


def outcomes(name, size, commands):
    path = os.pathsep.join([str(cases.ROOT / "tests"), *filter(None, [os.environ.get("PYTHONPATH")])])
    command = [sys.executable, "-m", "support.generators.extremes", name, str(size), *commands]
    done = subprocess.run(command, env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and done.stdout, f"status {done.returncode}\n{done.stderr[-3000:]}"
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("nested_structs", 255),
        ("laid_out_structs", 255),
        ("nested_arrays", 255),
        ("nested_selections", 1023),
        ("nested_loops", 1023),
        ("pointer_types", LONG),
        ("specialization_chain", LONG),
        ("value_chain", LONG),
        ("pointer_chain", LONG),
        ("long_descriptor_array", HUGE),
        ("wide_struct", 16383),
        ("wide_switch", LONG // 4),
    ],
)
def test_every_command_works(name, size):
    assert outcomes(name, size, STATIC + EXECUTING) == dict.fromkeys(STATIC + EXECUTING, "ok")


@pytest.mark.parametrize(
    ("name", "commands"),
    [
        ("calls", ["build", "run", "rerun"]),
        ("kept_calls", ["build", "link", "rerun"]),
        ("pointer_calls", ["build", "rerun"]),
        ("kept_pointer_calls", ["build", "reflect", "rerun"]),
    ],
)
def test_long_chain_of_calls_works(name, commands):
    assert outcomes(name, LONG, commands) == dict.fromkeys(commands, "ok")


def test_long_chain_of_nested_constants_is_built_and_freed():
    assert outcomes("nested_constants", LONG, ["build", "reflect"]) == {"build": "ok", "reflect": "ok"}


@pytest.mark.parametrize(
    ("name", "size", "limit"),
    [
        ("nested_arrays", DEEP, "nests more than 300 deep"),
        ("laid_out_arrays", DEEP, "nests more than 300 deep"),
        ("nested_constants", DEEP, "nests more than 300 deep"),
        ("long_array", HUGE, "more than 4,194,304 scalars"),
        ("long_shared_array", HUGE, "more than 4,194,304 scalars"),
        ("long_null_array", HUGE, "more than 4,194,304 scalars"),
        ("long_pointer_array", HUGE, "more than 4,194,304 scalars"),
        ("long_buffer_array", HUGE // 4, "more than 4,194,304 scalars"),
        ("doubling_structs", 200, "more than 4,194,304 scalars"),
        ("doubling_shared_structs", 200, "more than 4,194,304 scalars"),
        ("logical_copy", 200, "more than 4,194,304 scalars"),
        ("doubling_constants", 200, "more than 4,194,304 scalars"),
        ("doubling_laid_out_structs", 28, "more than 4,194,304 scalars"),
    ],
)
def test_only_the_interpreter_has_a_limit(name, size, limit):
    views = ["views"] if "buffer" in name or "laid_out" in name else []
    found = outcomes(name, size, [*STATIC, *views, "run", "verify"])
    assert limit in found.pop("run")
    verified = found.pop("verify")
    assert limit in verified or verified == "ok"  # A proof needs no run.
    assert found == dict.fromkeys(STATIC + views, "ok")


@pytest.mark.parametrize(
    ("name", "size", "limit"), [("nested_structs", 256, "255"), ("nested_selections", 1024, "1023")]
)
def test_one_level_past_the_specification_is_refused(name, size, limit):
    for outcome in outcomes(name, size, ["build", "legalize", "link", "run", "verify"]).values():
        assert "-limit]" in outcome and limit in outcome


def test_pointers_that_double_at_each_level_are_refused():
    assert "more than 4,096 pointers" in outcomes("doubling_pointer_structs", 200, ["legalize"])["legalize"]
    assert outcomes("doubling_pointer_structs", 12, ["build", "rerun"]) == {"build": "ok", "rerun": "ok"}


@pytest.mark.parametrize(
    ("name", "small", "large"),
    [
        ("handles_loaded_whole", 100, HUGE),
        ("nested_handles_loaded_whole", 3, 30),
        ("square_of_descriptors", 65_535, 65_536),
        ("resources_after_long_arrays", HUGE // 2, HUGE),
        ("long_array_of_resource_structs", 100, HUGE),
        ("long_list_of_buffers", 100, HUGE),
        ("long_converted_array", 100, HUGE // 4),
    ],
)
def test_what_is_too_large_to_take_apart_is_refused(name, small, large):
    assert spirula.legalize(extremes.module(name, small), target_env=extremes.ENV)
    assert "error[too-many-parts]" in outcomes(name, large, ["build"])["build"]


def test_growth_that_doubles_at_each_level_is_bounded():
    assert outcomes("unrolled_loops", 40, ["build"]) == {"build": "ok"}
    assert outcomes("call_tree", 40, ["build"]) == {"build": "ok"}
