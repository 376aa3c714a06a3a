"""A family of rules, and the checks that apply them."""

from __future__ import annotations

from spirula._core.hints import Callable, final
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.rule import Rule

InstructionCheck = Callable[[Context, Inst], None]
ModuleCheck = Callable[[Context], None]


@final
class Family:
    """`title` heads its rules in the documentation. `families.every_family` lists them all."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.rules: list[Rule] = []
        self.instruction_checks: list[tuple[InstructionCheck, list[int]]] = []
        self.module_checks: list[ModuleCheck] = []

    def rule(
        self,
        name: str,
        summary: str,
        vuid: str = "",
        *,
        help: str = "",
        spec_only: bool = False,
        fixable: bool = False,
        spoils: bool = True,
        stops_passes: bool = False,
    ) -> Rule:
        made = Rule(name, summary, vuid, help, spec_only=spec_only, fixable=fixable, spoils=spoils)
        made.stops_passes = stops_passes
        self.rules.append(made)
        return made

    def on(self, check: InstructionCheck, *opcodes: int) -> None:
        """Run the check on each instruction with one of these opcodes. `driver` says what it may assume."""
        self.instruction_checks.append((check, list(opcodes)))

    def after(self, check: ModuleCheck) -> None:
        """Run the check once, after those on instructions. `driver` says what it may assume."""
        self.module_checks.append(check)
