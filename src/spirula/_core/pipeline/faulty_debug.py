"""Debug info that is invalid needn't stop the work, if the user has asked for it to be removed anyway."""

from __future__ import annotations

from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar import SourceLanguage, op
from spirula._core.ir.debuginfo import is_debug, is_non_semantic, is_older_debug
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.problem import Problem
from spirula._core.legalize.needs import is_from_hlsl
from spirula._core.optimize.module.stripping import strip_debug_info, strip_non_semantic
from spirula._core.pipeline.keywords import BuildOptions


def without_faulty_debug(binary: bytes, errors: list[Problem], keywords: BuildOptions) -> bytes | None:
    """None unless one of the `errors` is in what is to be stripped. Names stay for now, for messages and options."""
    if not any(problem.inst is not None and _will_go(problem.inst, keywords) for problem in errors):
        return None
    module = read_module(binary)
    if module.problems:
        return None
    was_hlsl = is_from_hlsl(module)
    if keywords.get("strip_nonsemantic"):
        strip_non_semantic(module)
    if keywords.get("strip_debug"):
        strip_debug_info(module)
    if was_hlsl and not is_from_hlsl(module):  # Legalizing goes by this.
        module.sources.append(Inst(op.Source, NOTHING, [literal(SourceLanguage.HLSL), literal(0)]))
    return write_module(module)


def _will_go(inst: Inst, keywords: BuildOptions) -> bool:
    if keywords.get("strip_debug") and (is_debug(inst) or inst.op == op.Line or inst.op == op.Source):
        return True
    return bool(keywords.get("strip_nonsemantic")) and is_non_semantic(inst) and not is_older_debug(inst)
