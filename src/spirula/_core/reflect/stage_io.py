"""A stage's inputs and outputs, expanded to one row for each scalar, vector or matrix column that has a location."""

from __future__ import annotations

from spirula._core.analysis.layout import UNKNOWN, Layout
from spirula._core.analysis.locations import Locations, interface_type
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import WHOLE, Annotation, Inst
from spirula._core.reflect.access.trees import Accessed, Accesses
from spirula._core.reflect.bindings import vulkan_format
from spirula._core.reflect.document import Row, known, named
from spirula._core.reflect.type_table import TypeTable, member_names

# Devices have at most a few dozen locations; these limits only keep absurd types from filling the memory.
_MAX_ROWS: Final = 4096
_MAX_PARTS: Final = 4 * _MAX_ROWS
_MAX_NAME: Final = 1024


@final
class _Part:
    """A variable or a piece of one, with the decorations that it has or inherits."""

    def __init__(self, name: str, data_type: Inst, accessed: Accessed) -> None:
        self.name = name
        self.type = data_type
        self.accessed = accessed
        self.location = UNKNOWN
        self.vertices = UNKNOWN
        self.decorations: list[Annotation] = []

    def piece(self, name: str, data_type: Inst, accessed: Accessed, location: int) -> _Part:
        piece = _Part(name[:_MAX_NAME], data_type, accessed)
        piece.location, piece.vertices, piece.decorations = location, self.vertices, self.decorations
        return piece

    def decoration(self, kind: int) -> Annotation | None:
        for annotation in self.decorations:
            if annotation.kind == kind:
                return annotation
        return None

    def has(self, kind: int) -> bool:
        return self.decoration(kind) is not None

    def value(self, kind: int) -> int:
        annotation = self.decoration(kind)
        return 0 if annotation is None else annotation.value

    @property
    def semantic(self) -> str | None:
        annotation = self.decoration(Decoration.UserSemantic)
        return None if annotation is None else annotation.args[0].text


@final
class StageIo:
    """The inputs or the outputs of one entry point."""

    def __init__(self, layout: Layout, locations: Locations, types: TypeTable) -> None:
        self.built_ins: list[Row] = []
        self.is_complete = True
        self._layout = layout
        self._locations = locations
        self._types = types
        self._rows: list[tuple[int, int, Row]] = []
        self._parts_left = _MAX_PARTS
        self._is_initialized = False  # the variable that is being added

    def rows(self) -> list[Row]:
        """By location and component."""
        self._rows.sort()
        return [row for _, _, row in self._rows]

    def add(self, model: int, variable: Inst, accesses: Accesses) -> None:
        top = _Part(variable.name, interface_type(model, variable), accesses.of(variable))
        top.location = variable.decoration_value(Decoration.Location)
        self._is_initialized = variable.initializer is not None
        top.decorations = list(variable.annotations)
        if top.type is not variable.data_type:
            top.vertices = self._layout.length(variable.data_type)
        if top.has(Decoration.PerViewNV) and top.type.is_array and not top.has(Decoration.BuiltIn):
            top.type = top.type.element
        pending = [top]
        while pending:
            part = pending.pop()
            built_in = part.decoration(Decoration.BuiltIn)
            if built_in is not None:
                self._add_built_in(part, built_in.value)
            elif part.type.op == op.TypeStruct:
                pending.extend(reversed(self._members(part)))
            elif part.type.is_array or part.type.op == op.TypeMatrix:
                pending.extend(reversed(self._elements(part)))
            elif len(self._rows) < _MAX_ROWS:
                self._add_row(part)
            else:
                self.is_complete = False

    def _allow(self, wanted: int) -> int:
        allowed = max(min(wanted, self._parts_left), 0)
        self._parts_left -= allowed
        self.is_complete = self.is_complete and allowed == wanted
        return allowed

    def _members(self, part: _Part) -> list[_Part]:
        struct = part.type
        count = self._allow(len(struct.members))
        if count == 0:
            return []
        names, starts = member_names(struct), self._locations.member_locations(struct, part.location)
        own: list[list[Annotation]] = [[] for _ in names]
        for annotation in struct.annotations:
            if annotation.member != WHOLE and annotation.member < len(own):
                own[annotation.member].append(annotation)
        members: list[_Part] = []
        for index in range(count):
            name = f"{part.name}.{names[index] or index}" if part.name else names[index]
            member = part.piece(name, struct.members[index], part.accessed.member(index), starts[index])
            member.decorations = own[index] + part.decorations
            members.append(member)
        return members

    def _elements(self, part: _Part) -> list[_Part]:
        element = part.type.element
        each = self._locations.count(element)
        elements: list[_Part] = []
        for index in range(self._allow(self._layout.length(part.type))):
            is_placed = part.location != UNKNOWN and (each != UNKNOWN or index == 0)
            location = part.location + index * each if is_placed else UNKNOWN
            elements.append(part.piece(f"{part.name}[{index}]" if part.name else "", element, part.accessed, location))
        return elements

    def _add_built_in(self, part: _Part, built_in: int) -> None:
        self.built_ins.append(
            {
                "built_in": spell("BuiltIn", built_in),
                "name": named(part.name),
                "data_type": self._types.index(part.type),
                "vertices": known(part.vertices),
                "semantic": part.semantic,
                "used": part.accessed.access != 0,
            }
        )

    def _add_row(self, part: _Part) -> None:
        component = part.value(Decoration.Component)
        row: Row = {
            "location": known(part.location),
            "component": component,
            "index": part.value(Decoration.Index),
            "name": named(part.name),
            "format": _format(part.type),
            "data_type": self._types.index(part.type),
            "interpolation": _interpolation(part),
            "sampling": _sampling(part),
            "patch": part.has(Decoration.Patch),
            "per_primitive": part.has(Decoration.PerPrimitiveEXT),
            "vertices": known(part.vertices),
            "semantic": part.semantic,
            "used": part.accessed.access != 0,
            "initialized": self._is_initialized,
            "passthrough": part.has(Decoration.PassthroughNV),
        }
        self._rows.append((part.location * 4 + component, len(self._rows), row))


def _format(leaf: Inst) -> str | None:
    scalar = leaf.scalar
    if scalar.is_pointer:
        return "R64_UINT"
    if not 0 < leaf.lanes <= 4 or not scalar.is_scalar or scalar.op == op.TypeBool or scalar.width > 64:
        return None
    if scalar.op == op.TypeInt:
        return vulkan_format(leaf.lanes, scalar.width, "SINT" if scalar.is_signed else "UINT")
    is_ieee = len(scalar.args) == 1
    return vulkan_format(leaf.lanes, scalar.width, "SFLOAT") if is_ieee else None


def _interpolation(part: _Part) -> str:
    if part.has(Decoration.PerVertexKHR) or part.has(Decoration.ExplicitInterpAMD):
        return "explicit"
    if part.has(Decoration.Flat):
        return "flat"
    return "no_perspective" if part.has(Decoration.NoPerspective) else "smooth"


def _sampling(part: _Part) -> str:
    return "sample" if part.has(Decoration.Sample) else "centroid" if part.has(Decoration.Centroid) else "center"
