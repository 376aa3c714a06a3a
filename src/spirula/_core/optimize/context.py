"""What the sweeps share about one module."""

from __future__ import annotations

from spirula._core.analysis.alias import Regions
from spirula._core.analysis.contents import LOGICAL, STORAGE_ONLY, Contents
from spirula._core.analysis.descriptors import needs_agreement
from spirula._core.analysis.float_modes import FloatRules, needs_pins
from spirula._core.grammar import Capability, Decoration, op
from spirula._core.hints import TYPE_CHECKING, Callable, Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.calls.program import forget_removed_functions
from spirula._core.optimize.options import Options
from spirula._core.semantics.constants import ConstantValues
from spirula._core.semantics.effects import (
    CONVERGENT,
    DERIVATIVE,
    READS,
    SYNCHRONIZES,
    TEXEL_ACCESSES,
    UNKNOWN,
    VOLATILE,
    WRITES,
    effects,
)

if TYPE_CHECKING:
    from spirula._core.analysis.uniformity.program import Uniformity


@final
class Context:
    def __init__(self, module: Module, options: Options, after_pass: Callable[[str, Module], None] | None) -> None:
        contents = Contents(module)
        self.module: Final = module
        self.options: Final = options
        self.contents: Final = contents
        self.values: Final = ConstantValues()
        self.floats: Final = FloatRules(module, options.fast_math)
        self.regions: Final = Regions(module, contents, options.illegal_pointers)
        self.is_structured = Capability.Shader in module.enabled_capabilities()
        self.unrolled = 0  # instructions that unrolling has added
        self._function_effects: dict[Inst, int] = {}
        self._placed_functions: set[Inst] = set()
        self._uniformity: Uniformity | None = None
        self._after_pass = after_pass
        self._has_pins = False

    def pin_invariants(self, open_functions: list[Function]) -> None:
        self._has_pins = needs_pins(self.module)
        if self._has_pins:
            from spirula._core.analysis.invariance import pin_invariants

            pin_invariants(self.module, self.regions, open_functions)

    def unpin_invariants(self) -> list[Inst]:
        if not self._has_pins:
            return []
        from spirula._core.analysis.invariance import unpin_invariants

        return unpin_invariants(self.module)

    def report(self, sweep: str) -> None:
        if self._after_pass is None:
            return
        # A function whose body has moved into its caller stays listed until the round ends.
        functions = self.module.functions
        self.module.functions = [function for function in functions if function.blocks or function.inst.linkage >= 0]
        forget_removed_functions(self.module)
        pinned = self.unpin_invariants()
        self._after_pass(sweep, self.module)
        for inst in pinned:
            inst.decorate(Decoration.Invariant)
        self.module.functions = functions

    def is_plain_data(self, of_type: Inst) -> bool:
        """Whether values of the type may be constant, undefined, selected and taken apart."""
        return self.contents.of(of_type) & (LOGICAL | STORAGE_ONLY) == 0

    def effects(self, inst: Inst) -> int:
        """The effects table, refined by what is known of callees and of the memory that is accessed."""
        if inst.op == op.FunctionCall:
            return self._function_effects.get(inst.args[0], UNKNOWN)
        found = effects(inst)
        if self.regions.textures_may_change and inst.op in TEXEL_ACCESSES:
            found |= READS
        if found & (READS | WRITES) and found != UNKNOWN and self.regions.touches_volatile(inst):
            found |= VOLATILE
        return found

    def uniformity(self) -> Uniformity:
        """Of one function at a time, since the others are being changed. Call `forget_uniformity` after using it."""
        if self._uniformity is None:
            from spirula._core.analysis.uniformity.program import Uniformity

            self._uniformity = Uniformity(self.module, None)
        return self._uniformity

    def forget_uniformity(self, function: Function) -> None:
        if self._uniformity is not None:
            self._uniformity.forget(function)

    def depends_on_place(self, inst: Inst) -> bool:
        """Whether it matters which invocations run the instruction together, so that it can't join others."""
        if inst.op == op.FunctionCall and inst.args[0] in self._placed_functions:
            return True
        return self.effects(inst) & (CONVERGENT | DERIVATIVE | SYNCHRONIZES) != 0 or needs_agreement(inst)

    def summarize(self, function: Function) -> None:
        """Record what a call to the function can do. Until then, it can do anything."""
        found, is_placed = 0, False
        for block in function.blocks:
            for inst in block.insts[: block.body_end]:
                is_placed = is_placed or self.depends_on_place(inst)
                own = self.effects(inst)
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
