"""Make an image, and the sampler at its binding if there is one, a combined image sampler.

    %image = OpLoad %Image %map                              %both = OpLoad %Combined %map
    %sampler = OpLoad %Sampler %linear              →        %image = OpImage %Image %both
    %both = OpSampledImage %Combined %image %sampler

The sampler ceases to exist, so it may only be used with that image.
"""

from __future__ import annotations

from spirula._core.analysis.uses import Uses
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.rewrites.bindings import binding_of, bound_variables
from spirula._core.optimize.rewrites.descriptors import name_in_callees, refusal, replace_variables, with_element
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.values import substitute
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.images import ImageType

_FLAG: Final = "--convert-to-sampled-image"


def combine_requested(work: ModuleWork) -> None:
    module, bindings = work.module, set(work.options.convert_to_sampled_image)
    chosen = [each for each in bound_variables(module) if binding_of(each) in bindings and each.op == op.Variable]
    images = [each for each in chosen if without_arrays(each.data_type).op == op.TypeImage]
    samplers = [each for each in chosen if without_arrays(each.data_type).op == op.TypeSampler]
    if not images and not samplers:
        return
    name_in_callees(work, {*images, *samplers}, _FLAG)
    combiner = _Combiner(module)
    for image in images:
        combiner.retype(image)
    for sampler in samplers:
        combiner.absorb(sampler, images)
    combiner.finish()
    replace_variables(module, {sampler: [] for sampler in samplers})


@final
class _Combiner:
    def __init__(self, module: Module) -> None:
        self.module: Final = module
        self.uses: Final = Uses(module.functions)
        self.arrays: Final[dict[tuple[Inst, Inst], Inst]] = {}
        self.loads: Final[dict[Inst, Inst]] = {}  # of the combined descriptor, by the load of the image
        self.owners: Final[dict[Inst, Inst]] = {}  # the variable of each of those

    def reach(self, variable: Inst) -> tuple[list[Inst], list[Inst]]:
        """The pointers into a variable, and the loads of single descriptors through them."""
        pointers, loads = [variable], []
        index = 0
        while index < len(pointers):
            for user in self.uses.of(pointers[index]):
                if user.op in ACCESS_CHAINS or user.op == op.CopyObject:
                    pointers.append(user)
                elif user.op == op.Load and user.type.is_handle:
                    loads.append(user)
                elif is_debug(user):
                    user.delete()
                else:
                    message = f"{quoted(variable)} is used here in a way that can't be followed"
                    raise refusal(_FLAG, message, user, "load one element, and use it in the same function")
            index += 1
        return pointers, loads

    def retype(self, variable: Inst) -> None:
        types, image = self.module.types, without_arrays(variable.data_type)
        if ImageType(image).is_storage:
            raise refusal(_FLAG, f"{quoted(variable)} is a storage image", variable, "leave its binding out")
        combined = types.get(op.TypeSampledImage, [image])
        pointers, loads = self.reach(variable)
        for pointer in pointers:
            held = with_element(self.module, pointer.type.pointee, combined, self.arrays)
            pointer.type = types.pointer(pointer.type.storage_class, held)
        for load in loads:
            both = self.loads[load] = load.copy()
            both.type, self.owners[load] = combined, variable
            load.op, load.args = op.Image, [both]

    def absorb(self, sampler: Inst, images: list[Inst]) -> None:
        pointers, loads = self.reach(sampler)
        for load in loads:
            for user in self.uses.of(load):
                image = user.args[0] if user.op == op.SampledImage else user
                is_paired = image in self.owners and binding_of(self.owners[image]) == binding_of(sampler)
                if is_paired and _indices(self.loads[image].pointer) == _indices(load.pointer):
                    self.use_combined(user, self.loads[image])
                elif is_debug(user):
                    user.delete()
                else:
                    message = f"{quoted(sampler)} is used here without the image at its binding"
                    raise refusal(_FLAG, message, user, "use it with that image alone, or add -O")
        for inst in loads + pointers[1:]:
            inst.delete()

    def use_combined(self, joining: Inst, both: Inst) -> None:
        if joining.type is both.type:
            substitute(joining, both)
        else:
            raise refusal(_FLAG, "the image is sampled as another type here", joining, "declare it with one depth")

    def finish(self) -> None:
        for function in self.module.functions:
            for block in function.blocks:
                for inst in block.take():
                    if inst in self.loads:
                        block.append(self.loads[inst])
                    block.keep(inst)
            function.sweep()


def _indices(pointer: Inst) -> list[Inst]:
    indices: list[Inst] = []
    while pointer.op != op.Variable:
        indices, pointer = pointer.args[1:] + indices, pointer.args[0]
    return indices
