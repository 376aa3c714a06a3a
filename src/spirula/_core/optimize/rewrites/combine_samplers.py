"""Make an image, and the sampler at its binding if there is one, a combined image sampler.

    %image = OpLoad %Image %map                              %both = OpLoad %Combined %map
    %sampler = OpLoad %Sampler %linear              →        %image = OpImage %Image %both
    %both = OpSampledImage %Combined %image %sampler

The sampler's variable only stays if it is used with another image. Vulkan lets it read a combined descriptor.
"""

from __future__ import annotations

from spirula._core.analysis.uses import Uses
from spirula._core.grammar import Decoration, Dim, op
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.rewrites.bindings import binding_of, bound_variables
from spirula._core.optimize.rewrites.descriptors import (
    DERIVING,
    derivation,
    drop_unused,
    name_in_callees,
    refusal,
    replace_variables,
    with_element,
)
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
    if not images:
        return
    for image in images:
        _require_sampled(image)
    name_in_callees(work, {*images, *samplers}, _FLAG, lambda _: True)
    combiner = _Combiner(module)
    for image in images:
        combiner.retype(image)
    for sampler in samplers:
        combiner.absorb(sampler)
    combiner.finish()
    uses = Uses(module.functions)
    replace_variables(module, {sampler: [] for sampler in samplers if not uses.of(sampler)}, _FLAG)


def _require_sampled(variable: Inst) -> None:
    image = ImageType(without_arrays(variable.data_type))
    if image.is_storage or image.dim == Dim.Buffer:
        kind = "an attachment" if image.is_attachment else "a storage image" if image.is_storage else "a texel buffer"
        raise refusal(_FLAG, f"{quoted(variable)} is {kind}", variable, "leave its binding out")
    if any(map(variable.has_decoration, (Decoration.WeightTextureQCOM, Decoration.BlockMatchTextureQCOM))):
        raise refusal(_FLAG, f"{quoted(variable)} is for image processing", variable, "leave its binding out")


@final
class _Combiner:
    def __init__(self, module: Module) -> None:
        self.module: Final = module
        self.uses: Final = Uses(module.functions)
        self.arrays: Final[dict[tuple[Inst, Inst], Inst]] = {}
        self.loads: Final[dict[Inst, Inst]] = {}  # of the combined descriptor, by the load of the image
        self.spares: Final[dict[Inst, None]] = {}  # what only the joining of the two may have needed

    def reach(self, variable: Inst) -> tuple[list[Inst], list[Inst]]:
        """The pointers into a variable and the arrays that are loaded from it, and then its single descriptors."""
        holders = [variable]
        loads: list[Inst] = []
        index = 0
        while index < len(holders):
            for user in self.uses.of(holders[index]):
                if user.op in DERIVING:
                    (loads if user.type.is_handle else holders).append(user)
                elif is_debug(user):
                    user.delete()
                else:
                    message = f"{quoted(variable)} is stored, chosen or passed to an opaque function here"
                    raise refusal(_FLAG, message, user, "add --legalize-hlsl, or leave its binding out")
            index += 1
        return holders, loads

    def retype(self, variable: Inst) -> None:
        types = self.module.types
        combined = types.get(op.TypeSampledImage, [without_arrays(variable.data_type)])
        holders, loads = self.reach(variable)
        for holder in holders:
            holder.type = with_element(self.module, holder.type, combined, self.arrays)
        for load in loads:
            both = self.loads[load] = load.copy()
            both.type = combined
            load.op, load.args = op.Image, [both]
            self.spares[load] = None

    def absorb(self, sampler: Inst) -> None:
        holders, pending = self.reach(sampler)
        self.spares.update(dict.fromkeys(holders[1:]))
        while pending:
            value = pending.pop()
            self.spares[value] = None
            for user in self.uses.of(value):
                both = self.loads.get(derivation(user.args[0])[0]) if user.op == op.SampledImage else None
                if user.op == op.CopyObject:
                    pending.append(user)
                elif is_debug(user):
                    user.delete()
                elif both is not None and binding_of(derivation(both)[0]) == binding_of(sampler):
                    if _indices(both) == _indices(value):
                        self.use_combined(user, both)

    def use_combined(self, joining: Inst, both: Inst) -> None:
        """glslang joins an image as another type to compare depths, which no instruction demands."""
        for user in self.uses.of(joining) if joining.type is not both.type else []:
            if user.op == op.Image:
                user.type = both.type.element
            elif user.op == op.CopyObject or user.op == op.FunctionCall:
                raise refusal(_FLAG, "the image is handed on as another type here", user, "add -O")
        joining.type = both.type
        substitute(joining, both)

    def finish(self) -> None:
        for function in self.module.functions:
            for block in function.blocks:
                for inst in block.take():
                    if inst in self.loads:
                        block.append(self.loads[inst])
                    block.keep(inst)
            function.sweep()
        drop_unused(self.module, self.spares)


def _indices(value: Inst) -> list[object]:
    """Equal for two elements that are certainly at the same place in their arrays."""
    indices = [index for step in derivation(value)[1:] if step.op != op.Load for index in step.args[1:]]
    return [index.value if index.is_literal or index.is_known_scalar else index for index in indices]
