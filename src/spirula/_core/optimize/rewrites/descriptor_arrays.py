"""Give each element of an array of descriptors a binding of its own.

    texture2D maps[3];  (binding 4)        →        texture2D maps[0];  (binding 4)
    maps[0], maps[2]                                texture2D maps[2];  (binding 6)

Every index must be a constant by now. An element that nothing names gets no variable.
"""

from __future__ import annotations

from spirula._core.analysis.uses import Uses
from spirula._core.errors import InputError
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.rewrites.bindings import bind, binding_of, bound_variables
from spirula._core.optimize.rewrites.descriptors import name_in_callees, refusal, replace_variables
from spirula._core.optimize.work import ModuleWork

_FLAG: Final = "--descriptor-scalar-replacement"
_MAX_BINDING: Final = 0xFFFFFFFF


def split_descriptor_arrays(work: ModuleWork) -> None:
    """One dimension at a time."""
    module = work.module
    while arrays := [
        each
        for each in bound_variables(module)
        if each.op == op.Variable and _binding_count(each.data_type) > 0 and each.data_type.is_array
    ]:
        name_in_callees(work, set(arrays), _FLAG)
        uses = Uses(module.functions)
        replace_variables(module, {array: _Splitter(module, array, uses).split() for array in arrays})
        for function in module.functions:
            function.sweep()


def _binding_count(data_type: Inst) -> int:
    """0 if a length isn't known."""
    count = 1
    while data_type.is_array:
        count, data_type = count * max(0, data_type.part_count), data_type.element
    return count


@final
class _Splitter:
    def __init__(self, module: Module, array: Inst, uses: Uses) -> None:
        self.module: Final = module
        self.array: Final = array
        self.uses: Final = uses
        self.elements: Final[dict[int, Inst]] = {}

    def split(self) -> list[Inst]:
        for user in self.uses.of(self.array):
            if user.op in ACCESS_CHAINS and user.indices and user.indices[0].is_known_scalar:
                element, rest = self.element(user.indices[0].value, user), user.indices[1:]
                if rest or element.type is not user.type:
                    user.args = [element, *rest]
                else:
                    user.replace_with(element)
            elif user.op == op.Load:
                self.load_elements(user)
            elif is_debug(user):
                user.delete()
            else:
                raise self.unknown_element(user)
        if not self.elements:
            self.element(0, self.array)
        return [self.elements[index] for index in sorted(self.elements)]

    def load_elements(self, load: Inst) -> None:
        for user in self.uses.of(load):
            if user.op == op.CompositeExtract and len(user.indices) == 1:
                user.op, user.args = op.Load, [self.element(user.indices[0].value, user)]
            elif is_debug(user):
                user.delete()
            else:
                raise self.unknown_element(user)
        load.delete()

    def unknown_element(self, user: Inst) -> InputError:
        message = f"it isn't known here which element of {quoted(self.array)} is meant"
        return refusal(_FLAG, message, user, "add -O, and mark the loop that indexes it to be unrolled")

    def element(self, index: int, user: Inst) -> Inst:
        array = self.array
        if index not in self.elements:
            group, first = binding_of(array)
            number = first + index * _binding_count(array.data_type.element)
            if index >= array.data_type.part_count or number > _MAX_BINDING:
                raise refusal(_FLAG, f"element {index} of {quoted(array)} has no binding", user, "correct the index")
            element = self.elements[index] = array.copy()
            element.type = self.module.types.pointer(array.storage_class, array.data_type.element)
            bind(element, (group, number))
            if array.name:
                element.rename(f"{array.name}[{index}]")
        return self.elements[index]
