import json
import os
import pickle
from pathlib import Path

import pytest

import spirula as api
from support import cases, oracles
from support.commands import spirula

ENV = ["--target-env", "vulkan1.2"]


def outputs(folder="out"):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("[!.]*") if path.is_file())


def build(*words):
    return spirula("build", *ENV, *words)


def test_writes_a_binary_and_its_reflection(folder, shader, runner):
    root = folder({"in/sub dir/é.comp.spv": shader, "single.bin": shader})
    assert build("in", "single.bin", "-o", "out").status == 0
    assert outputs() == ["single.json", "single.spv", "sub dir/é.comp.json", "sub dir/é.comp.spv"]
    binary = (root / "out/single.spv").read_bytes()
    assert len(binary) < len(shader)
    assert oracles.validate(binary, "vulkan1.2") is None
    assert runner.run(binary, buffers={"0.1": [20]})["0.1"] == [41]
    assert (root / "out/single.json").read_text() == spirula("reflect", "--json", "out/single.spv").out


@pytest.mark.parametrize("level", ["-O0", "-O", "-Os"])
def test_legalizes(folder, illegal, runner, level):
    root = folder({"a.spv": illegal.module})
    done = spirula("build", "a.spv", "-o", "out", level, "--explain", "--target-env", illegal.env)
    assert done.status == 0
    assert "because" in done.err
    assert "1 legalized" in done.err
    assert illegal.failures((root / "out/a.spv").read_bytes(), runner) == []


def test_level_zero_keeps_a_legal_module(shader):
    assert spirula("build", "-", "-o", "-", "-O0", stdin=shader).data == shader


def test_notes_once_that_vulkan_was_not_checked(folder, shaders):
    folder({"a.spv": shaders[0], "b.spv": shaders[1]})
    assert spirula("build", "a.spv", "b.spv", "-o", "out").err.count("Vulkan's rules") == 1
    assert "Vulkan's rules" not in build("a.spv", "-o", "out").err
    assert spirula("build", "a.spv", "-o", "out", "-q") == (0, b"", "")


def test_which_files_count(folder, shader):
    text = oracles.disassemble(shader)
    modules = {"in/a.spv": shader, "in/b.SPVASM": text, "in/c.bin": shader, "in/d": shader}
    others = {
        "in/a.frag": "#version 450",
        "in/a.spv~": shader,
        "in/.git/e.spv": shader,
        "in/.f.spv": b"",
        "in/g.json": "",
    }
    root = folder(modules | others)
    (root / "in/loop").symlink_to(root / "in")
    os.mkfifo("in/pipe.spv")
    assert build("in", "-o", "out").status == 0
    assert [name for name in outputs() if name.endswith(".spv")] == ["a.spv", "b.spv", "c.spv", "d.spv"]


def test_folder_without_modules(folder):
    folder({"in/a.frag": "#version 450"})
    done = build("in", "-o", "out")
    assert done.status == 1
    assert "in: error: this folder has no SPIR-V" in done.err


def test_one_bad_file_does_not_stop_the_rest(folder, shader, invalid):
    root = folder({"in/a.spv": invalid, "in/b.spv": shader[:-3], "in/c.spv": shader, "out/a.spv": b"old"})
    done = build("in", "absent.spv", "-o", "out")
    assert done.status == 1
    assert all(name in done.err for name in ("in/a.spv", "in/b.spv", "absent.spv", "3 failed"))
    assert outputs() == ["a.spv", "c.json", "c.spv"]
    assert (root / "out/a.spv").read_bytes() == b"old"


def test_colliding_inputs_both_fail(folder, shaders):
    folder({"one/a.spv": shaders[0], "two/a.bin": shaders[1], "two/b.spv": shaders[2]})
    done = build("one", "two", "-o", "out")
    assert done.status == 1
    assert "one/a.spv: error: this and two/a.bin would both be written to out/a.spv" in done.err
    assert outputs() == ["b.json", "b.spv"]


def test_an_input_named_twice_is_built_once(folder, shader):
    folder({"in/a.spv": shader})
    done = build("in", "./in/a.spv", "-o", "out")
    assert done.status == 0
    assert "1 built" in done.err


def test_output_folder_inside_the_input(folder, shader):
    folder({"in/a.spv": shader})
    for _ in range(2):
        assert build("in", "-o", "in/../in/out").status == 0
    assert outputs("in") == ["a.spv", "out/a.json", "out/a.spv"]


@pytest.mark.parametrize(
    "words", ["in -o in", "in/a.spv -o in/.", "in -o in/a.spv", "in -o in/b.spv", "in in/a.spv -o -"]
)
def test_inputs_are_never_overwritten(folder, shader, words):
    root = folder({"in/a.spv": shader})
    assert build(*words.split()).status == 2
    assert {path.name: path.read_bytes() for path in (root / "in").iterdir()} == {"a.spv": shader}


def test_a_pipe_is_read_once(folder, shaders):
    for module in shaders[:2]:
        reader, writer = os.pipe()
        os.write(writer, module)
        os.close(writer)
        done = build(f"/dev/fd/{reader}", "-o", "out")
        os.close(reader)
        assert "1 built" in done.err


