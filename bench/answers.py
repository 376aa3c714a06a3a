"""The consumers that are installed, and a cache of what they said about each module."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from bench import limits, radv, translators
from bench.engines import Constants
from bench.measure import CommandError
from support import oracles
from support.cases import ROOT
from support.vkrun import RunError, RunTimeoutError, Worker

DRIVER, NAGA, CROSS = "RADV", "naga", "SPIRV-Cross"
TIMEOUT = 300  # seconds for one module
TRIVIAL = "#version 450\nvoid main() {}"

Job = Mapping[str, Any]
Answer = Mapping[str, Any]  # a consumer's figures, if it has any, or its "refusal"


@dataclass(frozen=True)
class Consumer:
    ask: Callable[[Job], Answer]
    files: Sequence[Path]  # what its answers depend on, beside the job


class Answers:
    """Asks a consumer about a module once, however many runs share the cache."""

    def __init__(self, consumers: Mapping[str, Consumer], database: sqlite3.Connection) -> None:
        self.consumers = consumers
        self._versions = {name: _digest(*map(Path.read_bytes, each.files)) for name, each in consumers.items()}
        self._database = database
        database.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer TEXT)")

    def get(self, consumer: str, code: bytes, constants: Constants | None = None) -> Answer:
        job = {"spirv": code.hex(), "spec": constants or {}}
        key = _digest(json.dumps([consumer, self._versions[consumer], job], sort_keys=True).encode())
        if row := self._database.execute("SELECT answer FROM answers WHERE key = ?", [key]).fetchone():
            return dict(json.loads(row[0]))
        try:
            answer = self.consumers[consumer].ask(job)
        except RunTimeoutError as error:
            return {"refusal": str(error)}  # Not kept: a quieter machine may finish.
        except RunError as error:
            answer = {"refusal": str(error)}
        self._database.execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", [key, json.dumps(answer)])
        return answer


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()


@contextlib.contextmanager
def open_answers(prefix: Path, cache: Path) -> Iterator[Answers]:
    with contextlib.ExitStack() as stack:
        consumers = dict(_installed(prefix.resolve(), stack))
        for name, consumer in consumers.items():
            _check(name, consumer)
        cache.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(cache / "answers.sqlite", timeout=TIMEOUT, isolation_level=None)
        stack.callback(database.close)
        yield Answers(consumers, database)


def _check(name: str, consumer: Consumer) -> None:
    """A broken consumer would refuse both sides alike, which looks like a tie, and the cache would remember it."""
    try:
        refusal = consumer.ask({"spirv": oracles.glslang(TRIVIAL, env="vulkan1.0").hex(), "spec": {}}).get("refusal")
    except (RunError, OSError) as error:
        refusal = str(error)
    if refusal:
        raise CommandError(f"{name} refuses an empty shader: {refusal}")


def _installed(prefix: Path, stack: contextlib.ExitStack) -> Iterator[tuple[str, Consumer]]:
    def worker(python: Path | str, module: str, environment: Mapping[str, str]) -> Callable[[Job], Answer]:
        paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])}
        return stack.enter_context(Worker([str(python), "-m", module], {**environment, **paths}, TIMEOUT)).ask

    limit = Path(limits.__file__)
    if library := next(prefix.glob("usr/lib/*/libvulkan_radeon.so"), None):
        ask = worker(sys.executable, radv.__name__, radv.environment(prefix, library))
        yield DRIVER, Consumer(ask, [library, Path(radv.__file__), limit])
    if package := next(prefix.glob("venv/lib/*/site-packages/wgpu-*/RECORD"), None):
        ask = worker(prefix / "venv/bin/python", translators.__name__, translators.naga_environment())
        yield NAGA, Consumer(ask, [package, Path(translators.__file__)])
    if (program := prefix / "usr/bin/spirv-cross").exists():
        ask = partial(translators.through_glsl, program, TIMEOUT)
        yield CROSS, Consumer(ask, [program, Path(oracles.tool("glslang")), Path(translators.__file__), limit])
