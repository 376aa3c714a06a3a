"""Valid modules to mutate.

Ours are GLSL and assembly files whose first line is a comment such as `env: vulkan1.3 --scalar-block-layout`.
Options with one dash go to glslang. The valid twins of the rule tests are seeds too.
"""

import functools
import json
from pathlib import Path
from typing import NamedTuple

from support import oracles, rulefiles

OWN = Path(__file__).resolve().parents[2] / "validate" / "seeds"


class Seed(NamedTuple):
    name: str
    binary: bytes
    env: str
    flags: tuple[str, ...]


@functools.cache
def load(path):
    text = path.read_text(encoding="utf-8")
    env, *options = text.partition("\n")[0].partition("env:")[2].split()
    flags = tuple(option for option in options if option.startswith("--"))
    if path.suffix == ".spvasm":
        binary = oracles.assemble(text, env)
    else:
        binary = oracles.glslang(text, path.suffix[1:], env, *(option for option in options if option not in flags))
    return Seed(path.name, binary, env, flags)


def own_paths():
    return sorted(OWN.rglob("*.*"), key=lambda path: path.name)


def own():
    twins = [case for case in rulefiles.load() if case.name.endswith(":twin")]
    return [*map(load, own_paths()), *(Seed(case.name, case.binary, case.env, case.flags) for case in twins)]


def find(path, default_env, max_bytes):
    """The seeds in a file or folder. A folder's index.json may give each binary's "env" and "flags"."""
    if path.is_file() and path.suffix != ".spv":
        return [load(path)]
    folder, paths = (path, sorted(path.rglob("*.spv"))) if path.is_dir() else (path.parent, [path])
    index = json.loads((folder / "index.json").read_text()) if (folder / "index.json").exists() else {}
    seeds = []
    for each in paths:
        if each.stat().st_size <= max_bytes:
            entry = index.get(each.name, {})
            flags = tuple(entry.get("flags", ()))
            seeds.append(Seed(each.name, each.read_bytes(), entry.get("env", default_env), flags))
    return seeds
