"""`spirula --persistent_worker`, driven as Bazel drives it."""

import json
import os
import subprocess
import sys

import pytest

from support import oracles
from support.cases import ROOT
from support.commands import PROGRAM, spirula, spirula_process

SOURCE = "#version 450\nlayout(binding = 0) buffer B { uint io[]; };\nvoid main() { uint a = 2; io[0] = a * io[1]; }"


@pytest.fixture(autouse=True)
def shaders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.spv", "b.spv"):
        (tmp_path / name).write_bytes(oracles.glslang(SOURCE))
    (tmp_path / "broken.spv").write_bytes(oracles.glslang(SOURCE)[:-8])


def responses(*requests, startup=()):
    """A list stands for a request's arguments, and bytes for its line."""
    objects = [{"arguments": request} if isinstance(request, list) else request for request in requests]
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in objects]
    outcome = spirula_process(*startup, "--persistent_worker", stdin=b"\n".join(lines))
    assert (outcome.status, outcome.err) == (0, "")
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_each_request_does_what_its_command_line_does(tmp_path):
    lines = [
        ["opt", "a.spv", "--strip-debug", "-o", "stripped.spv"],
        ["val", "broken.spv"],
        ["opt", "a.spv", "-o", "plain.spv"],
        ["opt", "--no-such-flag"],
        ["dis", "plain.spv"],
        ["reflect", "a.spv", "--json"],
        ["--version"],
        [],
    ]
    answers = responses(*[{"arguments": line, "requestId": 10 + n} for n, line in enumerate(lines)])
    written = [(tmp_path / name).read_bytes() for name in ("stripped.spv", "plain.spv")]
    alone = [spirula(*line) for line in lines]
    assert answers == [
        {"exitCode": each.status, "output": each.out + each.err, "requestId": 10 + n} for n, each in enumerate(alone)
    ]
    assert [each.status for each in alone] == [0, 1, 0, 2, 0, 0, 0, 2]
    assert written == [(tmp_path / name).read_bytes() for name in ("stripped.spv", "plain.spv")]


def test_bad_requests_are_answered_and_the_worker_goes_on():
    bad = [b"{", b"[1]", b"\xff", b"[" * 100_000, {"arguments": "val"}, ["val", 1], ["val", "a\0"], ["val", "\ud800"]]
    bad += [{"requestId": True}, {"sandboxDir": "missing"}, {"arguments": 1, "requestId": 5}]
    *refusals, last = responses(*bad, ["val", "a.spv"])
    assert [each["exitCode"] for each in refusals] == [2] * len(bad)
    assert all(each["output"].startswith("error: bad request: ") for each in refusals)
    assert refusals[-1]["requestId"] == 5
    assert last["exitCode"] == 0


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_indented_request_gets_one_answer(line_end):
    request = {"arguments": ["val", "a.spv"], "inputs": [{"path": "a.spv"}, {}], "requestId": 1}
    indented = json.dumps(request, indent=2).replace("\n", line_end).encode()
    answers = responses(indented, indented, b" " + json.dumps(request).encode(), b"{", request)
    assert [each["exitCode"] for each in answers] == [2, 2, 0, 2, 0]
    assert "on one line" in answers[0]["output"]


def test_byte_order_mark_is_no_request():
    assert responses(b"\xef\xbb\xbf\r", b'\xef\xbb\xbf{"arguments": ["val", "a.spv"]}\r') == responses(["val", "a.spv"])


def test_blank_lines_unknown_keys_and_late_cancellations_are_ignored():
    request = {"arguments": ["val", "-q", "a.spv"], "inputs": [{"path": "a.spv"}], "verbosity": 10, "future": None}
    answers = responses(b" ", request, {"requestId": 0, "cancel": True}, request)
    assert answers == [{"exitCode": 0, "output": "", "requestId": 0}] * 2


def test_startup_arguments_come_before_each_request(tmp_path):
    (answer,) = responses(["a.spv", "-o", "out.spv"], startup=["opt", "--strip-debug"])
    assert answer["exitCode"] == 0
    assert "OpName" not in oracles.disassemble((tmp_path / "out.spv").read_bytes())


