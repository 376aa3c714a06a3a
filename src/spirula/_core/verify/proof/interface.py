"""Comparing what two entry points declare: their modes, and the variables that the host and other stages see."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, ExecutionMode, ExecutionModel, ImageFormat, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Annotation, Inst
from spirula._core.semantics.built_ins import built_ins_of
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.decorations import (
    BLOCK_DECORATIONS,
    DEMANDS,
    INTERPOLATION_DECORATIONS,
    LAYOUT_DECORATIONS,
    MEMORY_QUALIFIERS,
    PROMISES,
)
from spirula._core.semantics.images import ImageType, is_image
from spirula._core.semantics.specialization import spec_constants
from spirula._core.semantics.storage import STAGE_CLASSES
from spirula._core.verify.proof.execution.values import WITHOUT_MEANING, Values
from spirula._core.verify.proof.execution.variables import Roots, Subject
from spirula._core.verify.proof.outcome import Mismatch, Proof
from spirula._core.verify.proof.terms.table import CONSTANT, UNDEFINED, Term

_PLACES: Final = [
    Decoration.BuiltIn, Decoration.Location, Decoration.Component, Decoration.Index, Decoration.DescriptorSet,
    Decoration.Binding,
]  # fmt: skip
_BETWEEN_STAGES: Final = [
    *INTERPOLATION_DECORATIONS, Decoration.Patch,
    Decoration.PerVertexKHR, Decoration.PerPrimitiveEXT, Decoration.PassthroughNV, Decoration.Invariant,
    Decoration.XfbBuffer, Decoration.XfbStride, Decoration.Stream,
]  # fmt: skip
# An input with one of these changes the pipeline, even if nothing reads it.
_ACTIVE_DECORATIONS: Final = [Decoration.Sample, Decoration.PassthroughNV]
_ACTIVE_BUILT_INS: Final = (BuiltIn.SampleId, BuiltIn.SamplePosition, BuiltIn.SampleMask)
_MAY_BE_DROPPED: Final = (
    StorageClass.Uniform, StorageClass.UniformConstant, StorageClass.StorageBuffer, StorageClass.PushConstant,
    StorageClass.Private, StorageClass.ShaderRecordBufferKHR, StorageClass.CrossWorkgroup, StorageClass.AtomicCounter,
)  # fmt: skip
_TESTED_DECORATIONS: Final = [*_PLACES, *WITHOUT_MEANING, *PROMISES, *DEMANDS, *BLOCK_DECORATIONS]
_SIZES: Final = (ExecutionMode.LocalSize, ExecutionMode.LocalSizeId)


def compare_interfaces(before: Roots, after: Roots, old: Values, new: Values, pinned: dict[int, int]) -> Proof | None:
    """None if AFTER declares nothing new, and all that matters of what BEFORE declares."""
    return (
        _compare_modes(_modes(before.subject, old), _modes(after.subject, new))
        or _compare_variables(before, after)
        or _compare_defaults(before.subject, after.subject, pinned)
        or _compare_argument_types(before.subject, after.subject)
    )


def _differing(place: str, before: str, after: str) -> Proof:
    proof = Proof(f"the modules differ in {place}: BEFORE {before}, and AFTER {after}")
    proof.mismatch = Mismatch(place, before, after)
    return proof


def _doubtful(reason: str) -> Proof:
    proof = Proof(reason)
    proof.is_beyond_testing = True
    return proof


def _modes(subject: Subject, values: Values) -> dict[object, str]:
    """Each with its spelling, or with none if that depends on specialization constants."""
    modes: dict[object, str] = {}
    for inst in subject.module.memory_model:
        if inst.op == op.MemoryModel:
            modes["memory", inst.args[1].value] = f"the memory model {spell('MemoryModel', inst.args[1].value)}"
    size: list[Term] = []
    for mode in subject.modes:
        kind = mode.args[1].value
        operands = [values.table.index(e.value) if e.is_literal else values.constant(e) for e in mode.args[2:]]
        if kind in _SIZES:
            size = operands
        else:
            modes[kind, tuple(operands)] = _spelled(spell("ExecutionMode", kind), operands)
    for inst in subject.module.globals if size or subject.model == ExecutionModel.GLCompute else []:
        if inst.annotations and inst.is_constant and inst.decoration_value(Decoration.BuiltIn) == BuiltIn.WorkgroupSize:
            size = values.constant(inst).args
    if size:
        modes["size", tuple(size)] = _spelled("LocalSize", size)
    return modes


def _spelled(name: str, operands: list[Term]) -> str:
    is_open = any(each.head.opcode == op.SpecConstant or each.kind == UNDEFINED or each.args for each in operands)
    return "" if is_open else " ".join([name] + [str(each.value) for each in operands if each.kind == CONSTANT])


def _compare_modes(before: dict[object, str], after: dict[object, str]) -> Proof | None:
    lost = [text for key, text in before.items() if key not in after]
    gained = [text for key, text in after.items() if key not in before]
    if "" in lost or "" in gained:
        return _doubtful("an execution mode depends on specialization constants in another way")
    return _differing("the execution modes", _having(lost, gained), _having(gained, lost)) if lost or gained else None


def _having(own: list[str], others: list[str]) -> str:
    return f"has {', '.join(own)}" if own else f"lacks {', '.join(others)}"


def _annotations(variable: Inst) -> list[Annotation]:
    """Its own, and those of the members of its type at any depth."""
    found = list(variable.annotations)
    types = [without_arrays(variable.data_type)]
    seen = set(types)
    for each in types:
        found += each.annotations
        for member in each.members if each.op == op.TypeStruct else []:
            if without_arrays(member) not in seen:
                seen.add(without_arrays(member))
                types.append(without_arrays(member))
    return found


def _listed(variable: Inst, kinds: list[int]) -> list[str]:
    texts = [
        " ".join([spell("Decoration", each.kind)] + [_operand(each, arg.value) for arg in each.args])
        + ("" if each.member < 0 else f" on member {each.member}")
        for each in _annotations(variable)
        if each.kind in kinds
    ]
    return sorted(texts)


def _operand(annotation: Annotation, value: int) -> str:
    return spell("BuiltIn", value) if annotation.kind == Decoration.BuiltIn else str(value)


def _place(variable: Inst) -> str:
    places = [each for each in _listed(variable, _PLACES) if each not in ("Component 0", "Index 0")]
    return ", ".join([spell("StorageClass", variable.storage_class), *places])


def _must_stay(variable: Inst) -> bool:
    storage = variable.storage_class
    if storage == StorageClass.Input:
        is_active = any(each in _ACTIVE_BUILT_INS for each in built_ins_of(variable))
        return is_active or len(_listed(variable, _ACTIVE_DECORATIONS)) > 0
    if storage == StorageClass.Workgroup:
        return variable.data_type.has_decoration(Decoration.Block)
    return storage not in _MAY_BE_DROPPED and storage not in (StorageClass.RayPayloadKHR, StorageClass.CallableDataKHR)


def _is_free_to_read(variable: Inst, before: Roots) -> bool:
    """Whether it is a built-in input that BEFORE doesn't declare, and that changes nothing by being declared."""
    is_built_in = variable.storage_class == StorageClass.Input and variable.has_decoration(Decoration.BuiltIn)
    return is_built_in and not _must_stay(variable) and _place(variable) not in [_place(each) for each in before.of]


