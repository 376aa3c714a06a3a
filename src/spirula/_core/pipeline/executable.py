"""Reading a module in order to execute it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from spirula._core.errors import SpirulaError
from spirula._core.grammar import op
from spirula._core.grammar.opset import OFFSET_CHAINS
from spirula._core.ir.debuginfo import is_from_hlsl
from spirula._core.ir.describe import input_error
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.legalize.blame import is_structural, may_fold_away, passes_other_data
from spirula._core.legalize.needs import is_about_listing, speculates
from spirula._core.pipeline.record import Record
from spirula._core.pipeline.steps import read_unvalidated, read_well_formed
from spirula._core.semantics.images import all_but_format
from spirula._core.validate.driver import find_problems
from spirula._core.validate.gate import errors_in
from spirula._core.validate.instructions.signatures import STRICT_OPERAND

_MISMATCHES = (STRICT_OPERAND.name, "return-type", "phi-type", "load-type", "store-type")


class Executable(Record):
    """It `is_raw` if it has errors that the interpreter doesn't mind, or comes straight from DXC's front end."""

    binary: bytes
    module: Module
    is_raw: bool


def read_executable(binary: bytes, target: Target, what: str = "the module", *, skip_validation: bool) -> Executable:
    """What legalization would fix is let pass, and so is all that DXC leaves for it in code that nothing uses."""
    module = read_unvalidated(binary, target) if skip_validation else read_well_formed(binary)
    errors = [] if skip_validation else errors_in(module, target)
    if any(map(is_about_listing, errors)):
        from spirula._core.legalize.structure.listing import relisted

        if ordered := relisted(binary, target, errors):
            return read_executable(ordered, target, what, skip_validation=False)
    lasting = _lasting(errors)
    if lasting and not _may_be_unused(module, lasting, errors):
        raise input_error(f"{what} is not valid for {target.env}", lasting)
    return Executable(binary, module, bool(errors) or (not skip_validation and speculates(module)))


@contextmanager
def blaming_invalid(modules: list[Module], target: Target) -> Iterator[None]:
    """The interpreter trusts types. If it trips over a module whose errors were let pass, those are the cause."""
    try:
        yield
    except (SpirulaError, MemoryError, OSError):
        raise
    except Exception:
        for module in modules:
            problems = find_problems(module, target)
            lasting = _lasting([problem for problem in problems if not problem.is_warning])
            if lasting := lasting or _ill_typed(problems):
                raise input_error("the module is too broken to execute", lasting) from None
        raise


def _lasting(errors: list[Problem]) -> list[Problem]:
    unfixable = [problem for problem in errors if not problem.is_fixable]
    return [problem for problem in unfixable if not _is_pointer_arithmetic(problem) and not _mistypes_image(problem)]


def _may_be_unused(module: Module, lasting: list[Problem], errors: list[Problem]) -> bool:
    is_raw = is_from_hlsl(module) and (len(lasting) < len(errors) or may_fold_away(lasting))
    return is_raw and not any(map(is_structural, lasting))


def _ill_typed(problems: list[Problem]) -> list[Problem]:
    """The operands that are only warned of, because spirv-val lets them pass, or that are left to legalization."""
    found = [problem for problem in problems if problem.rule in _MISMATCHES or passes_other_data(problem)]
    for problem in found:
        problem.is_warning, problem.help = False, ""
    return found


def _is_pointer_arithmetic(problem: Problem) -> bool:
    return problem.rule == "missing-capability" and problem.inst is not None and problem.inst.op in OFFSET_CHAINS


def _mistypes_image(problem: Problem) -> bool:
    """DXC gives the format of `vk::image_format` to the variable, and not to its loads."""
    load = problem.inst
    if problem.rule != "load-type" or load is None or not load.type.op == load.pointer.type.pointee.op == op.TypeImage:
        return False
    return all_but_format(load.type) == all_but_format(load.pointer.type.pointee)