def statuses(**options):
    return [result.status for result in api.build_all("in", "out", **options)]


def test_skips_by_content_and_options(folder, shaders):
    root = folder({"in/a.spv": shaders[0], "in/b.spv": shaders[1]})
    assert statuses() == ["built", "built"]
    written = (root / "out/b.spv").stat()
    assert statuses() == ["unchanged", "unchanged"]
    times = (root / "in/a.spv").stat()
    folder({"in/a.spv": shaders[2]})
    os.utime("in/a.spv", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert statuses() == ["built", "unchanged"]
    assert (root / "out/b.spv").stat().st_mtime_ns == written.st_mtime_ns
    for options in ({"level": "Os"}, {"spec": {7: 3}}, {"spec": {7: 4}}, {"target_env": "vulkan1.2"}, {}):
        assert statuses(**options) == ["built", "built"]
        assert statuses(**options) == ["unchanged", "unchanged"]
    assert statuses(force=True) == ["built", "built"]


@pytest.mark.parametrize("name", ["a.spv", "a.json", ".spirula-cache"])
@pytest.mark.parametrize("content", [None, b"", b"[1]", b"\xff\xfe\0"])
def test_rebuilds_what_was_lost_or_edited(folder, shader, name, content):
    path = folder({"in/a.spv": shader}) / "out" / name
    statuses()
    original = path.read_bytes()
    path.unlink() if content is None else path.write_bytes(content)
    assert statuses() == ["built"]
    assert path.read_bytes() == original


def test_a_skipped_output_is_not_older_than_its_input(folder, shader):
    folder({"in/a.spv": shader})
    statuses()
    os.utime("out/a.spv", (1, 1))
    assert statuses() == ["unchanged"]
    assert os.stat("out/a.spv").st_mtime >= os.stat("in/a.spv").st_mtime


def test_python_result(illegal, shader):
    result = api.build(illegal.module, target_env=illegal.env)
    assert oracles.validate(result.binary, illegal.env) is None
    assert json.loads(result.reflection.to_json()) == json.loads(api.reflect(result.binary).to_json())
    assert result.changes
    assert pickle.loads(pickle.dumps(result)).binary == result.binary
    assert api.build(shader).changes == ()


def test_python_errors(folder, invalid, shader):
    with pytest.raises(api.InputError):
        api.build(invalid)
    for options in ({"level": "O3"}, {"levle": "O"}, {"target_env": "metal"}):
        with pytest.raises(api.UsageError):
            api.build(shader, **options)
        with pytest.raises(api.UsageError):
            api.build_all([], "out", **options)
    with pytest.raises(api.UsageError, match="not a path within"):
        api.build_all({"../escape": shader}, "out")


def test_python_batch_of_named_sources(folder, shaders, invalid):
    root = folder({"file.spv": shaders[1]})
    results = api.build_all({"sky/low.v1": shaders[0], "high": root / "file.spv", "bad": invalid}, root / "out")
    assert [result.status for result in results] == ["built", "built", "failed"]
    assert isinstance(results[2].error, api.InputError)
    assert Path(results[0].output).read_bytes() == api.build(shaders[0]).binary
    assert outputs() == ["high.json", "high.spv", "sky/low.v1.json", "sky/low.v1.spv"]


def test_examples(folder):
    assert build(cases.ROOT / "examples/shaders", "-o", "out").status == 0
    binaries = list(Path("out").glob("*.spv"))
    assert len(binaries) == len(list((cases.ROOT / "examples/shaders").iterdir()))
    assert [oracles.validate(path.read_bytes(), "vulkan1.2") for path in binaries] == [None] * len(binaries)


@pytest.mark.parametrize("report", ["sky.bin", "out/sky.json", "."])
def test_report_overwrites_neither_an_input_nor_an_output(folder, shader, report):
    root = folder({"sky.bin": shader})
    assert build("sky.bin", "-o", "out", "--report", report).status == 2
    assert (root / "sky.bin").read_bytes() == shader and not (root / "out").exists()


def test_outputs_of_other_builds_are_no_inputs(folder, shader):
    folder({"in/a.spv": shader})
    assert build("in", "-o", "in/release").status == build("in", "-o", "in/debug", "-O0").status == 0
    assert outputs("in/debug") == ["a.json", "a.spv"]
    assert build("in/release", "-o", "again").status == 0
    assert "3 modules" in spirula("val", "in").err


def test_sources_that_collide_are_called_sources(folder):
    folder(dict.fromkeys(["sky.vert", "sky.frag"], "#version 450\nvoid main() {}\n"))
    done = build("sky.vert", "sky.frag", "-o", "out")
    assert (done.status, done.err.count("this is GLSL source")) == (1, 2)


@pytest.mark.parametrize(
    ("flag", "advice"),
    [
        ("--legalize-hlsl", "always legalizes"),
        ("--code-sink", "only `spirula opt` takes"),
        ("--strip-reflect", "--strip-nonsemantic"),
        ("-Oconfig=x", "spirula opt"),
    ],
)
def test_flags_of_opt_are_answered_with_their_equivalent(folder, shader, flag, advice):
    folder({"a.spv": shader})
    done = build("a.spv", "-o", "out", flag)
    assert done.status == 2 and advice in done.err
