"""What one operand or result must be, written as terms that must all hold.

    int scalar/vector lanes=result width=operand0

is an integer scalar or vector with as many components as the result, each as wide as those of the first operand.

int uint float bool number any   a scalar of that kind; `any` is a number or a Boolean
  float32  float16/32            ... of one of these widths
  int[3]  int[1/2]               ... with one of these numbers of components, where 1 is a scalar
scalar/vector/cooperative        after a kind: the forms that are taken; `cooperative` is a cooperative matrix
TypeEvent                        a type with this opcode
type=result  type=operand0       the very type of the result, or of an operand
component=  lanes=  width=       likewise its component type, its number of components, or their width
pointer  pointer:Input/Output    a pointer, into one of these storage classes; the other terms describe the pointee
variable:Input/Output            the same, and it is an OpVariable
array  array:3  matrix:4         an array or matrix of that length; the other terms describe its element or column
constant                         a constant, which may be a specialization constant
_                                anything

Two terms leave out checks of cooperative types that spirv-val doesn't make:

unchecked-kind:NV/KHR            such a matrix may have components of any kind, and a cooperative vector of any type
unchecked-component:KHR          `component=` isn't compared for such a matrix
"""

from __future__ import annotations

from spirula._core.grammar import op, specs
from spirula._core.hints import Final, final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import NO_OPERAND, RESULT_TYPE
from spirula._core.validate.engine.wording import alternatives, any_of
from spirula._core.validate.instructions.faults import type_at
from spirula._core.validate.instructions.shapes import (
    UNKNOWN,
    component_of,
    differ,
    is_cooperative_matrix,
    is_vector,
    known_value,
    lanes_of,
    same_lanes,
    same_size,
    width_of,
)

_SIGNED: Final = 1
_UNSIGNED: Final = 2
_FLOAT: Final = 4
_BOOL: Final = 8
_KINDS: Final = {
    "int": (_SIGNED | _UNSIGNED, "integer"),
    "uint": (_UNSIGNED, "unsigned integer"),
    "float": (_FLOAT, "float"),
    "bool": (_BOOL, "Boolean"),
    "number": (_SIGNED | _UNSIGNED | _FLOAT, "numeric"),
    "any": (_SIGNED | _UNSIGNED | _FLOAT | _BOOL, "numeric or Boolean"),
}
_ABSENT: Final = 0


