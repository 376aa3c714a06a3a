"""The rules that the reader applies, because a module that breaks them has no form in the IR."""

from __future__ import annotations

from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.validate.engine.family import Family

FAMILY: Final[Family] = Family("Reading")
FAMILY.rule("unreadable-input", "The input is SPIR-V, and each instruction has the operands that the grammar gives it.")
FAMILY.rule(
    "id-bound",
    "Every id is below the header's bound.",
    help="raise the bound in the header; `spirula dis` and then `spirula as` works it out afresh",
)
FAMILY.rule("id-redefined", "An id is defined once.", help="give one of the definitions an id of its own")
FAMILY.rule("id-undefined", "Every id that is used is defined.", help="define it, or check its spelling")
FAMILY.rule("literal-high-bits", "A literal narrower than its words is zero- or sign-extended.")
FAMILY.rule(
    "module-layout",
    "Sections are in order, and functions are made of whole blocks.",
    help="move it to its section: capabilities, extensions, imports, the memory model, entry points, modes, sources,"
    " names, decorations, declarations, functions",
)
FAMILY.rule("block-terminator", "A block ends with a terminator.", help="end the block with a branch or a return")
FAMILY.rule("decoration-group", "Group decorations apply a group to things that are not groups.")
FAMILY.rule(
    "type-size",
    "A type has at most 16,384 bits, components or columns: Spirula's limit.",
    spec_only=True,
    stops_passes=True,
)


def is_intact(module: Module) -> bool:
    """Whether the reader's problems, if any, leave every instruction in its place and every id with one meaning."""
    return not any(problem.rule == "id-redefined" or breaks_function(problem) for problem in module.problems)


def breaks_function(problem: Problem) -> bool:
    return problem.rule == "block-terminator" or (problem.rule == "module-layout" and not comes_late(problem))


def comes_late(problem: Problem) -> bool:
    """Whether it is about a name, a decoration or the like after its section, which the reader files all the same."""
    return problem.rule == "module-layout" and " must come before the module's " in problem.message