def test_flag_file_stands_in_where_there_is_no_worker(tmp_path):
    (tmp_path / "flags").write_text("a.spv\n-o\nout put.spv\n")
    assert spirula("opt", "@flags").status == 0
    assert (tmp_path / "out put.spv").exists()
    assert spirula("opt", "a.spv", "-o", "@flags").status == 0
    assert spirula("val", "@flags").status == 0  # Now a module has that very name.
    assert "missing: No such file" in spirula("val", "@missing").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flag_file_may_be_saved_on_windows(tmp_path, encoding):
    (tmp_path / "flags").write_bytes("a.spv\r\n-o\r\nout.spv\r\n\r\n".encode(encoding))
    assert spirula("opt", "@flags").status == 0
    assert (tmp_path / "out.spv").exists()


def test_damaged_flag_file_is_named(tmp_path):
    (tmp_path / "flags").write_bytes("a.spv".encode("utf-16")[:-1])
    outcome = spirula("val", "@flags")
    assert outcome.status == 2
    assert "can't read @flags" in outcome.err


def test_sandbox_folder_lasts_for_one_request(tmp_path):
    (tmp_path / "box").mkdir()
    (tmp_path / "b.spv").rename(tmp_path / "box" / "b.spv")
    answers = responses({"arguments": ["val", "b.spv"], "sandboxDir": "box"}, ["val", "b.spv"])
    assert [each["exitCode"] for each in answers] == [0, 1]


def test_standard_streams_are_not_the_protocols():
    answers = responses(["val", "-"], ["opt", "a.spv", "-o", "-"], ["--persistent_worker"], ["val", "a.spv"])
    assert [each["exitCode"] for each in answers] == [2, 2, 2, 0]
    assert "name a file with -o" in answers[1]["output"]


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="descriptors have no paths here")
def test_no_path_leads_to_the_protocols_streams():
    reads = [["dis", path] for path in ("/dev/stdin", "/dev/fd/3", "/dev/fd/4")]
    writes = [["dis", "a.spv", "-o", path] for path in ("/dev/fd/3", "/dev/fd/4", "/dev/stdout")]
    answers = responses(*reads, *writes, {"arguments": ["val", "a.spv"], "inputs": ["x" * 100_000]})
    assert [each["exitCode"] for each in answers] == [1, 1, 1, 1, 1, 0, 0]
    assert all("protocol" in each["output"] for each in answers[1:5])
    assert "OpEntryPoint" in answers[5]["output"]


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="descriptors have no paths here")
@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/fd/2"])
def test_path_of_a_standard_stream_is_like_a_dash(path):
    lines = [["opt", "a.spv", "-o"], ["dis", "a.spv", "-o"]]
    answers = responses(*[[*line, output] for output in (path, "-") for line in lines])
    assert answers[:2] == answers[2:]
    assert [each["exitCode"] for each in answers[:2]] == [2, 0]


def test_requests_may_start_processes(tmp_path):
    builds = [["build", "a.spv", "b.spv", "-j2", "-o", folder] for folder in ("one", "two")]
    answers = responses(*builds, ["val", "-j2", "one", "broken.spv"], ["val", "two"])
    assert [each["exitCode"] for each in answers] == [0, 0, 1, 0]


def test_example_client(tmp_path):
    client = [sys.executable, ROOT / "examples" / "worker_client.py", "out", "a.spv", "broken.spv", "b.spv"]
    done = subprocess.run(client, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert "broken.spv" in done.stderr
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.spv", "b.spv"]
    assert oracles.validate((tmp_path / "out" / "b.spv").read_bytes()) is None


@pytest.mark.parametrize("arguments", [[], ["out", "a.spv", "a.vert"]])
def test_example_client_refuses_wrong_usage(tmp_path, arguments):
    (tmp_path / "a.vert").write_bytes((tmp_path / "a.spv").read_bytes())
    client = [sys.executable, ROOT / "examples" / "worker_client.py", *arguments]
    done = subprocess.run(client, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert not (tmp_path / "out").exists()


def test_worker_ends_quietly_when_nobody_reads_its_answers():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "--persistent_worker"], **pipes) as worker:
        worker.stdout.close()
        assert worker.communicate(b"{}\n", timeout=120)[1] == b""
    assert worker.returncode == 141
