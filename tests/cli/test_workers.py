"""Batches on executors, and what is left when one is cut short."""

import io
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import spirula as api
from spirula._core.batch.pool import LocalPool
from spirula._core.batch.scheduling import run_jobs
from spirula._core.cli import batches
from support import oracles
from support.commands import PROGRAM, spirula


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.fixture
def reference(folder, shaders, invalid):
    """What a build of `in`, which has more than one chunk of modules and a bad one, leaves in its output folder."""
    folder({f"in/{number:02}.spv": shaders[number % 4] for number in range(36)} | {"in/17.spv": invalid})
    assert spirula("build", "in", "-o", "serial", "-j1").status == 1
    return contents("serial")


def test_processes_give_the_same_files(reference):
    assert spirula("build", "in", "-o", "out", "-j2").status == 1
    assert contents("out") == reference


@pytest.mark.parametrize(
    "start", [lambda: ThreadPoolExecutor(3), lambda: ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))]
)
def test_any_executor(reference, start):
    with start() as executor:
        results = api.build_all("in", "out", executor=executor)
    assert [result.input for result in results if result.error] == ["in/17.spv"]
    assert results[17].error.diagnostics[0].listing
    assert contents("out") == reference


def test_dask_workers_need_no_files(reference, tmp_path_factory):
    from distributed import LocalCluster

    elsewhere = tmp_path_factory.mktemp("worker")
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(elsewhere)}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster, cluster.get_client() as client:
        client.run(os.chdir, elsewhere)
        done = spirula("build", "in", "-o", "out", "--scheduler", cluster.scheduler_address)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    assert done.status == 1
    assert contents("out") == reference


def test_scheduler_without_dask(folder, shader, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    done = spirula("build", "-", "-o", "out", "--scheduler", "unused", stdin=shader)
    assert done.status == 2
    assert "spirula[dask]" in done.err


def dies_on_poison(job):
    if job == b"poison":
        os.kill(os.getpid(), signal.SIGKILL)
    return job


def test_a_killed_worker_costs_only_its_file():
    jobs = [b"poison" if number in (5, 70) else b"%d" % number for number in range(100)]
    with LocalPool(2) as pool:
        results = list(run_jobs(dies_on_poison, jobs, pool))
    assert [b"poison" if isinstance(result, api.SpirulaError) else result for result in results] == jobs


def test_a_broken_executor_fails_every_file(folder, shader):
    executor = ThreadPoolExecutor(1)
    executor.shutdown()
    results = api.build_all({"a": shader, "b": shader}, "out", executor=executor)
    assert [result.status for result in results] == ["failed", "failed"]
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("jobs", "how", "status"),
    [
        ("-j1", signal.SIGINT, 130),
        ("-j2", signal.SIGINT, 130),
        ("-j2", signal.SIGTERM, 143),
        ("-j2", signal.SIGHUP, 129),
    ],
)
def test_interruption_leaves_only_whole_files(folder, shader, jobs, how, status):
    root = folder({f"in/{number:04}.spv": shader for number in range(3000)})
    with subprocess.Popen(
        [*PROGRAM, "build", "in", "-o", "out", jobs, "-q"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(how, signal.SIG_DFL),
    ) as process:
        while not (root / "out/0002.json").exists() and process.poll() is None:
            time.sleep(0.002)
        os.killpg(process.pid, how)
        # The pipe ends only when every worker has gone too.
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", status)
    written = contents("out")
    assert written.pop(".spirula-cache")
    assert set(written.values()) == {written["0000.spv"], written["0000.json"]}
    assert not [name for name in written if name.startswith(".")]
    assert api.build_all("in/0000.spv", "out")[0].status == "unchanged"


def test_workers_do_not_outlive_a_killed_parent(folder, shader):
    root = folder({f"in/{number:04}.spv": shader for number in range(2000)})
    with subprocess.Popen([*PROGRAM, "build", "in", "-o", "out", "-j2", "-q"], stderr=subprocess.PIPE) as process:
        while not (root / "out/0002.json").exists() and process.poll() is None:
            time.sleep(0.002)
        process.kill()
        process.communicate(timeout=60)
    assert process.returncode == -signal.SIGKILL
    assert oracles.validate((root / "out/0000.spv").read_bytes(), "vulkan1.2") is None


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_only_on_a_terminal(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(batches, "_REDRAW_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", screen)
    with batches.Progress(2, is_wanted=True) as progress:
        progress.advance()
    assert screen.getvalue() == is_terminal * f"\r\x1b[K[{'#' * 12}{'.' * 12}] 1/2\r\x1b[K"
