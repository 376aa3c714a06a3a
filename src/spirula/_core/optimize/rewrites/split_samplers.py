"""Replace each combined image sampler by an image and a sampler at the same binding.

    %both = OpLoad %Combined %map         →       %image = OpLoad %Image %map_image
                                                  %sampler = OpLoad %Sampler %map_sampler
                                                  %both = OpSampledImage %Combined %image %sampler

Pointers, loads and parameters become pairs. The two are only put together where they are used, since an OpSampledImage
can't leave its block.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.rewrites.descriptors import refusal, replace_variables, with_element
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.clone import update_signature
from spirula._core.rewrite.values import mark_non_uniform, substitute
from spirula._core.semantics.contents import without_arrays

_FLAG: Final = "--split-combined-image-sampler"
_PASSED_ON: Final[OpSet] = ACCESS_CHAINS.plus(op.Load, op.CopyObject, op.CompositeExtract)


def split_combined(work: ModuleWork) -> None:
    module = work.module
    variables = [each for each in module.variables() if each.op == op.Variable and _is_combined(each.type)]
    if not variables:
        return
    splitter = _Splitter(module)
    replace_variables(module, {variable: splitter.split(variable) for variable in variables})
    for function in module.functions:
        remove_unreachable(work.context, function)
        splitter.split_parameters(function)
        for block in function.blocks:
            splitter.rewrite(block)
        function.sweep()


def _is_combined(of_type: Inst) -> bool:
    return without_arrays(of_type.pointee if of_type.op == op.TypePointer else of_type).op == op.TypeSampledImage


@final
class _Splitter:
    def __init__(self, module: Module) -> None:
        self.module: Final = module
        self.pairs: Final[dict[Inst, list[Inst]]] = {}  # the image, then the sampler
        self.arrays: Final[dict[tuple[Inst, Inst], Inst]] = {}

    def split(self, inst: Inst) -> list[Inst]:
        types = self.module.types
        held = inst.type.pointee if inst.type.is_pointer else inst.type
        pair = self.pairs[inst] = [inst.copy(), inst.copy()]
        elements = [without_arrays(held).element, types.get(op.TypeSampler, [])]
        for side, (half, element) in enumerate(zip(pair, elements, strict=True)):
            own = with_element(self.module, held, element, self.arrays)
            half.type = types.pointer(inst.type.storage_class, own) if inst.type.is_pointer else own
            half.args = [self.pairs[arg][side] if arg in self.pairs else arg for arg in inst.args]
            if inst.name:
                half.rename(f"{inst.name}_{'sampler' if side else 'image'}")
        return pair

    def split_parameters(self, function: Function) -> None:
        if any(_is_combined(parameter.type) for parameter in function.parameters):
            for parameter in function.header.take():
                function.header.extend(self.split(parameter) if _is_combined(parameter.type) else [parameter])
            update_signature(self.module, function)

    def rewrite(self, block: Block) -> None:
        for inst in block.take():
            if not any(arg in self.pairs for arg in inst.args):
                block.keep(inst)
            elif inst.op in _PASSED_ON:
                block.extend(self.split(inst))
            elif inst.op == op.Image:
                substitute(inst, self.pairs[inst.args[0]][0])
            elif inst.op == op.FunctionCall:
                inst.args = [half for arg in inst.args for half in self.pairs.get(arg, [arg])]
                block.keep(inst)
            elif not is_debug(inst):
                inst.args = [self.combined(block, inst, arg) if arg in self.pairs else arg for arg in inst.args]
                block.keep(inst)

    def combined(self, block: Block, user: Inst, value: Inst) -> Inst:
        if value.type.op != op.TypeSampledImage or user.op in (op.Store, op.Phi, op.Select, op.ReturnValue):
            raise refusal(_FLAG, "a combined image sampler is stored or chosen here", user, "add --legalize-hlsl")
        both = Builder(self.module, block, user.loc).emit(op.SampledImage, value.type, self.pairs[value][:])
        if value.has_decoration(Decoration.NonUniform):
            mark_non_uniform(both)
        return both
