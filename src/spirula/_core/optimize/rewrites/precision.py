"""Trade precision for speed, on request: mark all float arithmetic relaxed, and do relaxed arithmetic in halves.

    %c = OpFMul %float %a %b      ; RelaxedPrecision      →      %c16 = OpFMul %half %a16 %b16

Values are converted where they pass between the two widths. What must be exact, such as an operand of NoContraction or
what feeds an Invariant output, keeps its precision.
"""

from __future__ import annotations

from spirula._core.analysis.float_modes import UNTOUCHABLE
from spirula._core.grammar import Capability, Decoration, glsl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.phis import edges_of, set_values
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.module.marks import pin_invariants
from spirula._core.optimize.work import ModuleWork
from spirula._core.semantics.effects import TEXEL_ACCESSES

_COMPARISONS: Final[OpSet] = OpSet(*range(op.FOrdEqual, op.FUnordGreaterThanEqual + 1))
# Every float operand of these has the result's width, and may be a half.
_ARITHMETIC: Final[OpSet] = OpSet(
    *[op.FNegate, op.FAdd, op.FSub, op.FMul, op.FDiv, op.FRem, op.FMod, op.Dot, op.VectorTimesScalar],
    *[op.MatrixTimesScalar, op.VectorTimesMatrix, op.MatrixTimesVector, op.MatrixTimesMatrix, op.OuterProduct],
    *[op.ConvertSToF, op.ConvertUToF, op.Transpose, op.Select, op.VectorShuffle, op.CopyObject],
    *[op.CompositeConstruct, op.CompositeExtract, op.CompositeInsert, op.VectorExtractDynamic, op.VectorInsertDynamic],
    *[glsl.Round, glsl.RoundEven, glsl.Trunc, glsl.FAbs, glsl.FSign, *range(glsl.Floor, glsl.MatrixInverse + 1)],
    *[glsl.FMin, glsl.FMax, glsl.FClamp, glsl.FMix, glsl.Step, glsl.SmoothStep, glsl.Fma, glsl.Ldexp],
    *[*range(glsl.Length, glsl.Refract + 1), glsl.NMin, glsl.NMax, glsl.NClamp],
)


def relax_float_operations(work: ModuleWork) -> None:
    if Capability.Shader not in work.module.enabled_capabilities():  # A kernel can't have the decoration.
        return
    pin_invariants(work)
    for function in work.open_functions():
        for block in function.blocks:
            for inst in block.insts:
                is_float = _is_single(inst.args[0].type if inst.op in _COMPARISONS else inst.type)
                is_operation = inst.op in _ARITHMETIC or inst.op in _COMPARISONS or inst.op in TEXEL_ACCESSES
                if is_float and (is_operation or inst.op == op.Load or inst.op == op.Phi):
                    if not _must_be_exact(inst):
                        inst.decorate(Decoration.RelaxedPrecision)


def convert_relaxed_to_half(work: ModuleWork) -> None:
    pin_invariants(work)
    module, converter = work.module, _Converter(work.context)
    for function in work.open_functions():
        remove_unreachable(work.context, function)
        phis = [phi for block in function.blocks for phi in block.phis()]
        for block in function.blocks:
            converter.rewrite(block)
        for phi in phis:
            converter.widen_edges(phi)
    if converter.halves and Capability.Float16 not in module.enabled_capabilities():
        module.capabilities.append(Inst(op.Capability, NOTHING, [literal(Capability.Float16)]))
    for inst in module.instructions():
        inst.undecorate(Decoration.RelaxedPrecision)


def _component(of_type: Inst) -> Inst:
    return (of_type.element if of_type.op == op.TypeMatrix else of_type).scalar


def _is_single(of_type: Inst) -> bool:
    return _component(of_type).op == op.TypeFloat and _component(of_type).width == 32


def _must_be_exact(inst: Inst) -> bool:
    return inst.has_decoration(Decoration.NoContraction) or inst.has_decoration(Decoration.Invariant)


@final
class _Converter:
    def __init__(self, context: Context) -> None:
        self.context: Final = context
        self.types: Final = context.module.types
        self.halves: Final[dict[Inst, Inst]] = {}  # the old type of each instruction that now gives a half
        self.converted: dict[Inst, Inst] = {}  # in this block

    def rewrite(self, block: Block) -> None:
        builder, self.converted = Builder(self.context.module, block), {}
        ending = block.take_ending()
        for inst in block.take():
            if not is_debug(inst) or not any(arg in self.halves for arg in inst.args):
                self.convert_operands(builder, inst)
                block.keep(inst)
        self.convert_operands(builder, ending[-1])
        block.extend(ending)

    def convert_operands(self, builder: Builder, inst: Inst) -> None:
        builder.loc = inst.loc
        if self.can_narrow(inst):
            inst.args = [
                self.convert(builder, arg, self.halved(arg.type)) if _is_single(arg.type) else arg for arg in inst.args
            ]
            self.halves[inst], inst.type = inst.type, self.halved(inst.type)
        elif inst.op != op.Phi:
            inst.args = [self.widened(builder, arg) for arg in inst.args]

    def can_narrow(self, inst: Inst) -> bool:
        if (
            inst.op not in _ARITHMETIC
            or not _is_single(inst.type)
            or not inst.has_decoration(Decoration.RelaxedPrecision)
        ):
            return False
        is_simple = all(arg.is_literal or _component(arg.type).is_scalar for arg in inst.args)
        return is_simple and self.context.floats.allowed(inst) != UNTOUCHABLE

    def widened(self, builder: Builder, value: Inst) -> Inst:
        return self.convert(builder, value, self.halves[value]) if value in self.halves else value

    def widen_edges(self, phi: Inst) -> None:
        values: list[Inst] = []
        for value, source in edges_of(phi):
            ending, self.converted = source.take_ending(), {}
            values.append(self.widened(Builder(self.context.module, source, ending[0].loc), value))
            source.extend(ending)
        set_values(phi, values)

    def halved(self, of_type: Inst) -> Inst:
        if of_type.op == op.TypeMatrix:
            return self.types.get(op.TypeMatrix, [self.halved(of_type.element), literal(of_type.part_count)])
        return self.types.shaped_like(of_type, self.types.floating(16))

    def convert(self, builder: Builder, value: Inst, to: Inst) -> Inst:
        if value not in self.converted:
            if to.op == op.TypeMatrix:
                columns = [builder.extract(value, [index]) for index in range(to.part_count)]
                made = builder.construct(to, [builder.emit(op.FConvert, to.element, [each]) for each in columns])
            else:
                made = builder.emit(op.FConvert, to, [value])
            self.converted[value] = made
        return self.converted[value]
