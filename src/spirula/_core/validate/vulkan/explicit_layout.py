"""Which memory must have an explicit layout, by which rules, and which must not have one.

A layout is judged once for each type and set of rules, by walking the pointer types. Only when one is at fault are the
instructions searched, since a pointer type that nothing uses may point to anything.
"""

from __future__ import annotations

from spirula._core.analysis.layout import BASE, EXTENDED, SCALAR, UNKNOWN, Layout
from spirula._core.grammar import Capability, Decoration, StorageClass, op
from spirula._core.grammar.opset import UNTYPED_CHAINS, VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import WHOLE, Annotation, Inst
from spirula._core.ir.problem import NO_OPERAND, Problem
from spirula._core.semantics import contents
from spirula._core.semantics.decorations import LAYOUT_BY_ID, LAYOUT_DECORATIONS
from spirula._core.semantics.storage import LAID_OUT_CLASSES
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.vulkan.block_layout import BOOLEAN, DETAIL, MISSING, Device, Fault, Judge

FAMILY: Final[Family] = Family("Vulkan: explicit layout")
_FORBIDDEN: Final = FAMILY.rule(
    "layout-forbidden", "Memory that the application can't see has no explicit layout.", "None-10684", fixable=True
)

_RULE_NAMES: Final = ["scalar", "std430", "std140"]


@final
class _Checker:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.device = Device(context.target, _handle_size(context), has_heaps=context.has(Capability.DescriptorHeapEXT))
        self.layout = Layout(self.device.least_value)
        self.judges: list[Judge] = []
        self.faults: dict[tuple[int, Inst], Fault | None] = {}

    def rules_for(self, storage_class: int, data_type: Inst) -> int:
        target = self.context.target
        if (
            target.workgroup_scalar_block_layout
            if storage_class == StorageClass.Workgroup
            else target.scalar_block_layout
        ):
            return SCALAR
        is_uniform = storage_class == StorageClass.Uniform and not target.uniform_buffer_standard_layout
        is_storage = contents.without_arrays(data_type).has_decoration(Decoration.BufferBlock)
        return EXTENDED if is_uniform and not is_storage else BASE

    def judge(self, rules: int, *, is_exact: bool) -> Judge:
        for judge in self.judges:
            if judge.rules == rules and judge.is_exact == is_exact:
                return judge
        context = self.context
        is_relaxed = context.target.relax_block_layout or context.target.api_version >= 11
        judge = Judge(self.layout, self.device, context.structs, rules, is_relaxed=is_relaxed, is_exact=is_exact)
        self.judges.append(judge)
        return judge

    def fault_under(self, rules: int, data_type: Inst) -> Fault | None:
        if (rules, data_type) not in self.faults:
            fault = self.judge(rules, is_exact=True).first_fault(data_type)
            if fault is not None:
                fault.rule = fault.rule if fault.rule.spec_only else DETAIL
                fault = self.judge(rules, is_exact=False).first_fault(data_type) or fault
                if fault.rule is not MISSING and self.context.contents(fault.inst) & contents.BOOLEAN:
                    fault.rule = BOOLEAN
            self.faults[rules, data_type] = fault
        return self.faults[rules, data_type]

    def fault_in(self, storage_class: int, data_type: Inst) -> Fault | None:
        """Behind an address, an array of blocks is no array of descriptors, so it needs a stride like any other."""
        is_physical = storage_class == StorageClass.PhysicalStorageBuffer
        if is_physical and data_type.is_array and self.layout.array_stride(data_type) == UNKNOWN:
            return Fault(MISSING, data_type, "has no ArrayStride")
        return self.fault_under(self.rules_for(storage_class, data_type), data_type)

    def check_memory(self, inst: Inst, storage_class: int, data_type: Inst) -> None:
        context = self.context
        is_untyped = inst.type.op == op.TypeUntypedPointerKHR
        is_shared_block = storage_class == StorageClass.Workgroup and (is_untyped or contents.is_block(data_type))
        is_heap = storage_class == StorageClass.UniformConstant and is_untyped
        if storage_class in LAID_OUT_CLASSES or is_shared_block or is_heap:
            fault = None if context.target.skip_block_layout else self.fault_in(storage_class, data_type)
            if fault is not None:
                rules = self.rules_for(storage_class, data_type)
                self.explain(self.report(fault), inst, storage_class, rules, data_type)
        elif _forbids_layout(context, storage_class, data_type):
            owner, annotation = _find_layout(context, data_type)
            is_on_descriptors = storage_class == StorageClass.UniformConstant and owner.is_array
            if is_on_descriptors and annotation.kind == Decoration.Offset:
                return  # which means nothing there, and spirv-val passes over it
            storage = spell("StorageClass", storage_class)
            message = f"{quoted(inst)} is in {storage} memory, but {quoted(owner)} has an explicit layout"
            problem = context.report(_FORBIDDEN, owner, message, annotation=annotation)
            problem.context = [inst]
            may_overlap = storage_class == StorageClass.Workgroup and context.has(
                Capability.WorkgroupMemoryExplicitLayoutKHR
            )
            if may_overlap and contents.is_block(contents.without_arrays(data_type)):
                problem.is_fixable = False  # Shared blocks overlap, which they wouldn't without their layouts.
                problem.help = "declare one shared block, with the array inside it"

    def check_message(self, data_type: Inst) -> None:
        fault = self.fault_under(SCALAR, data_type)
        if fault is not None:
            self.report(fault).notes.append("it is the message of an OpAbortKHR, under scalar rules")

    def report(self, fault: Fault) -> Problem:
        subject = quoted(fault.inst)
        if fault.member != WHOLE:
            name = fault.inst.member_name(fault.member)
            subject = f"member {f'`{name}`' if name else fault.member} of {subject}"
        operand = NO_OPERAND if fault.member == WHOLE else fault.member
        return self.context.report(fault.rule, fault.inst, f"{subject} {fault.message}", operand, vuid=fault.vuid)

    def explain(self, problem: Problem, inst: Inst, storage_class: int, rules: int, data_type: Inst) -> None:
        problem.place = inst
        problem.notes.append(
            f"{quoted(inst)} puts it in {spell('StorageClass', storage_class)} memory, under {_RULE_NAMES[rules]} rules"
        )
        if rules == EXTENDED and self.fault_under(BASE, data_type) is None:
            problem.help = "pass `--uniform-buffer-standard-layout` if the device has uniformBufferStandardLayout"
        elif rules != SCALAR and self.fault_under(SCALAR, data_type) is None:
            flag = "--workgroup-scalar" if storage_class == StorageClass.Workgroup else "--scalar"
            problem.help = f"pass `{flag}-block-layout` if the device has that feature"

    def is_suspect(self, pointer: Inst) -> bool:
        """Whether an instruction other than a global variable could bring this type's pointee into question."""
        if not self.context.is_sound(pointer):
            return False
        if pointer.storage_class == StorageClass.PhysicalStorageBuffer:
            return self.fault_in(pointer.storage_class, pointer.pointee) is not None
        return pointer.storage_class == StorageClass.Function and _forbids_layout(
            self.context, StorageClass.Function, pointer.pointee
        )


