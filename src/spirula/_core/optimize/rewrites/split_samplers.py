"""Replace each combined image sampler by an image and a sampler at the same binding.

    %both = OpLoad %Combined %map         →       %image = OpLoad %Image %map_image
                                                  %sampler = OpLoad %Sampler %map_sampler
                                                  %both = OpSampledImage %Combined %image %sampler

Pointers, loads and parameters become pairs. The two are only put together where they are used, since an OpSampledImage
can't leave its block. A texel buffer has no sampler, whatever type glslang gives it, so it becomes only the image.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import Decoration, Dim, StorageClass, op
from spirula._core.grammar.specs import instruction
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.control.dead_branches import remove_unreachable
from spirula._core.optimize.rewrites.descriptors import DERIVING, refusal, replace_variables, with_element
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.clone import update_signature
from spirula._core.rewrite.values import mark_non_uniform, substitute
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.images import ImageType

_FLAG: Final = "--split-combined-image-sampler"


def split_combined(work: ModuleWork) -> None:
    module = work.module
    variables = [each for each in module.variables() if each.op == op.Variable and _is_combined(each.type)]
    if not variables:
        return
    for variable in variables:
        if variable.storage_class != StorageClass.UniformConstant and variable.storage_class != StorageClass.Private:
            message = "this combined image sampler is no resource, so its halves would have no place"
            raise refusal(_FLAG, message, variable, "declare it in UniformConstant memory")
    splitter = _Splitter(module)
    replace_variables(module, {variable: splitter.split(variable) for variable in variables}, _FLAG)
    for variable in [each for each in variables if each in work.origins]:
        work.origins.update(dict.fromkeys(splitter.pairs[variable], work.origins[variable]))
    for function in module.functions:
        remove_unreachable(work.context, function)
        splitter.split_parameters(function)
        for block in function.blocks:
            splitter.rewrite(block)
        function.sweep()


def _is_combined(of_type: Inst) -> bool:
    return without_arrays(of_type.pointee if of_type.op == op.TypePointer else of_type).op == op.TypeSampledImage


def _not_traced(user: Inst) -> InputError:
    advice = "if it is only stored or chosen, add --legalize-hlsl"
    return refusal(_FLAG, "a combined image sampler is used as a whole here", user, advice)


@final
class _Splitter:
    def __init__(self, module: Module) -> None:
        self.module: Final = module
        self.pairs: Final[dict[Inst, list[Inst]]] = {}  # the image, then the sampler
        self.arrays: Final[dict[tuple[Inst, Inst], Inst]] = {}

    def split(self, inst: Inst) -> list[Inst]:
        image = without_arrays(inst.type.pointee if inst.type.is_pointer else inst.type).element
        elements = [image] if ImageType(image).dim == Dim.Buffer else [image, self.module.types.get(op.TypeSampler, [])]
        pair = self.pairs[inst] = [inst.copy() for _ in elements]
        for side, (half, element) in enumerate(zip(pair, elements, strict=True)):
            half.type = with_element(self.module, inst.type, element, self.arrays)
            half.args = [self.pairs[arg][side] if arg in self.pairs else arg for arg in inst.args]
            if inst.name and len(pair) > 1:
                half.rename(f"{inst.name}_{'sampler' if side else 'image'}")
        return pair

    def split_parameters(self, function: Function) -> None:
        if any(_is_combined(parameter.type) for parameter in function.parameters):
            for parameter in function.header.take():
                function.header.extend(self.split(parameter) if _is_combined(parameter.type) else [parameter])
            update_signature(self.module, function)

    def rewrite(self, block: Block) -> None:
        for inst in block.take():
            if inst.op == op.FunctionCall:
                inst.args = [half for arg in inst.args for half in self.halves(inst, arg)]
                block.keep(inst)
            elif not any(arg in self.pairs for arg in inst.args):
                block.keep(inst)
            elif inst.op in DERIVING:
                block.extend(self.split(inst))
            elif inst.op == op.Image:
                substitute(inst, self.pairs[inst.args[0]][0])
            elif not is_debug(inst):
                inst.args = [self.combined(block, inst, arg) if arg in self.pairs else arg for arg in inst.args]
                block.keep(inst)

    def halves(self, call: Inst, argument: Inst) -> list[Inst]:
        if argument in self.pairs or argument is call.args[0] or not _is_combined(argument.type):
            return self.pairs.get(argument, [argument])
        if argument.op != op.SampledImage or argument.args[0].type is not argument.type.element:
            raise _not_traced(call)
        return argument.args

    def combined(self, block: Block, user: Inst, value: Inst) -> Inst:
        if instruction(user.op).group != "Image" or value.type.op != op.TypeSampledImage or len(self.pairs[value]) == 1:
            raise _not_traced(user)
        both = Builder(self.module, block, user.loc).emit(op.SampledImage, value.type, self.pairs[value][:])
        if value.has_decoration(Decoration.NonUniform):
            mark_non_uniform(both)
        return both
