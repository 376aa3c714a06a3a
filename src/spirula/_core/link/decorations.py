"""The decorations of something that two modules both declare.

    a.spv  %buffer  NonWritable Restrict
    b.spv  %buffer  Coherent Restrict          →          %buffer  Coherent Restrict

A promise lets a driver assume more, so it holds only if both sides keep it. A demand makes a driver more careful, so it
holds if either side makes it. Any other decoration says what the thing is, and the two must not contradict each other.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, FunctionControl, FunctionParameterAttribute, op, specs
from spirula._core.hints import Final
from spirula._core.ir.nodes import Annotation, Inst
from spirula._core.link.joined import annotation_key
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.decorations import DEMANDS, LAYOUT_DECORATIONS, NOTES, PROMISES

_PROMISED_ATTRIBUTES: Final = (
    FunctionParameterAttribute.NoAlias,
    FunctionParameterAttribute.NoCapture,
    FunctionParameterAttribute.NoWrite,
    FunctionParameterAttribute.NoReadWrite,
)
_EXTENSIONS: Final = (FunctionParameterAttribute.Zext, FunctionParameterAttribute.Sext)
_EFFECTS: Final = FunctionControl.Pure | FunctionControl.Const


def missing_from(inst: Inst, annotations: tuple[Annotation, ...]) -> list[Annotation]:
    present = {annotation_key(annotation) for annotation in inst.annotations}
    return [annotation for annotation in annotations if annotation_key(annotation) not in present]


def reconcile(survivor: Inst, other: Inst) -> None:
    """Give `survivor` the promises and demands that are right for the users of both, and any layout that it lacks."""
    broken = {
        annotation for annotation in missing_from(other, survivor.annotations) if _is_promise(survivor, annotation)
    }
    added = [a for a in missing_from(survivor, other.annotations) if a.kind in DEMANDS or a.kind in LAYOUT_DECORATIONS]
    if broken or added:
        survivor.annotations = tuple([each for each in survivor.annotations if each not in broken] + added)


def _is_promise(inst: Inst, annotation: Annotation) -> bool:
    if annotation.kind == Decoration.FuncParamAttr:
        return annotation.value in _PROMISED_ATTRIBUTES
    if annotation.kind == Decoration.Alignment or annotation.kind == Decoration.AlignmentId:
        # A variable, or the copy that ByVal makes, is placed as this asks.
        return inst.op == op.FunctionParameter and FunctionParameterAttribute.ByVal not in _attributes(inst)
    return annotation.kind in PROMISES


def _attributes(inst: Inst) -> list[int]:
    return [annotation.value for annotation in inst.annotations if annotation.kind == Decoration.FuncParamAttr]


def join_declarations(survivor: Inst, other: Inst) -> str:
    """For a symbol or a parameter, where one side may say less than the other. Returns the contradiction, if any."""
    for annotation in missing_from(survivor, other.annotations):
        kind = annotation.kind
        if kind == Decoration.LinkageAttributes or kind in DEMANDS or _is_promise(other, annotation):
            continue
        rival = survivor.decoration(kind)
        if rival is None or kind == Decoration.FuncParamAttr:
            survivor.annotate(annotation)
        elif kind == Decoration.Alignment:
            survivor.undecorate(kind)
            survivor.decorate(kind, max(annotation.value, rival.value))
        elif kind not in NOTES and annotation.op != op.DecorateId:
            return f"{specs.spell('Decoration', kind)} {annotation.value} against {rival.value}"
    reconcile(survivor, other)
    attributes = _attributes(survivor)
    return "both Zext and Sext" if all(each in attributes for each in _EXTENSIONS) else ""


def joined_effects(control: int, other: int) -> int:
    """A function control with the promises that the other one makes too. Const promises all that Pure does."""
    if control & _EFFECTS == 0 or control & other & FunctionControl.Const:
        return control
    return control & ~_EFFECTS | (FunctionControl.Pure if other & _EFFECTS else 0)


def innermost(of_type: Inst) -> Inst:
    return without_arrays(of_type).resolved()


def holds_throughout(variable: Inst, kind: int) -> bool:
    """Front ends say this on the variable, or on each member of its block."""
    if variable.has_decoration(kind):
        return True
    block = innermost(variable.data_type)
    marked = {annotation.member for annotation in block.annotations if annotation.kind == kind}
    return block.op == op.TypeStruct and 0 < len(block.members) == len(marked)


def shared_access(first: Inst, second: Inst) -> list[int]:
    """Ask before the variables' types merge. A device may need these promises, wherever each side has put them."""
    kinds = [Decoration.NonWritable, Decoration.NonReadable]
    return [kind for kind in kinds if holds_throughout(first, kind) and holds_throughout(second, kind)]


def restore_access(variable: Inst, kinds: list[int]) -> None:
    for kind in kinds:
        if not holds_throughout(variable, kind):
            variable.decorate(kind)