def _handle_size(context: Context) -> int:
    for inst in context.module.memory_model:
        if inst.op == op.SamplerImageAddressingModeNV:
            return inst.args[0].value // 8
    return 0


def _forbids_layout(context: Context, storage_class: int, data_type: Inst) -> bool:
    held = context.contents(data_type)
    if storage_class == StorageClass.Function or storage_class == StorageClass.Private:
        return context.version > VERSION_1_4 and held & (contents.EXPLICIT_LAYOUT | contents.BLOCK) != 0
    is_hidden = storage_class == StorageClass.Workgroup or storage_class == StorageClass.UniformConstant
    return is_hidden and held & contents.EXPLICIT_LAYOUT != 0


def _find_layout(context: Context, data_type: Inst) -> tuple[Inst, Annotation]:
    """The outermost decoration that gives a type an explicit layout."""
    while True:
        for annotation in data_type.annotations:
            is_block = annotation.kind == Decoration.Block or annotation.kind == Decoration.BufferBlock
            if is_block or annotation.kind in LAYOUT_DECORATIONS or annotation.kind in LAYOUT_BY_ID:
                return data_type, annotation
        for part in data_type.args:
            if context.contents(part) & (contents.EXPLICIT_LAYOUT | contents.BLOCK):
                data_type = part
                break


def _check_layouts(context: Context) -> None:
    if not context.is_vulkan:
        return
    checker = _Checker(context)
    for variable in context.variables:
        is_of_stage = variable.storage_class == StorageClass.Input or variable.storage_class == StorageClass.Output
        if not is_of_stage and context.is_sound(variable):
            checker.check_memory(variable, variable.storage_class, variable.data_type)
    suspects = {inst for inst in context.module.globals if inst.op == op.TypePointer and checker.is_suspect(inst)}
    if suspects or context.has(Capability.UntypedPointersKHR) or context.has(Capability.AbortKHR):
        for inst in context.module.instructions():
            if context.is_sound(inst):
                _check_instruction(checker, inst, suspects)


def _check_instruction(checker: _Checker, inst: Inst, suspects: set[Inst]) -> None:
    code = inst.op
    if code in VARIABLES:
        if inst.block is not None:
            checker.check_memory(inst, inst.storage_class, inst.data_type)
    elif (inst.type in suspects and inst.type.storage_class == StorageClass.PhysicalStorageBuffer) or (
        code == op.BufferPointerEXT and inst.type.op == op.TypePointer
    ):
        checker.check_memory(inst, inst.type.storage_class, inst.type.pointee)
    elif code == op.AbortKHR:
        checker.check_message(inst.args[0])
    elif code in UNTYPED_CHAINS and inst.type.is_pointer:
        checker.check_memory(inst, inst.type.storage_class, inst.args[0])
    elif code == op.UntypedArrayLengthKHR and inst.args[1].type.is_pointer and checker.context.is_sound(inst.args[0]):
        checker.check_memory(inst.args[1], inst.args[1].type.storage_class, inst.args[0])
    elif (code == op.Load or code == op.Store) and inst.pointer.type.op == op.TypeUntypedPointerKHR:
        accessed = inst.type if code == op.Load else inst.stored.type
        checker.check_memory(inst.pointer, inst.pointer.type.storage_class, accessed)


FAMILY.after(_check_layouts)
