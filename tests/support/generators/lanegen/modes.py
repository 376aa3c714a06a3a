"""The execution modes of a program, as assembly that both emitters put into their modules."""

from __future__ import annotations

from dataclasses import dataclass, field

from support.generators.lanegen.program import Program


@dataclass
class ModeLines:
    capabilities: list[str] = field(default_factory=list)
    extensions: list[str] = field(default_factory=list)
    modes: list[str] = field(default_factory=list)


def mode_lines(program: Program) -> ModeLines:
    """The module must define %main, and %half, %float and %uint_0 if it has float modes."""
    lines = ModeLines()
    if program.reconverges:
        lines.extensions.append('OpExtension "SPV_KHR_maximal_reconvergence"')
        lines.modes.append("OpExecutionMode %main MaximallyReconvergesKHR")
    for mode, width in program.float_modes:
        if mode == "FPFastMathDefault":
            lines.capabilities.append("OpCapability FloatControls2")
            lines.extensions.append('OpExtension "SPV_KHR_float_controls2"')
            lines.modes.append(f"OpExecutionModeId %main {mode} {'%half' if width == 16 else '%float'} %uint_0")
        else:
            lines.capabilities.append(f"OpCapability {mode}")
            lines.modes.append(f"OpExecutionMode %main {mode} {width}")
    lines.capabilities = list(dict.fromkeys(lines.capabilities))
    return lines
