"""Sets of shaders from real engines, each as its front end wrote it and as the peer optimized it."""

from __future__ import annotations

import argparse
import json
import os
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from itertools import zip_longest
from pathlib import Path

from support.vkrun import instructions

RAW, PEER = ".raw.spv", ".peer.spv"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "spirula-bench")
UNROLL = 0x1

Constants = Mapping[str, int]  # the bits of specialization constants, by SpecId


@dataclass(frozen=True)
class EngineOptions:
    folder: Path | None = None
    consumers: Path | None = None
    cache: Path = CACHE
    patterns: Sequence[str] = ()
    sample: int | None = None
    worst: int = 0
    spirula: str | None = None


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the consumers section").add_argument
    add("--engines", type=Path, metavar="DIR", help="a folder of sets, with NAME.raw.spv, NAME.peer.spv and flags")
    add(
        "--consumers",
        type=Path,
        default=os.environ.get("MESA_PREFIX"),
        metavar="DIR",
        help="where RADV, SPIRV-Cross and wgpu are unpacked (default: $MESA_PREFIX)",
    )
    add("--cache", type=Path, default=CACHE, metavar="DIR", help="for the consumers' answers (default: %(default)s)")
    add("--match", action="append", default=[], metavar="GLOB", help="only shaders whose SET/NAME matches; repeatable")
    add("--worst", type=int, default=0, metavar="N", help="name the N worst shaders of each set by each measure")
    add("--spirula", metavar="PROGRAM", help="build with this program, such as another release")


def options_from(given: argparse.Namespace) -> EngineOptions:
    return EngineOptions(
        given.engines, given.consumers, given.cache, given.match, given.sample, given.worst, given.spirula
    )


@dataclass(frozen=True)
class Shader:
    name: str
    raw: Path
    peer: bytes | None  # None where the peer fails
    variants: Mapping[str, Constants]


@dataclass(frozen=True)
class Engine:
    name: str
    env: str
    layout: list[str]
    shaders: list[Shader]


def load_engines(folder: Path, options: EngineOptions) -> list[Engine]:
    """The sets under `folder` that have a shader which the options choose."""
    engines = (_load_engine(flags, options) for flags in sorted(folder.glob("*/flags")))
    return [engine for engine in engines if engine.shaders]


def _load_engine(flags: Path, options: EngineOptions) -> Engine:
    folder = flags.parent
    parser = argparse.ArgumentParser(prog=str(flags), add_help=False)
    parser.add_argument("--target-env", required=True)
    target, layout = parser.parse_known_args(flags.read_text("utf-8").split())
    listing = folder / "variants.json"
    variants = json.loads(listing.read_text("utf-8")) if listing.exists() else {}

    def is_chosen(name: str) -> bool:
        return any(fnmatchcase(f"{folder.name}/{name}", pattern) for pattern in options.patterns or ["*"])

    def shader(name: str) -> Shader:
        peer = folder / (name + PEER)
        return Shader(name, folder / (name + RAW), peer.read_bytes() if peer.exists() else None, variants.get(name, {}))

    names = sorted(filter(is_chosen, (path.name.removesuffix(RAW) for path in folder.glob("*" + RAW))))
    random.Random(0).shuffle(names)
    return Engine(folder.name, target.target_env, layout, [shader(name) for name in sorted(names[: options.sample])])


def hinted_loops(code: bytes) -> list[int]:
    """How many loops still ask to be unrolled: those with no such loop inside, those with one level, and so on.

    Each call counts its callee's, so that inlining changes nothing.
    """
    entries: list[int] = []
    contents: defaultdict[int, list[int]] = defaultdict(list)  # by function or hinted loop: its callees and such loops
    loops: set[int] = set()  # each goes by its merge block
    around: list[int] = []
    for instruction in instructions(code):
        match instruction:
            case 15, (_, entry, *_):  # OpEntryPoint
                entries.append(entry)
            case 54, (_, function, *_):  # OpFunction
                around = [function]
            case 57, (_, _, callee, *_):  # OpFunctionCall
                contents[around[-1]].append(callee)
            case 246, (end, _, control, *_) if control & UNROLL:  # OpLoopMerge
                contents[around[-1]].append(end)
                around.append(end)
                loops.add(end)
            case 248, (label,) if label in around:  # OpLabel
                around.remove(label)

    @cache
    def count(outer: int) -> list[int]:
        return _total(map(count, contents[outer])) + [1] * (outer in loops)

    return _total(map(count, entries))


def _total(counts: Iterable[list[int]]) -> list[int]:
    return [sum(level) for level in zip_longest(*counts, fillvalue=0)]


def obeys_more_hints(ours: bytes, peer: bytes) -> bool:
    """Unrolling a loop copies those inside it, so the outermost count first."""
    kept, by_peer = hinted_loops(ours), hinted_loops(peer)
    return (len(kept), kept[::-1]) < (len(by_peer), by_peer[::-1])
