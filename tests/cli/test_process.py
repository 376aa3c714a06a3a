"""What every command shares: streams, files, statuses and start-up."""

import importlib.util
import os
import pty
import resource
import stat
import subprocess
import sys

import pytest

from spirula._core.pipeline import optimization as optimizing
from support import oracles
from support.commands import PROGRAM, spirula, spirula_process


def test_version_says_whether_compiled():
    is_compiled = not importlib.util.find_spec("spirula._core.ir.nodes").origin.endswith(".py")
    assert ("compiled" if is_compiled else "pure") in spirula("--version").out
    assert spirula("opt", "--version").out == spirula("--version").out


@pytest.mark.parametrize("name", ["opt", "val", "as", "dis", "link"])
def test_single_programs(name):
    code = f"import sys; from spirula._launcher import {name}_main; sys.exit({name}_main())"
    done = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True, check=True)
    assert f"Usage: spirula {name}" in done.stdout


def test_standard_streams(shader):
    done = spirula_process("opt", "-", "-o", "-", stdin=shader)
    assert (done.status, done.err) == (0, "")
    assert len(done.data) < len(shader)
    assert oracles.validate(done.data, "vulkan1.2") is None


def test_output_may_be_the_input_and_keeps_its_mode(folder, shader):
    path = folder({"é a.spv": shader}) / "é a.spv"
    path.chmod(0o640)
    assert spirula("opt", path, "-o", path).status == 0
    assert path.read_bytes() == spirula("opt", "-", "-o", "-", stdin=shader).data
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    assert os.listdir() == [path.name]


def test_output_through_a_link(folder, shader):
    root = folder({"real/out.spv": b"old"})
    (root / "link.spv").symlink_to("real/out.spv")
    assert spirula("opt", "-", "-o", "link.spv", stdin=shader).status == 0
    assert (root / "link.spv").is_symlink()
    assert oracles.validate((root / "real/out.spv").read_bytes(), "vulkan1.2") is None


def test_output_to_a_pipe_does_not_replace_it(folder, shader):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert spirula("opt", "-", "-o", "pipe", stdin=shader).status == 0
    assert oracles.validate(os.read(reader, 1 << 16), "vulkan1.2") is None
    assert stat.S_ISFIFO(os.stat("pipe").st_mode)
    os.close(reader)


def test_output_to_a_name_for_an_open_file(folder, shader):
    with open("held", "w+b") as held:
        assert spirula("opt", "-", "-o", f"/dev/fd/{held.fileno()}", stdin=shader).status == 0
        assert oracles.validate(held.read(), "vulkan1.2") is None


@pytest.mark.parametrize("content", [b"", b"\x03\x02\x23\x07\0\0\1", b"#version 450\nvoid main() {}", b"\0\1\2\3" * 9])
def test_bad_input_is_one_line_and_spares_the_output(folder, content):
    root = folder({"in.spv": content, "out.spv": b"old"})
    done = spirula("opt", "in.spv", "-o", "out.spv")
    assert done.status == 1
    assert done.err.startswith("in.spv: error: ")
    assert done.err.count("\n") == 1
    assert (root / "out.spv").read_bytes() == b"old"


@pytest.mark.parametrize("output", ["missing/out.spv", "."])
def test_unwritable_output(folder, shader, output):
    done = spirula("opt", "-", "-o", output, stdin=shader)
    assert done.status == 1
    assert f"can't write {output}" in done.err
    assert os.listdir() == []


@pytest.mark.parametrize(("words", "room"), [("opt a.spv -o out/a.spv", 100), ("build a.spv -o out", 1000)])
def test_full_disk_spares_the_outputs(folder, shader, words, room):
    """The build has room for its binary, but not for the reflection."""
    root = folder({"a.spv": shader, "out/a.spv": b"old", "out/a.json": b"old"})
    done = spirula_process(
        *words.split(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.status == 1
    assert "can't write out/a." in done.err
    assert {path.name: path.read_bytes() for path in (root / "out").iterdir()} == {"a.spv": b"old", "a.json": b"old"}


@pytest.mark.parametrize("words", [["dis", "-"], ["--help"]])
def test_closed_pipe_is_quiet(words, shader):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *words], input=shader, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("command", ["opt", "build"])
def test_our_own_bug_says_so_and_writes_nothing(folder, shader, monkeypatch, command):
    monkeypatch.setattr(optimizing, "optimize_module", lambda *_: 1 // 0)
    done = spirula(command, "-", "-o", "out", stdin=shader)
    assert done.status == 70
    assert "bug in Spirula" in done.err
    assert "Traceback" not in done.err
    assert os.listdir() == []


@pytest.mark.parametrize("words", [["val"], ["val", "--format=gnu"], ["opt", "-o", "out"], ["build", "-o", "out"]])
def test_names_send_no_control_codes(folder, invalid, words):
    text = oracles.disassemble(invalid).replace('"scale"', '"\x1b]0;x\x07\u009b\u202e"')
    folder({"\x1b[2J.spv": oracles.assemble(text, "vulkan1.2")})
    done = spirula(*words, "\x1b[2J.spv")
    assert done.status == 1
    assert "\\x1b[2J.spv" in done.err
    assert done.err.replace("\n", "").isprintable()


def on_terminal(*words, **env):
    """The status, and what the command wrote to a terminal that is all three of its streams."""
    outside, inside = pty.openpty()
    env = {key: value for key, value in os.environ.items() if not key.endswith("_COLOR")} | {"TERM": "xterm", **env}
    done = subprocess.run([*PROGRAM, *words], stdin=inside, stdout=inside, stderr=inside, env=env, timeout=60)
    text = os.read(outside, 1 << 16).decode()
    os.close(inside)
    os.close(outside)
    return done.returncode, text


def test_on_a_terminal(folder, shader, invalid):
    folder({"good.spv": shader, "bad.spv": invalid})
    assert "\x1b[1;31merror" in on_terminal("val", "bad.spv")[1]
    assert "\x1b" not in on_terminal("val", "bad.spv", NO_COLOR="1")[1]
    assert on_terminal("opt", "good.spv", "-o", "-")[0] == 2
    assert on_terminal("val")[0] == 2


@pytest.mark.parametrize("words", ["opt -O a.spv -o b.spv", "val a.spv", "build a.spv -o out"])
def test_slow_modules_stay_unimported(folder, shader, words):
    folder({"a.spv": shader})
    code = (
        "import sys; before = set(sys.modules); from spirula._core.cli.main import main;"
        "assert main() == 0; print(*set(sys.modules) - before)"
    )
    done = subprocess.run([sys.executable, "-c", code, *words.split()], capture_output=True, text=True, check=True)
    slow = {"argparse", "pathlib", "tempfile", "dataclasses", "json", "multiprocessing", "logging", "textwrap"}
    slow |= {"typing", "re", "enum", "collections", "contextlib", "functools", "hashlib"}
    assert "spirula._core.formats.reader" in done.stdout.split()
    assert not slow & set(done.stdout.split())