@final
class Pattern:
    def __init__(self, text: str, result: Pattern | None = None) -> None:
        """`result` is what the instruction's result is known to match."""
        self.kinds = 0
        self.kind_name = ""
        self.widths: list[int] = []
        self.takes_scalar = False
        self.takes_vector = False
        self.sizes: list[int] = []
        self.takes_cooperative_matrix = False
        self.skips_nv_kind = False
        self.skips_khr_kind = False
        self.skips_khr_component = False
        self.opcode = _ABSENT
        self.same_as = NO_OPERAND
        self.component_as = NO_OPERAND
        self.lanes_as = NO_OPERAND
        self.width_as = NO_OPERAND
        self.is_pointer = False
        self.is_variable = False
        self.storage_classes: list[int] = []
        self.container = _ABSENT
        self.length = UNKNOWN
        self.is_constant = False
        for term in text.split():
            self._add(term)
        self._is_plain = not (self.is_pointer or self.container or self.is_constant)
        self._takes_result_type = result is not None and self._follows_from(result)

    def accepts(self, inst: Inst, value: Inst) -> bool:
        """`value` is an operand of `inst`, or `inst` itself for its result."""
        of_type = value.type
        if self._takes_result_type and of_type is inst.type:
            return True
        if not self._is_plain:
            if (self.is_constant and not value.is_constant) or (self.is_variable and value.op != op.Variable):
                return False
            if self.is_pointer:
                if not of_type.is_pointer or (
                    self.storage_classes and of_type.storage_class not in self.storage_classes
                ):
                    return False
                if of_type.op == op.TypeUntypedPointerKHR:
                    return self.opcode == _ABSENT
                of_type = of_type.pointee
            if self.container:
                if not self._is_container(of_type):
                    return False
                of_type = of_type.element
        if (self.skips_nv_kind or self.skips_khr_component) and op.TypeVectorIdEXT in (of_type.op, inst.type.op):
            return self._accepts_vector_id(of_type, inst.type)
        if self.same_as != NO_OPERAND:
            return of_type is type_at(inst, self.same_as)
        if (self.kinds and not self._is_numeric(of_type)) or (self.opcode and of_type.op != self.opcode):
            return False
        if self.lanes_as != NO_OPERAND:
            other = type_at(inst, self.lanes_as)
            if of_type is not other and not same_size(of_type, other):
                return False
        if self.width_as != NO_OPERAND:
            other = type_at(inst, self.width_as)
            if of_type is not other and width_of(of_type) != width_of(other):
                return False
        if self.component_as != NO_OPERAND and not (
            self.skips_khr_component and of_type.op == op.TypeCooperativeMatrixKHR
        ):
            return component_of(of_type) is component_of(type_at(inst, self.component_as))
        return True

    def describe(self, inst: Inst) -> str:
        """What follows "must be"."""
        if self.same_as != NO_OPERAND:
            text = f"a {quoted(type_at(inst, self.same_as))}"
        elif self.opcode:
            text = f"an {specs.instruction(self.opcode).name}"
        else:
            text = self._describe_numeric() if self.kinds else "a value"
        shared: dict[int, list[str]] = {}
        for what, other in (("size", self.lanes_as), ("width", self.width_as), ("component type", self.component_as)):
            if other != NO_OPERAND:
                shared.setdefault(other, []).append(what)
        for other, properties in shared.items():
            text += f" with the {' and '.join(properties)} of {quoted(type_at(inst, other))}"
        if self.container:
            whole, part = ("an array", "element") if self.container == op.TypeArray else ("a matrix", "column")
            text = f"{whole} of {'' if self.length == UNKNOWN else f'{self.length} '}{part}s, each {text}"
        if self.is_pointer:
            classes = any_of("StorageClass", self.storage_classes) if self.storage_classes else ""
            pointer = f"a pointer into {classes}," if classes else "a pointer"
            text = f"a variable in {classes}" if self.is_variable else f"{pointer} to {text}"
        return f"{text} that is a constant" if self.is_constant else text

    def _follows_from(self, result: Pattern) -> bool:
        """Whether an operand of the result's type is sure to match, as nearly all are: that saves the comparisons."""
        if not self._is_plain or self.opcode or max(self.same_as, self.component_as, self.lanes_as, self.width_as) >= 0:
            return False
        return not self.kinds or (
            result._is_plain and result.kinds != 0 and self._describe_numeric() == result._describe_numeric()
        )

    def _accepts_vector_id(self, of_type: Inst, result: Inst) -> bool:
        if self.component_as == NO_OPERAND:
            is_fixed = (
                result.op != op.TypeVectorIdEXT and self._is_numeric(of_type) and width_of(of_type) == width_of(result)
            )
            return (is_fixed or of_type.op == result.op) and same_size(of_type, result)
        is_alike = of_type.op == result.op and same_lanes(of_type, result)
        return is_alike and (self.skips_nv_kind or of_type.element is result.element)

    def _is_container(self, of_type: Inst) -> bool:
        if self.container == op.TypeMatrix:
            return of_type.op == op.TypeMatrix and not differ(self.length, of_type.part_count)
        if self.length == UNKNOWN:
            return of_type.is_array
        return of_type.op == op.TypeArray and known_value(of_type.length) == self.length

    def _is_numeric(self, of_type: Inst) -> bool:
        if is_vector(of_type):
            if not self.takes_vector or (self.sizes and lanes_of(of_type) not in self.sizes):
                return False
            of_type = of_type.element
        elif self.takes_cooperative_matrix and is_cooperative_matrix(of_type):
            if self.skips_khr_kind or (self.skips_nv_kind and of_type.op == op.TypeCooperativeMatrixNV):
                return True
            of_type = of_type.element
        elif not self.takes_scalar:
            return False
        if of_type.op == op.TypeFloat:
            kind = _FLOAT
        elif of_type.op == op.TypeInt:
            kind = _SIGNED if of_type.is_signed else _UNSIGNED
        else:
            return of_type.op == op.TypeBool and self.kinds & _BOOL != 0
        return self.kinds & kind != 0 and (not self.widths or of_type.width in self.widths)

    def _describe_numeric(self) -> str:
        forms = ["scalar"] if self.takes_scalar else []
        if self.takes_vector:
            sizes = [str(size) for size in self.sizes if size > 1]
            forms.append(f"vector of {alternatives(sizes)} components" if sizes else "vector")
        if self.takes_cooperative_matrix:
            forms.append("cooperative matrix")
        width = f"{alternatives([f'{width}-' for width in self.widths])}bit " if self.widths else ""
        text = f"{width}{self.kind_name} {alternatives(forms)}"
        return f"{'an' if text[0] in 'iu8' else 'a'} {text}"

    def _add(self, term: str) -> None:
        name, _, argument = term.partition(":")
        if "=" in term:
            name, _, other = term.partition("=")
            self._add_relation(name, RESULT_TYPE if other == "result" else int(other.removeprefix("operand")))
        elif name in ("pointer", "variable"):
            self.is_pointer = True
            self.is_variable = name == "variable"
            self.storage_classes = [
                specs.operand_kind("StorageClass").value_named(each) for each in argument.split("/") if each
            ]
        elif name in ("array", "matrix"):
            self.container = op.TypeArray if name == "array" else op.TypeMatrix
            self.length = int(argument) if argument else UNKNOWN
        elif name.startswith(("scalar", "vector")):
            forms = name.split("/")
            self.takes_scalar, self.takes_vector = "scalar" in forms, "vector" in forms
            self.takes_cooperative_matrix = "cooperative" in forms
        elif name == "unchecked-kind":
            self.skips_nv_kind = True
            self.skips_khr_kind = argument == "NV/KHR"
        elif name == "unchecked-component":
            self.skips_khr_component = True
        elif name == "constant":
            self.is_constant = True
        elif name.startswith("Type"):
            self.opcode = specs.opcode_named("Op" + name)
        elif name != "_":
            self._add_numeric(term)

    def _add_relation(self, name: str, other: int) -> None:
        if name == "type":
            self.same_as = other
        elif name == "component":
            self.component_as = other
        elif name == "lanes":
            self.lanes_as = other
        else:
            assert name == "width", name
            self.width_as = other

    def _add_numeric(self, term: str) -> None:
        scalar, bracket, sizes = term.rstrip("]").partition("[")
        kind = scalar.rstrip("0123456789/")
        self.kinds, self.kind_name = _KINDS[kind]
        self.widths = [int(width) for width in scalar[len(kind) :].split("/") if width]
        self.sizes = [int(size) for size in sizes.split("/") if size]
        assert sizes or not bracket, term
        self.takes_vector = bool(sizes)
        self.takes_scalar = not sizes or 1 in self.sizes


_patterns: Final[dict[str, Pattern]] = {}


def pattern_of(text: str) -> Pattern:
    found = _patterns.get(text)
    if found is None:
        found = _patterns[text] = Pattern(text)
    return found
