"""Cases: modules that carry what must hold after they have been transformed.

`docs/development.md` describes the files in `tests/cases`.
"""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import spirula
from support import directives, judge, oracles, sketches
from support.generators import gotogen, merges, ptrgen, untyped
from support.vkrun import Runner

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"
SHARED = ROOT.parent / "shared"
WORDS = [3, 1, 4, 1, 5, 9, 2, 6, 0x3FC00000, 0xC0200000, 0x80000000, 0xFFFFFFFF, 0, 7, 100, 12345]


class Case:
    """A module with what must hold after it has been transformed. It is loaded on first use."""

    def __init__(self, name: str, load: Callable[[], tuple[dict[str, Any], bytes]]) -> None:
        self.name = name
        self._load = functools.cache(load)

    def __repr__(self) -> str:
        return self.name

    @property
    def expected(self) -> dict[str, Any]:
        return self._load()[0]

    @property
    def module(self) -> bytes:
        return self._load()[1]

    @property
    def env(self) -> str:
        return str(self.expected["env"])

    def failures(self, output: bytes, runner: Runner) -> list[str]:
        """Every reason why `output` is a wrong result for this case."""
        try:
            return list(judge.check_module(self.expected, self.module, output, runner))
        except judge.Failure as failure:
            return [str(failure)]

    def check(self, transform: Callable[[bytes], bytes], runner: Runner) -> bytes:
        """Assert that `transform` turns the module into a right result, and return that."""
        output = transform(self.module)
        failures = self.failures(output, runner)
        assert not failures, f"{self.name}: {'; '.join(failures)}"
        return output

    def check_reflection(self, reflection: Mapping[str, Any] | str) -> None:
        """Assert that a reflection, as JSON text or parsed, holds what the case expects."""
        printed = reflection if isinstance(reflection, str) else json.dumps(reflection)
        failures = list(judge.check_reflection(self.expected["reflect"], printed))
        assert not failures, f"{self.name}: {'; '.join(failures)}"


class CaseFile(Case):
    """A module in assembly, as a sketch or in GLSL, with its expectations in comments."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.stem, self._read)
        self.path = path
        self.text = path.read_text(encoding="utf-8")

    @functools.cached_property
    def says(self) -> directives.Directives:
        return directives.Directives(self.text)

    @property
    def options(self) -> dict[str, Any]:
        return json.loads(self.says.first("options", "{}"))

    def _read(self) -> tuple[dict[str, Any], bytes]:
        expected = self.says.for_judge()
        env = expected["env"]
        if self.path.suffix == ".spvasm":
            return _assembled(self.text, expected)
        if self.path.suffix == ".sketch":
            code = re.sub(r"(?m)^;.*", "", self.text)
            return expected, sketches.assemble(code, env, self.says.first("model", "GLCompute"))
        return expected, sketches.glsl(self.text, self.path.suffix[1:], env, *self.says.first("flags", "").split())

    def failures(self, output: bytes, runner: Runner) -> list[str]:
        failures = super().failures(output, runner)
        if not failures and (failures := list(self._text_failures(output))):
            failures.append(f"the output is\n{oracles.disassemble(output)}")
        return failures

    def _text_failures(self, output: bytes) -> Iterator[str]:
        before, after = (oracles.disassemble(module, indent=False) for module in (self.module, output))
        for pattern in self.says.all("lacks"):
            if not re.search(pattern, before, re.M):
                yield f"case: the input has no {pattern!r} to remove"
        for pattern in self.says.all("contains"):
            if not re.search(pattern, after, re.M):
                yield f"contains: no match for {pattern!r}"
        for pattern in self.says.all("lacks") + self.says.all("never"):
            if re.search(pattern, after, re.M):
                yield f"lacks: a match for {pattern!r}"
        for count, pattern in [line.split(" ", 1) for line in self.says.all("count")]:
            if (found := len(re.findall(pattern, after, re.M))) != int(count):
                yield f"count: {found} matches for {pattern!r}, not {count}"

    def check_same_behaviour(self, output: bytes, runner: Runner) -> None:
        """Compare the output with a valid input, unless the case has its own values or can't run."""
        if self.says.all("runs") or "run" in self.expected:
            return
        spec = self.options.get("spec")
        text = oracles.disassemble(output)
        if "OpEntryPoint GLCompute" not in text or "OpTypeImage" in text:
            chosen = {"spec": spec, "entry": self.options.get("entry", ())}
            verdict = spirula.verify(self.module, output, exact=True, target_env=self.env, trials=8, **chosen)
            assert verdict, str(verdict)
            return
        words = directives.words_in(self.says.first("words", ""))
        buffers = {"0.0": words + (WORDS * 4)[len(words) :]}
        for binding in re.findall(r"Binding ([1-9])", oracles.disassemble(self.module)):
            buffers[f"0.{binding}"] = WORDS[::-1] * 4
        job = {"buffers": buffers, "push": WORDS, "spec": spec}
        before = runner.run(self.module, **job)
        assert before != buffers, "the case writes nothing"
        assert runner.run(output, **job) == before


def load(job: str) -> list[CaseFile]:
    """The cases for a job: "opt", "legalize", "reflect", or "." for all."""
    paths = sorted(path for path in (CASES / job).rglob("*") if path.is_file())
    assert paths, f"no cases under {CASES / job}"
    pairs = [path for path in paths if path.suffix == ".json"]
    assert not pairs, f"a case is one file; convert {pairs[0]} with `python -m support.directives`"
    return [CaseFile(path) for path in paths]


def named(name: str) -> CaseFile:
    """A case by its job and its name, such as "opt/volatile-loads-all-stay", whatever its topic."""
    job, stem = name.split("/")
    [path] = (CASES / job).rglob(f"{stem}.*")
    return CaseFile(path)


def load_pairs(folder: Path) -> list[Case]:
    """Cases from outside the project, in the form that `judge.py` describes."""
    sources = sorted(folder.rglob("*.spvasm"))
    assert sources, f"no cases under {folder}"
    return [Case(source.stem, functools.partial(judge.load_case, source)) for source in sources]


def _assembled(text: str, expected: dict[str, Any]) -> tuple[dict[str, Any], bytes]:
    return expected, oracles.assemble(text, expected["env"])


def generated(level: int, seed: int, size: int = 40, dont_inline: float | None = None) -> Case:
    """A random pointer program; `ptrgen` describes the levels."""
    return Case(f"level{level}_{seed:04}", lambda: _assembled(*ptrgen.level_case(level, seed, size, dont_inline)))


def with_untyped_pointers(level: int, seed: int) -> Case:
    def load() -> tuple[dict[str, Any], bytes]:
        text, expected = ptrgen.level_case(level, seed, 40, None)
        return _assembled(untyped.with_untyped_pointers(text), expected)

    return Case(f"untyped{level}_{seed:04}", load)


def tree(depth: int, seed: int = 0, dont_inline: float | None = None) -> Case:
    """A call tree with 2^depth leaves. Lavapipe inlines everything, so run it only up to depth 8."""
    return Case(f"tree{depth}_{seed:04}", lambda: _assembled(*ptrgen.tree_case(depth, seed, dont_inline)))


def graph(level: int, seed: int, size: int = 32, *, has_merges: bool = False) -> Case:
    """A random graph with no merges, or with random ones; `gotogen` describes the levels."""

    def load() -> tuple[dict[str, Any], bytes]:
        text, expected = gotogen.level_case(level, seed, size)
        return _assembled(merges.with_random_merges(text, seed) if has_merges else text, expected)

    return Case(f"graph{level}_{seed:04}", load)