def _compare_variables(before: Roots, after: Roots) -> Proof | None:
    old_roots, new_roots = set(before.of.values()), set(after.of.values())
    gained = [each for each, root in after.of.items() if root not in old_roots and not _is_free_to_read(each, before)]
    lost = [each for each, root in before.of.items() if root not in new_roots]
    old_places = {_place(each): each for each in before.of} if gained else {}
    old_places.update({_place(each): each for each in lost} if gained else {})
    doubts = [_compare_variable(old_places.get(_place(each)), each) for each in gained]
    for variable in lost:
        if variable.storage_class == StorageClass.Output and variable in before.subject.unlisted:
            doubts.append(Proof(f"AFTER lacks {quoted(variable)}"))  # That is a loss only if BEFORE gets to write it.
        elif _must_stay(variable) and _place(variable) not in [_place(each) for each in after.of]:
            is_certain = variable.storage_class == StorageClass.Input or variable in before.subject.used
            is_certain = is_certain and variable.storage_class in (StorageClass.Input, StorageClass.Output)
            where = f"{quoted(variable)} ({_place(variable)})"
            doubt = Proof(f"AFTER lacks {where}")
            # The next stage may declare it, even if nothing writes it.
            doubt.is_beyond_testing = variable.storage_class == StorageClass.Output and not built_ins_of(variable)
            doubts.append(_differing(where, "has it", "lacks it") if is_certain else doubt)
        elif _must_stay(variable) and not gained:
            doubts.append(Proof(f"AFTER lacks {quoted(variable)}"))
    certain = [each for each in doubts if each.mismatch is not None]
    untestable = [each for each in doubts if each.is_beyond_testing]
    return (certain or untestable or doubts)[0] if doubts else None


