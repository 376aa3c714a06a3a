"""Reading NonSemantic.Shader.DebugInfo.100 and OpenCL.DebugInfo.100, which number their instructions alike.

Where the first has a constant the second has a literal; either way the number is in `value`.
"""

from __future__ import annotations

from spirula._core.grammar import SourceLanguage, cldebug, debug, op
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import extended_set_of, is_extended
from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst, Location

_SETS: Final = 3  # The third is their common ancestor, DebugInfo.
# Within a function these are part of a `Location`, and no instructions of their own.
DEBUG_MARKERS: Final[OpSet] = OpSet(
    debug.DebugLine,
    debug.DebugNoLine,
    *[kind + index * tables.OPS_PER_SET for kind in (debug.DebugScope, debug.DebugNoScope) for index in range(_SETS)],
)


def is_debug(inst: Inst) -> bool:
    return debug.BASE <= inst.op < debug.BASE + _SETS * tables.OPS_PER_SET


def debug_kind(inst: Inst) -> int:
    """The `debug.` opcode of an instruction from any of the debug sets, or -1."""
    if not is_debug(inst):
        return -1
    return debug.BASE + (inst.op - debug.BASE) % tables.OPS_PER_SET


def same_set(inst: Inst, kind: int) -> int:
    """The opcode of the `debug.` instruction `kind` in the set that `inst` comes from."""
    return inst.op - debug_kind(inst) + kind


def is_older_debug(inst: Inst) -> bool:
    """Whether the instruction is from one of the two sets that have literal operands."""
    return cldebug.BASE <= inst.op < debug.BASE + _SETS * tables.OPS_PER_SET


def is_non_semantic(inst: Inst) -> bool:
    """Whether the instruction is from an extended set that can be removed without changing behaviour."""
    if inst.op == op.ExtInst or inst.op == op.ExtInstWithForwardRefsKHR:
        return inst.args[0].text.startswith("NonSemantic.")
    return is_extended(inst.op) and (is_debug(inst) or extended_set_of(inst.op).is_non_semantic)


def source_position(loc: Location | None) -> tuple[str, int, int]:
    """File, line and column; empty and zero where unknown."""
    if loc is None:
        return "", 0, 0
    marker = loc.debug_line
    if marker is not None:
        source = marker.args[0]
        file = source.args[0] if source.op == debug.DebugSource else source
        return _string(file), marker.args[1].value, marker.args[3].value
    marker = loc.line
    if marker is not None:
        return _string(marker.args[0]), marker.args[1].value, marker.args[2].value
    return "", 0, 0


def _string(inst: Inst) -> str:
    return inst.text if inst.op == op.String else ""


def is_from_hlsl(module: Module) -> bool:
    languages = [inst.args[0] for inst in module.sources if inst.op == op.Source]
    if module.imports:
        languages += [inst.args[3] for inst in module.globals if debug_kind(inst) == debug.DebugCompilationUnit]
    return any(language.value == SourceLanguage.HLSL for language in languages)
