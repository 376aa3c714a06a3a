"""Give each element of an array of descriptors a binding of its own.

    texture2D maps[3];  (binding 4)        →        texture2D maps[0];  (binding 4)
    maps[0], maps[2]                                texture2D maps[2];  (binding 6)

Two earlier rows make the indices constants, with the legalizer's means.
An element that nothing names gets no variable, unless an interface list or --preserve-bindings keeps the array.
"""

from __future__ import annotations

from spirula._core.analysis.uses import Uses
from spirula._core.errors import InputError
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import UNORDERED, WHOLE, Annotation, Inst
from spirula._core.optimize.rewrites.bindings import bind, binding_of, bound_variables, origin_of
from spirula._core.optimize.rewrites.descriptors import (
    DERIVING,
    MAX_BINDING,
    name_in_callees,
    refusal,
    replace_variables,
)
from spirula._core.optimize.work import ModuleWork
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES

_FLAG: Final = "--descriptor-scalar-replacement"
_MAX_UNUSED: Final = 1024  # Past this index, an element is only declared if it is used.
_COUNTED: Final = [Decoration.InputAttachmentIndex, Decoration.Location]  # Each element takes the next one.


def split_descriptor_arrays(work: ModuleWork) -> None:
    """One dimension at a time."""
    module = work.module
    while arrays := [each for each in bound_variables(module) if _can_be_split(each)]:
        name_in_callees(work, set(arrays), _FLAG, lambda value: value.type.is_array or value.type.pointee.is_array)
        uses = Uses(module.functions)
        splitters = {array: _Splitter(work, array, uses) for array in arrays}
        listed = {variable for entry in module.entry_points for variable in entry.interface}
        for array, splitter in splitters.items():
            splitter.split()
            is_kept = work.options.preserve_bindings or array in listed
            for index in range(min(array.data_type.part_count, _MAX_UNUSED) if is_kept else 0):
                splitter.element(index, array)
        for splitter in splitters.values():
            splitter.attach_counters(splitters)
        replace_variables(module, {array: splitter.variables() for array, splitter in splitters.items()}, _FLAG)
        for function in module.functions:
            function.sweep()


def _can_be_split(variable: Inst) -> bool:
    """OpenGL's arrays of atomic counters have a binding too, but are data."""
    if variable.op != op.Variable or variable.storage_class not in DESCRIPTOR_CLASSES:
        return False
    return variable.data_type.is_array and _binding_count(variable.data_type) > 0


def _binding_count(data_type: Inst) -> int:
    """0 if a length isn't known."""
    count = 1
    while data_type.is_array:
        count, data_type = count * max(0, data_type.part_count), data_type.element
    return count


@final
class _Splitter:
    def __init__(self, work: ModuleWork, array: Inst, uses: Uses) -> None:
        self.work: Final = work
        self.array: Final = array
        self.uses: Final = uses
        self.elements: Final[dict[int, Inst]] = {}

    def variables(self) -> list[Inst]:
        return [self.elements[index] for index in sorted(self.elements)]

    def split(self) -> None:
        wholes = [self.array]  # the pointers to the whole array, and its values
        while wholes:
            whole = wholes.pop()
            for user in self.uses.of(whole):
                if is_debug(user):
                    user.delete()
                elif user.op in ACCESS_CHAINS and user.indices and user.indices[0].is_known_scalar:
                    self.index(user)
                elif user.op == op.CompositeExtract and without_arrays(user.type).is_handle:
                    self.extract(user)
                elif user.op in DERIVING and (user.op == op.Load or len(user.args) == 1):
                    wholes.append(user)
                    user.delete()
                else:
                    raise self.unknown_element(user)
        if not self.elements:
            self.element(0, self.array)

    def index(self, chain: Inst) -> None:
        element, rest = self.element(chain.indices[0].value, chain), chain.indices[1:]
        if rest or element.type is not chain.type:
            chain.args = [element, *rest]
        else:
            chain.replace_with(element)

    def extract(self, extract: Inst) -> None:
        """A handle never changes, so it may be loaded late."""
        element, rest = self.element(extract.indices[0].value, extract), extract.indices[1:]
        if rest:
            load = Inst(op.Load, element.data_type, [element])
            load.loc, extract.args = extract.loc, [load, *rest]
            extract.parent.insert(extract.parent.insts.index(extract), [load])
        else:
            extract.op, extract.args = op.Load, [element]

    def attach_counters(self, splitters: dict[Inst, _Splitter]) -> None:
        """Each buffer names the counter at its own index. Only tools read that, so an unused counter is left out."""
        annotation = self.array.decoration(Decoration.CounterBuffer)
        if annotation is not None and annotation.args[0] in splitters:
            counters = splitters[annotation.args[0]].elements
            for index, element in self.elements.items():
                element.undecorate(Decoration.CounterBuffer)
                if index in counters:
                    element.annotate(Annotation(annotation.op, annotation.kind, WHOLE, (counters[index],), UNORDERED))

    def unknown_element(self, user: Inst) -> InputError:
        message = f"it isn't known here which element of {quoted(self.array)} is meant"
        if user.op in ACCESS_CHAINS and user.indices[0].is_constant:
            return refusal(_FLAG, message, user, "freeze the specialization constant with --spec")
        if user.op in ACCESS_CHAINS:
            advice = "add --replace-desc-array-access-using-var-index, which takes up to 1,024 elements"
            return refusal(_FLAG, message, user, f"make the index a constant, or {advice}")
        return refusal(_FLAG, message, user, "index the array itself, and not a copy; or add --legalize-hlsl")

    def element(self, index: int, user: Inst) -> Inst:
        array = self.array
        if index not in self.elements:
            group, first = binding_of(array)
            distance = index * _binding_count(array.data_type.element)
            if index >= array.data_type.part_count:
                raise refusal(_FLAG, f"{quoted(array)} has no element {index}", user, "correct the index")
            if max(first, *[array.decoration_value(kind) for kind in _COUNTED]) + distance > MAX_BINDING:
                message = f"no binding is left for element {index} of {quoted(array)}"
                raise refusal(_FLAG, message, user, "move the array lower with --rebind")
            element = self.elements[index] = array.copy()
            element.type = self.work.module.types.pointer(array.storage_class, array.data_type.element)
            bind(element, (group, first + distance))
            self.work.origins[element] = origin_of(self.work, array) + (f"[{index}]" if index else "")
            for kind in [kind for kind in _COUNTED if array.has_decoration(kind)]:
                element.undecorate(kind)
                element.decorate(kind, array.decoration_value(kind) + distance)
            if array.name:
                element.rename(f"{array.name}[{index}]")
        return self.elements[index]