def _compare_variable(old: Inst | None, new: Inst) -> Proof:
    storage, where = new.storage_class, f"{quoted(new)} ({_place(new)})"
    if old is None:
        if (
            storage == StorageClass.Output
            and _listed(new, _PLACES)
            and without_arrays(new.data_type).op != op.TypeStruct
        ):
            return _differing(where, "lacks it", "has it")
        return _doubtful(f"only AFTER uses {where}") if _listed(new, _PLACES) else Proof(f"only AFTER uses {where}")
    if storage == StorageClass.Input or storage == StorageClass.Output:
        had, has = _listed(old, _BETWEEN_STAGES), _listed(new, _BETWEEN_STAGES)
        lost, gained = [each for each in had if each not in has], [each for each in has if each not in had]
        if lost or gained:
            return _differing(where, _having(lost, gained), _having(gained, lost))
    if any(each not in _listed(new, MEMORY_QUALIFIERS) for each in _listed(old, MEMORY_QUALIFIERS)):
        return _doubtful(f"{where} is no longer volatile, coherent or aliased")
    if any(each not in _listed(old, PROMISES) for each in _listed(new, PROMISES)):
        return _doubtful(f"{where} has gained {', '.join(_listed(new, PROMISES))}")
    if _told_to_the_pipeline(old) != _told_to_the_pipeline(new):
        return _doubtful(f"{where} has another decoration")
    if _image_format(old) != _image_format(new):
        return _doubtful(f"{where} has another format")
    return Proof(f"{where} has another type, layout or decoration")


def _image_format(variable: Inst) -> int:
    held = without_arrays(variable.data_type)
    return ImageType(held).format if is_image(held) else ImageFormat.Unknown


def _told_to_the_pipeline(variable: Inst) -> list[str]:
    """The decorations that a test doesn't act on. Between stages, an offset is a place in the transform feedback."""
    known = _TESTED_DECORATIONS if variable.storage_class in STAGE_CLASSES else _TESTED_DECORATIONS + LAYOUT_DECORATIONS
    return _listed(variable, [each.kind for each in _annotations(variable) if each.kind not in known])


def _compare_defaults(before: Subject, after: Subject, pinned: dict[int, int]) -> Proof | None:
    """A test varies the constants, so it may never see their defaults."""
    olds = spec_constants(before.module)
    for spec_id, news in spec_constants(after.module).items():
        defaults = [each.value for each in olds.get(spec_id, [])]
        if defaults and spec_id not in pinned and news[0].value not in defaults:
            place = f"the default of specialization constant {spec_id}"
            return _differing(place, f"has the bits {defaults[0]:#x}", f"has the bits {news[0].value:#x}")
    return None


def _compare_argument_types(before: Subject, after: Subject) -> Proof | None:
    """An OpenCL driver answers the host's questions about a kernel's arguments from these strings."""
    if before.model != ExecutionModel.Kernel:
        return None
    kept = {inst.text for inst in after.module.sources if inst.op == op.String}
    for inst in before.module.sources:
        if inst.op == op.String and inst.text.startswith("kernel_arg_type") and inst.text not in kept:
            return _doubtful("AFTER lacks the strings that describe the kernel's arguments")
    return None
