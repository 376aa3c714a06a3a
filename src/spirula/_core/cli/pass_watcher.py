"""`--validate-after-all`, `--print-all` and `--time-report`: ways to watch the optimizer at work."""

from __future__ import annotations

import sys
import time

from spirula._core.api.disassemble import disassemble
from spirula._core.cli.terminal import for_terminal, say
from spirula._core.errors import InternalError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.ir.describe import explain
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.optimize.values.disguise import disguise_invalid_constants
from spirula._core.validate.gate import errors_in


class PassWatcher:
    """Times each step from the end of the one before, apart from its own printing and validating."""

    def __init__(self, target: Target, *, validates: bool, prints: bool) -> None:
        self._target = target
        self._validates = validates
        self._prints = prints
        self.errors: list[Problem] = []  # of the step that broke the module
        self._last_seen = b""
        self._seconds: dict[str, float] = {}
        self._since = time.perf_counter()

    def finished(self, step: str, module: Module | None = None) -> None:
        self._seconds[step] = self._seconds.get(step, 0.0) + time.perf_counter() - self._since
        if module is not None and (self._validates or self._prints):
            self._inspect(step, write_module(module))
        self._since = time.perf_counter()

    def show_times(self) -> None:
        total = sum(self._seconds.values())
        rows = [*self._seconds.items(), ("total", total)]
        say("\n".join(f"{step:<20}{1000 * seconds:>10.2f} ms{seconds / total:>6.0%}" for step, seconds in rows))

    def _inspect(self, step: str, binary: bytes) -> None:
        if binary == self._last_seen:
            return
        self._last_seen = binary
        if self._prints:
            print(f"; After {step}\n{for_terminal(disassemble(binary, header=False))}", file=sys.stderr)
        if self._validates and (errors := self._errors(binary)):
            self.errors = errors
            raise InternalError(f"this is a bug in Spirula: the module is invalid after {step}\n{explain(errors[0])}")

    def _errors(self, binary: bytes) -> list[Problem]:
        """But for those that the optimizer's last step is there to remove."""
        module = read_module(binary)
        errors = errors_in(module, self._target)
        if not errors or module.problems:
            return errors
        for function in module.functions:
            disguise_invalid_constants(module, function)
        return errors_in(read_module(write_module(module)), self._target)
