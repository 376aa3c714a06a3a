"""Build both forms of a program in each mode, and judge the outputs on lavapipe.

The expected buffers are those of the unoptimized GLSL form on lavapipe. The evaluator must find the same ones:
otherwise lavapipe is wrong about the program, and the outputs are only validated.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

import spirula
from support import cases, oracles
from support.generators.lanegen import glsl, raw
from support.generators.lanegen import program as tree
from support.generators.lanegen.evaluator import evaluate
from support.vkrun import Runner

FORMS = {"glsl": glsl.assembly, "raw": raw.assembly}
MODES = {"O": {"level": "O"}, "Os": {"level": "Os"}, "inline-none": {"inline": "none"}}


@dataclass
class Failure:
    form: str
    mode: str
    reason: str
    output: bytes | None

    def __str__(self) -> str:
        return f"{self.form} {self.mode}: {' '.join(self.reason.split())[:300]}"


class Trial:
    def __init__(self, program: tree.Program, runner: Runner) -> None:
        self.program, self.runner = program, runner
        self.verdicts: dict[tuple[str, bytes], str] = {}
        self.texts = {form: write(program) for form, write in FORMS.items()}
        self.modules = {form: oracles.assemble(text, glsl.ENV) for form, text in self.texts.items()}
        run = {"groups": [tree.GROUPS, 1, 1], "buffers": program.buffers, "expect": evaluate(program)}
        self.expected = {"env": glsl.ENV, "run": run}
        for form, flags in (("glsl", ()), ("raw", ("--before-hlsl-legalization",))):
            error = oracles.validate(self.modules[form], glsl.ENV, *flags)
            assert error is None, f"the generator's {form} form is invalid: {error}"
        self.driver_is_right = not self.judge("glsl", self.modules["glsl"])
        if not self.driver_is_right:
            del self.expected["run"]
            self.verdicts.clear()

    def judge(self, form: str, output: bytes) -> str:
        """What is wrong with an output, if anything. Two modes often make the same one."""
        if (form, output) not in self.verdicts:
            case = cases.Case(form, lambda: (self.expected, self.modules[form]))
            self.verdicts[form, output] = "; ".join(case.failures(output, self.runner))
        return self.verdicts[form, output]

    def failure(self, form: str, mode: str) -> Failure | None:
        try:
            output = spirula.build(self.modules[form], target_env=glsl.ENV, **MODES[mode]).binary
        except spirula.SpirulaError as error:
            return Failure(form, mode, f"refused: {error}", None)
        reason = self.judge(form, output)
        return Failure(form, mode, reason, output) if reason else None

    def failures(self) -> list[Failure]:
        return [failure for form in FORMS for mode in MODES if (failure := self.failure(form, mode))]

    def save(self, folder: Path, failures: list[Failure]) -> None:
        """Write the source, the wrong outputs, and each form as a case for the judge."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "source.comp").write_text(glsl.source(self.program), encoding="utf-8")
        for form, text in self.texts.items():
            (folder / f"{form}.spvasm").write_text(text, encoding="utf-8")
            (folder / f"{form}.json").write_text(json.dumps(self.expected), encoding="utf-8")
        for failure in failures:
            if failure.output:
                (folder / f"{failure.form}-{failure.mode}.spv").write_bytes(failure.output)
