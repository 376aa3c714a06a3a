"""The modules to measure: folders of the user's, and generated ones."""

from __future__ import annotations

import json
import random
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import oracles

OP_FUNCTION, OP_FUNCTION_END = 54, 56
LARGE = 3000  # instructions


@dataclass(frozen=True)
class Module:
    name: str
    code: bytes
    env: str = "vulkan1.2"
    layout: tuple[str, ...] = ()  # spirv-val's flags, such as --scalar-block-layout

    @property
    def flags(self) -> list[str]:
        return [f"--target-env={self.env}", *self.layout]

    @property
    def instructions(self) -> int:
        return sum(1 for _ in opcodes(self.code))


@dataclass(frozen=True)
class ModuleSet:
    name: str
    modules: list[Module]

    @property
    def is_large(self) -> bool:
        return statistics.median(module.instructions for module in self.modules) >= LARGE


def opcodes(code: bytes) -> Iterator[int]:
    words, at = memoryview(code).cast("I"), 5
    while at < len(words):
        yield words[at] & 0xFFFF
        at += words[at] >> 16


def body_instructions(code: bytes) -> int:
    count, inside = 0, False
    for opcode in opcodes(code):
        inside = inside and opcode != OP_FUNCTION_END
        count += inside
        inside = inside or opcode == OP_FUNCTION
    return count


def load_folder(folder: Path, env: str, sample: int | None) -> ModuleSet:
    """The valid modules under a folder. Its index.json, if any, gives a file its own "env" and "flags"."""
    listing = folder / "index.json"
    index = json.loads(listing.read_text(encoding="utf-8")) if listing.exists() else {}
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".spv", ".spvasm"))
    random.Random(0).shuffle(paths)
    modules: list[Module] = []
    for path in paths:
        name = path.relative_to(folder).as_posix()
        entry = index.get(name, {})
        target, layout = entry.get("env", env), tuple(entry.get("flags", ()))
        code = path.read_bytes() if path.suffix == ".spv" else oracles.assemble(path.read_text("utf-8"), target)
        if oracles.validate(code, target, *layout) is None:
            modules.append(Module(name, code, target, layout))
        if len(modules) == sample:
            break
    return ModuleSet(folder.resolve().name, sorted(modules, key=lambda module: module.name))
