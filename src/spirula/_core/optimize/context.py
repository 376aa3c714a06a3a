"""What the passes know about one module."""

from __future__ import annotations

from spirula._core.analysis.alias import Regions
from spirula._core.analysis.contents import COOPERATIVE, LOGICAL, STORAGE_ONLY, Contents
from spirula._core.analysis.descriptors import needs_agreement
from spirula._core.analysis.float_modes import FloatRules
from spirula._core.grammar import Capability, FunctionControl, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module, declares_unknown
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.options import Options
from spirula._core.semantics.constants import ConstantValues
from spirula._core.semantics.effects import (
    CONVERGENT,
    DERIVATIVE,
    PURE,
    READS,
    SYNCHRONIZES,
    TEXEL_ACCESSES,
    UNKNOWN,
    VOLATILE,
    WRITES,
    effects,
    is_always_pure,
)
from spirula._core.semantics.unknown import has_unknown_decoration


@final
class Context:
    def __init__(self, module: Module, options: Options) -> None:
        contents = Contents(module)
        self.module: Final = module
        self.options: Final = options
        self.contents: Final = contents
        self.values: Final = ConstantValues()
        self.floats: Final = FloatRules(module, fast_math=options.fast_math)
        self.regions: Final = Regions(module, contents, illegal_pointers=options.illegal_pointers)
        self.is_structured = Capability.Shader in module.enabled_capabilities()
        self.unrolled = 0  # instructions that unrolling has added
        self._has_unknown: Final = declares_unknown(module)
        self.hoisted: dict[Inst, int] = {}  # by a loop's label: the components that are held throughout it
        self.writes_buffers: bool | None = None  # found by `memory/interference.py` when it first matters
        self._function_effects: dict[Inst, int] = {}
        self._placed_functions: set[Inst] = set()
        self._has_logical_copy: bool | None = None

    def is_plain_data(self, of_type: Inst) -> bool:
        """Whether values of the type may be constant, undefined, selected and taken apart."""
        return self.contents.of(of_type) & (LOGICAL | STORAGE_ONLY) == 0

    def may_copy_logically(self) -> bool:
        """naga refuses OpCopyLogical, so only a module that has one gets more."""
        if self._has_logical_copy is None:
            self._has_logical_copy = any(inst.op == op.CopyLogical for inst in self.module.instructions())
        return self._has_logical_copy

    def effects(self, inst: Inst) -> int:
        """The effects table, refined by what is known of callees and of the memory that is accessed."""
        if self._has_unknown and has_unknown_decoration(inst):
            return UNKNOWN
        if inst.op == op.FunctionCall:
            return self._function_effects.get(inst.args[0], UNKNOWN)
        if is_always_pure(inst.op):
            return PURE
        found = effects(inst)
        if self.regions.textures_may_change and inst.op in TEXEL_ACCESSES:
            found |= READS
        if found & (READS | WRITES) and found != UNKNOWN and self.regions.touches_volatile(inst):
            found |= VOLATILE
        return found

    def depends_on_place(self, inst: Inst) -> bool:
        """Whether it matters which invocations run the instruction together, so that it can't join others."""
        if inst.op == op.FunctionCall and inst.args[0] in self._placed_functions:
            return True
        return self.effects(inst) & (CONVERGENT | DERIVATIVE | SYNCHRONIZES) != 0 or needs_agreement(inst)

    def summarize(self, function: Function) -> None:
        """Record what a call to the function can do. Until then, it can do anything."""
        # A call to a DontInline function stays even if it does nothing, since a later tool may look for it.
        found, is_placed = VOLATILE if function.control & FunctionControl.DontInline else 0, False
        for block in function.blocks:
            for inst in block.insts[: block.body_end]:
                is_placed = is_placed or self.depends_on_place(inst)
                own = self.effects(inst)
                if self.contents.of(inst.type) & COOPERATIVE:
                    found |= CONVERGENT  # All invocations must make it together.
                if own == READS or own == WRITES:
                    is_access = inst.op == op.Load or inst.op == op.Store
                    if is_access and self.regions.is_invisible_to_callers(inst.pointer):
                        continue
                found |= own
            ending = self.effects(block.terminator)
            if ending != VOLATILE:
                found |= ending
        self._function_effects[function.inst] = found
        if is_placed:
            self._placed_functions.add(function.inst)
