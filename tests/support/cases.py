"""Judge cases in process. `judge.py` describes the format of a case.

@pytest.mark.parametrize("case", cases.load("opt"), ids=str)
def test_case(case, runner):
    case.check(lambda module: spirula.optimize(module, target_env=case.env), runner)
"""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from support import judge, oracles, ptrgen
from support.vkrun import Runner

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "cases"
SHARED = ROOT.parent / "shared"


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


def from_file(source: Path) -> Case:
    return Case(source.stem, lambda: judge.load_case(source))


def named(name: str) -> Case:
    """One of the project's cases, such as "opt/volatile-loads-all-stay"."""
    return from_file(CASES / f"{name}.spvasm")


def load(folder: str | Path) -> list[Case]:
    """The cases under a folder, which is absolute or within `tests/cases`."""
    sources = sorted((CASES / folder).rglob("*.spvasm"))
    assert sources, f"no cases under {CASES / folder}"
    return [from_file(source) for source in sources]


def _assembled(text: str, expected: dict[str, Any]) -> tuple[dict[str, Any], bytes]:
    return expected, oracles.assemble(text, expected["env"])


def generated(level: int, seed: int, size: int = 40, dont_inline: float | None = None) -> Case:
    """A random pointer program; `ptrgen` describes the levels."""
    return Case(f"level{level}_{seed:04}", lambda: _assembled(*ptrgen.level_case(level, seed, size, dont_inline)))


def tree(depth: int, seed: int = 0, dont_inline: float | None = None) -> Case:
    """A call tree with 2^depth leaves. Lavapipe inlines everything, so run it only up to depth 8."""
    return Case(f"tree{depth}_{seed:04}", lambda: _assembled(*ptrgen.tree_case(depth, seed, dont_inline)))
