"""What release 0.1.0 wrote, or was given, still opens and means the same. Never regenerate the files in `stored`."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from support.commands import spirula

STORED = Path(__file__).with_name("stored")


@pytest.fixture(autouse=True)
def among_copies(folder):
    shutil.copytree(STORED, folder(), dirs_exist_ok=True)


def stored(name):
    return json.loads((STORED / name).read_text())


def like(new, old):
    """`new` without the keys that were added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: like(value, old[key]) for key, value in new.items() if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(like, new, old))
    return new


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("reflection.json", "reflect scale.spvasm"),
        ("pipeline.json", "reflect --pipeline scale.spvasm"),
        ("run-results.json", "run scale.spvasm --inputs run-inputs.json"),
        ("val.json", "val scale.spvasm invalid.spvasm"),
        ("verify-difference.json", "verify scale.spvasm different.spvasm"),
    ],
)
def test_every_key_is_still_written(name, command):
    assert like(json.loads(spirula(*command.split(), "--json").out), stored(name)) == stored(name)


def test_a_proof_has_the_keys_of_a_test_and_needs_no_inputs():
    old = stored("verify-same.json")
    assert like(json.loads(spirula("verify", "scale.spvasm", "scale.spvasm", "--json").out), old) == {
        **old,
        "inputs": 0,
    }


@pytest.mark.parametrize("name", ["reflection.json", "built/scale.json"])
def test_reflection_fits_the_schema(name):
    jsonschema.validate(stored(name), json.loads(files("spirula").joinpath("reflection.schema.json").read_text()))


def test_a_difference_can_be_run_again():
    Path("inputs.json").write_text(json.dumps(stored("verify-difference.json")["difference"]["inputs"]))
    runs = [spirula("run", name, "--inputs", "inputs.json", "--json") for name in ("scale.spvasm", "different.spvasm")]
    assert [json.loads(run.out)["buffers"]["0.1"][0] for run in runs] == [1, 4294967295]


def test_a_skip_record_costs_one_rebuild():
    Path("built/spirula-cache").rename("built/.spirula-cache")
    for summary in ("1 built", "1 unchanged"):
        done = spirula("build", "scale.spvasm", "-o", "built")
        assert done.status == 0 and summary in done.err
